//! Theory against measurement: growth classes, fitted exponents and doubling tables.

use askama::Template;
use dicesum_growth::Step;

use crate::page::study::{Agreement, Slope, Study, Timing};
use crate::page::words::{self, InWords, kind};
use crate::results::Numbers;

/// A doubling table shows this many rows, from its large end.
const ROWS: usize = 5;

#[derive(Template)]
#[template(path = "sections/theory.html")]
pub(in crate::page) struct Theory<'a> {
    study: &'a Study<'a>,
}

impl<'a> Theory<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>) -> Self {
        Self { study }
    }

    fn count(&self, agreement: Agreement) -> usize {
        self.study.timings.iter().filter(|timing| timing.agreement() == agreement).count()
    }

    fn timings(&self, numbers: &Numbers) -> impl Iterator<Item = &'a Timing<'a>> {
        self.study.timings.iter().filter(move |timing| timing.series.numbers == *numbers)
    }
}

fn last_rows<'a>(timing: &'a Timing) -> &'a [Step] {
    let table = &timing.growth.table;
    &table[table.len().saturating_sub(ROWS)..]
}

/// How the count of word operations grows, which no cache or allocator can bend.
fn work_slope(timing: &Timing) -> Option<Slope> {
    timing.last_slope(|point| Some(point.operations?.words))
}
