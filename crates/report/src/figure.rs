//! A chart as a page shows it: drawn once for a screen and once for a phone, with its own file.

use std::path::PathBuf;

use askama::Template;

use crate::chart::{Chart, Layout};
use crate::files;

#[derive(Clone, Debug, Template)]
#[template(path = "figure.html")]
pub(crate) struct Figure {
    /// Where its file goes, from the page's folder, with `/` between the parts.
    path: String,
    title: String,
    /// What a value along the bottom is, such as `n`.
    x_name: &'static str,
    wide: String,
    narrow: String,
    /// The drawing for its file.
    slide: String,
}

impl askama::filters::HtmlSafe for Figure {}

impl Figure {
    pub(crate) fn new(path: &str, chart: &Chart, layout: Layout) -> Self {
        let [wide, narrow] = chart.inline_svgs(layout);
        Self {
            path: path.to_owned(),
            title: chart.title.clone(),
            x_name: chart.x.name,
            wide,
            narrow,
            slide: chart.svg(),
        }
    }

    /// The path and contents of its file.
    pub(crate) fn file(&self) -> (PathBuf, String) {
        files::chart_file(&self.path, &self.slide)
    }
}
