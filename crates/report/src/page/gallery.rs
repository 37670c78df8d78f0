//! The page's charts and pictures, gathered so that each is also written as a file.

use std::cell::RefCell;
use std::path::PathBuf;

use askama::Template;

use super::words::KINDS;
use crate::chart::{Chart, Layout};
use crate::figure::Figure;
use crate::files;
use crate::pictures;
use crate::results::{Numbers, Trace};

/// The folder of the charts' files, beside the page.
pub(crate) const CHARTS: &str = "charts";

#[derive(Default)]
pub(super) struct Gallery {
    /// The path and contents of each file. A template that is being drawn adds to them, hence the cell.
    pub(super) files: RefCell<Vec<(PathBuf, String)>>,
}

/// Figures that the reader switches between. Without the script they are all shown.
#[derive(Template)]
#[template(path = "parts/views.html")]
pub(super) struct Views {
    /// The names of the switches, with `|` between them.
    pub(super) switches: &'static str,
    /// Each figure, paired with the choices that select it, also with `|` between them.
    pub(super) figures: Vec<(String, Figure)>,
}

impl askama::filters::HtmlSafe for Views {}

/// The picture of a mechanism.
#[derive(Template)]
#[template(path = "parts/picture.html")]
pub(super) struct Picture {
    path: String,
    picture: pictures::Picture,
}

impl askama::filters::HtmlSafe for Picture {}

impl Gallery {
    /// The figure of `chart` at about half the width of the page, unless there is nothing in it.
    pub(super) fn add(&self, name: &str, chart: &Chart) -> Option<Figure> {
        self.add_at(Layout::HALF, name, chart)
    }

    pub(super) fn add_at(&self, layout: Layout, name: &str, chart: &Chart) -> Option<Figure> {
        if chart.lines.iter().all(|line| line.points.is_empty()) {
            return None;
        }
        let figure = Figure::new(&format!("{CHARTS}/{name}.svg"), chart, layout);
        self.files.borrow_mut().push(figure.file());
        Some(figure)
    }

    /// A half-width chart for each kind of number.
    pub(super) fn for_each_kind(&self, name: &str, chart: impl Fn(Numbers) -> Chart) -> Views {
        let figure = |numbers: Numbers| {
            let file = format!("{name}-{}", numbers.name());
            Some((numbers.name().to_owned(), self.add(&file, &chart(numbers))?))
        };
        let figures = KINDS.into_iter().filter_map(figure).collect();
        Views { switches: "Kind of number", figures }
    }

    /// The pictures that belong to `algorithm`, or to the problem itself.
    pub(super) fn pictures(&self, traces: &[Trace], algorithm: Option<&str>) -> Vec<Picture> {
        let own = traces.iter().filter(|trace| trace.algorithm.as_deref() == algorithm);
        own.map(|trace| self.picture(algorithm.unwrap_or("problem"), pictures::draw(trace)))
            .collect()
    }

    /// `picture`, with a file that is named for its `owner`.
    pub(super) fn picture(&self, owner: &str, picture: pictures::Picture) -> Picture {
        let path = format!("{CHARTS}/{owner}-{}.svg", picture.name);
        self.files.borrow_mut().push(files::chart_file(&path, &picture.svg));
        Picture { path, picture }
    }
}
