//! The last chapter: which algorithm to choose, and an experiment to make.

use askama::Template;

#[derive(Template)]
#[template(path = "course/practice.html")]
pub(super) struct Practice;
