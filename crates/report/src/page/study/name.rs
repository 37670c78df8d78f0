//! How an algorithm is named on the page.

use askama::Template;

use crate::chart::Style;

/// An algorithm's name, beside a dot of its colour.
#[derive(Clone, Copy, Template)]
#[template(
    ext = "html",
    source = r#"<code class="swatch" style="--colour: {{ style.css() }}">{{ text }}</code>"#
)]
pub(in crate::page) struct Name<'a> {
    pub(in crate::page) text: &'a str,
    pub(in crate::page) style: Style,
}

impl askama::filters::HtmlSafe for Name<'_> {}
