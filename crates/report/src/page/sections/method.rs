//! How the run was measured, and every number in it.

use askama::Template;

use crate::page::tables;
use crate::page::words::InWords;
use crate::results::{Results, Stop, Sweep, Verification};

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

/// How many points have at least `samples` samples, with those of the race for one total.
pub(super) fn points_with(results: &Results, samples: &u32) -> usize {
    let attempts = results.one_total.iter().flat_map(|it| it.middle.iter().chain(&it.tail));
    let taken = results.points().map(|it| it.samples).chain(attempts.map(|it| it.samples));
    taken.filter(|taken| taken >= samples).count()
}
