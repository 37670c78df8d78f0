//! Theory, counts and times side by side, and the doubling tables behind them.

use std::borrow::Borrow;

use dicesum_growth::{Law, Trend};

use crate::page::study::{Study, Timing};
use crate::page::words::InWords;
use crate::results::Point;

/// A doubling table shows this many rows, from its large end.
const ROWS: usize = 5;

/// The main series, or with `variants` the others. Those in floats come first.
pub(super) fn timings<'a>(study: &'a Study, variants: impl Borrow<bool>) -> Vec<&'a Timing<'a>> {
    let of_kind = |kind| study.timings.iter().filter(move |it| it.series.numbers == kind);
    study.kinds().flat_map(of_kind).filter(|it| study.is_main(it) != *variants.borrow()).collect()
}

/// Those of them whose gap between theory and times needs explaining.
pub(super) fn gaps<'a>(study: &'a Study, variants: impl Borrow<bool>) -> Vec<&'a Timing<'a>> {
    timings(study, variants).into_iter().filter(|timing| timing.has_gap()).collect()
}

/// The series that go against theory, variants included.
pub(super) fn objections<'a>(study: &'a Study) -> Vec<&'a Timing<'a>> {
    study.timings.iter().filter(|timing| timing.goes_against_theory()).collect()
}

pub(super) fn last_rows<'a>(timing: &Timing<'a>) -> Vec<(&'a Point, &'a Point)> {
    let table = timing.table();
    table[table.len().saturating_sub(ROWS)..].into()
}

/// The ratio of the counted work at two points. `None` if the counts are modelled.
pub(super) fn work_ratio(timing: &Timing, from: &Point, to: &Point) -> Option<f64> {
    Some(timing.work(to)? / timing.work(from)?).filter(|_| !timing.is_modelled())
}

/// A trend's rate with its interval, such as `2.01 (1.67–2.35)`.
pub(super) fn rate(trend: &Trend) -> String {
    // Rounded outwards, so that the printed interval holds whatever the true one does.
    let (low, high) = ((trend.low * 100.0).floor() / 100.0, (trend.high * 100.0).ceil() / 100.0);
    let base = if trend.law == Law::Exponential { "base " } else { "" };
    format!("{base}{:.2} ({low:.2}–{high:.2})", trend.rate)
}

pub(super) fn range(trend: &Trend) -> String {
    format!("{} to {}", trend.from_n.whole(), trend.to_n.dice())
}
