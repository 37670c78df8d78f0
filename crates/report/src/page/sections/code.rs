//! On the short page: each algorithm's work, memory and code.

use askama::Template;

use super::{memory, operations};
use crate::page::gallery::Gallery;
use crate::page::source::Source;
use crate::page::study::Study;

#[derive(Template)]
#[template(path = "sections/code.html")]
pub(in crate::page) struct Code<'a> {
    pub(in crate::page) study: &'a Study<'a>,
    pub(in crate::page) gallery: &'a Gallery,
}
