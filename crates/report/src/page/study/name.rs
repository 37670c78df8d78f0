//! How an algorithm is named on the page.

use askama::Template;

use crate::chart::{Line, Style};
use crate::results::{Series, Sweep};

/// An algorithm's name, beside a dot of its colour.
#[derive(Clone, Copy, Template)]
#[template(
    ext = "html",
    source = r#"<code class="swatch" style="--colour: {{ style.css() }}">{{ text }}</code>"#
)]
pub(crate) struct Name<'a> {
    pub(crate) text: &'a str,
    pub(crate) style: Style,
}

impl askama::filters::HtmlSafe for Name<'_> {}

impl Name<'_> {
    /// The times of `series`, with their error band, as a line of this name.
    pub(crate) fn times(self, series: &Series, sweep: Sweep) -> Line {
        Line::new(self.text, self.style, series.points.iter().map(|it| (sweep.size(it), it.time())))
    }
}
