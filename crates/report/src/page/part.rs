//! A chapter, or a section of the appendix. The contents and the headings are both made from these.

use crate::chart::Style;

pub(super) struct Part {
    /// Its HTML id, which follows the `#` in a link to it.
    pub(super) id: String,
    pub(super) title: String,
    /// The style of the algorithm that it is about.
    pub(super) style: Style,
    pub(super) html: String,
}

impl Part {
    /// `body` is a template, and so has escaped whatever it took from the results.
    pub(super) fn new(id: &str, title: &str, body: impl askama::Template) -> Self {
        Self { id: id.into(), title: title.into(), style: Style::INK, html: body.to_string() }
    }
}
