//! Theory, counts and times side by side, and the doubling tables behind them.

use std::borrow::Borrow;

use askama::Template;
use dicesum_growth::{Law, Step, Trend};

use crate::page::study::{Cause, Doubt, Study, Timing, Verdict, counted};
use crate::page::words::{self, InWords, kind};
use crate::results::Numbers;

/// A doubling table shows this many rows, from its large end.
const ROWS: usize = 5;

#[derive(Template)]
#[template(path = "sections/theory.html")]
pub(in crate::page) struct Theory<'a> {
    pub(in crate::page) study: &'a Study<'a>,
}

impl<'a> Theory<'a> {
    /// The lessons' series, or with `variants` the others.
    fn timings(&self, variants: impl Borrow<bool>) -> Vec<&'a Timing<'a>> {
        let all = self.study.kinds().flat_map(|numbers| {
            self.study.timings.iter().filter(move |timing| timing.series.numbers == numbers)
        });
        all.filter(|timing| self.study.is_main(timing) != *variants.borrow()).collect()
    }

    /// Those of them whose gap between theory and times needs explaining.
    fn gaps(&self, variants: impl Borrow<bool>) -> Vec<&'a Timing<'a>> {
        self.timings(variants).into_iter().filter(|timing| self.study.has_gap(timing)).collect()
    }

    /// The series that go against theory, variants included.
    fn objections(&self) -> Vec<&'a Timing<'a>> {
        let objects = |it: &&Timing| {
            matches!(self.study.verdict(it), Verdict::Unexplained | Verdict::Refuted)
        };
        self.study.timings.iter().filter(objects).collect()
    }
}

fn last_rows<'a>(timing: &'a Timing) -> &'a [Step] {
    &timing.table[timing.table.len().saturating_sub(ROWS)..]
}

/// The ratio of the counted work at the two sizes of `step`. `None` if the counts are modelled.
fn work_ratio(timing: &Timing, step: &Step) -> Option<f64> {
    let at =
        |n: f64| counted(timing.series).find(|it| it.0.n as f64 == n).map(|it| timing.work(it.1));
    Some(at(step.n)? / at(step.from_n)?).filter(|_| !timing.is_modelled())
}

/// A trend's rate with its interval, such as `2.01 (1.67–2.35)`.
fn rate(trend: &Trend) -> String {
    // Rounded outwards, so that the printed interval holds whatever the true one does.
    let (low, high) = ((trend.low * 100.0).floor() / 100.0, (trend.high * 100.0).ceil() / 100.0);
    let base = if trend.law == Law::Exponential { "base " } else { "" };
    format!("{base}{:.2} ({low:.2}–{high:.2})", trend.rate)
}

fn range(trend: &Trend) -> String {
    format!("{} to {}", trend.from_n.whole(), trend.to_n.dice())
}
