//! The last chapter: which algorithm to choose, and an experiment to make.

use askama::Template;

use crate::page::sections::Overview;

#[derive(Template)]
#[template(path = "course/practice.html")]
pub(super) struct Practice<'a> {
    pub(super) ranking: Option<Overview<'a>>,
}
