//! How far each algorithm gets in a given time, and where one overtakes another.

use askama::Template;

use crate::page::study::{Limit, Study};
use crate::page::words::{InWords, kind};
use crate::units::DAY;

const WAITS: [(&str, f64); 4] =
    [("1 ms", 1e-3), ("1 second", 1.0), ("1 minute", 60.0), ("1 day", DAY)];

#[derive(Template)]
#[template(path = "sections/reach.html")]
pub(in crate::page) struct Reach<'a> {
    pub(in crate::page) study: &'a Study<'a>,
}
