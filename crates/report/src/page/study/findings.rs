//! What the opening and the appendix single out from a whole run.

use std::cmp::Ordering;

use super::{Contest, Outcome, Rounding, Study, Sweep, Timing};
use crate::known::TUNED;
use crate::page::words::KINDS;
use crate::results::{Algorithm, BreakingPoint, Numbers, Series};

impl<'a> Study<'a> {
    /// Whether `algorithm` is on the main chart, in either kind of number.
    pub(crate) fn is_timed(&self, algorithm: &Algorithm) -> bool {
        self.timings.iter().any(|it| it.name.text == algorithm.name && self.is_main(it))
    }

    /// The course's algorithm that was fastest at the most dice.
    pub(crate) fn furthest(&self, numbers: Numbers) -> Option<&Timing<'a>> {
        let is_taught = |it: &&Timing| it.name.text != TUNED || self.is_filtered();
        self.main_timings(numbers).filter(is_taught).max_by(progress)
    }

    /// The algorithm that stopped at the fewest dice, if another got further.
    pub(crate) fn shortest(&self) -> Option<&Timing<'a>> {
        let best = self.kinds().find_map(|numbers| self.furthest(numbers))?;
        let others = self.main_timings(best.series.numbers);
        others.filter(|other| other.last().n < best.last().n).min_by(progress)
    }

    /// The contests of `timing` with the algorithms that beat it at some size, but lose in the end.
    pub(crate) fn overtaken(&self, timing: &Timing<'a>) -> Vec<Contest<'a>> {
        // One die is ignored, since some algorithms do no work then.
        let is_crossover = |contest: &Contest| {
            contest.last().outcome() == Outcome::Faster
                && contest.is_settled()
                && contest.rounds.iter().any(|it| it.own.n > 1 && it.outcome() == Outcome::Slower)
        };
        let others = self.main_timings(timing.series.numbers);
        others.filter_map(|other| timing.against(other)).filter(is_crossover).collect()
    }

    /// Each series on several threads, against the same on one.
    pub(crate) fn thread_contests(&self) -> Vec<Contest<'a>> {
        let all = &self.results.by_threads;
        let against_one_thread = |many: &'a Series| {
            let is_control = |one: &&Series| {
                (&one.algorithm, one.numbers, one.threads) == (&many.algorithm, many.numbers, 1)
            };
            Contest::new(many, all.iter().find(is_control)?, Sweep::Dice)
        };
        let of_kind = |kind| all.iter().filter(move |it| it.numbers == kind && it.threads > 1);
        KINDS.into_iter().flat_map(of_kind).filter_map(against_one_thread).collect()
    }

    /// By rising *n*, the worst relative error of `timing` where that is known. If its points do
    /// not record it, there is still the one question that every method was checked on.
    pub(crate) fn worst_errors(&self, timing: &Timing) -> Vec<(u64, f64)> {
        let points = timing.series.points.iter();
        let errors: Vec<_> = points.filter_map(|it| Some((it.n, it.relative_error?))).collect();
        match Rounding::of(timing.name.text, self) {
            Some(checked) if errors.is_empty() => vec![(checked.question.n, checked.worst())],
            _ => errors,
        }
    }

    /// Where each way of computing first fails, by faces and then by dice.
    pub(crate) fn breaking_points(&self) -> Vec<&'a BreakingPoint> {
        let mut points: Vec<_> = self.results.breaking_points.iter().collect();
        points.sort_by_key(|point| (point.faces, point.n));
        points
    }
}

/// Orders by the most dice that were timed, and then by the speed there.
fn progress(one: &&Timing, other: &&Timing) -> Ordering {
    let (one, other) = (one.last(), other.last());
    one.n.cmp(&other.n).then(other.seconds.total_cmp(&one.seconds))
}
