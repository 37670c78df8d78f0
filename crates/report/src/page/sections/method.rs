//! How the run was measured, and every number in it.

use askama::Template;

use crate::page::tables;
use crate::page::words::InWords;
use crate::results::{Attempt, Results, Stop, Sweep, Verification};

#[derive(Template)]
#[template(path = "sections/numbers.html")]
pub(crate) struct EveryNumber<'a> {
    pub(crate) results: &'a Results,
    pub(crate) criterion_pages: Option<&'a str>,
}

/// How many answers were checked by an identity, and not against another algorithm's.
pub(super) fn by_identity(results: &Results) -> usize {
    results.points().filter(|it| matches!(it.verified, Verification::Identity(_))).count()
}

/// Every point in the race for one total.
pub(super) fn attempts(results: &Results) -> impl Iterator<Item = &Attempt> {
    results.one_total.iter().flat_map(|it| it.middle.iter().chain(&it.tail))
}

/// How many points have at least `samples` samples, with those of the race for one total.
pub(super) fn points_with(results: &Results, samples: &u32) -> usize {
    let in_the_race = attempts(results).map(|it| it.samples);
    let taken = results.points().map(|it| it.samples).chain(in_the_race);
    taken.filter(|taken| taken >= samples).count()
}
