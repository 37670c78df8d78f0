//! Which series there are, and which sizes are worth trying.
//!
//! The plan comes from the registry's forecasts and not from the clock, so a benchmark has the
//! same name in every run. A run then goes as far up each series as its goal and its time allow.

mod catalogue;
#[cfg(test)]
mod tests;

pub(crate) use catalogue::everything;
use dicesum::registry::{Algorithm, Class, Dice, Numbers};
use dicesum_core::Cost;
use dicesum_report::results::Stop;
use dicesum_report::results::Sweep;

use crate::race::{Place, Way};

/// A size that a filter selects is always measured, if its forecast is within this many seconds.
const ALWAYS_NAMED_SECONDS: f64 = 2.0;

/// What the calls of a series do.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Work {
    /// Find the whole row.
    Row { sweep: Sweep, algorithm: &'static Algorithm, numbers: Numbers, threads: usize },
    /// Find the chance of one total.
    OneTotal { way: &'static Way, place: Place },
}

/// How far up a series to go, and how much it matters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    /// It ends after the first call that takes this long,
    pub(crate) seconds: f64,
    /// but not before this size.
    pub(crate) size: usize,
    /// The time for each point's samples, as a share of that for a lesson's.
    pub(crate) share: f64,
    /// Whether to go by half doublings, once the calls are past their overhead.
    pub(crate) half_steps: bool,
}

/// One series to be measured.
#[derive(Debug)]
pub(crate) struct Plan {
    pub(crate) work: Work,
    /// Smallest first.
    pub(crate) sizes: Vec<Dice>,
    /// Why the sizes end.
    pub(crate) stop: Stop,
    pub(crate) goal: Goal,
}

impl Plan {
    /// The name of its criterion group.
    pub(crate) fn group(&self) -> String {
        match self.work {
            Work::OneTotal { way, place } => format!("one-total/{}/{}", way.name, place.name()),
            Work::Row { sweep, algorithm, numbers, threads } => {
                let name = format!("{}/{}", algorithm.name, numbers.name());
                match sweep {
                    Sweep::Dice => name,
                    Sweep::Faces => format!("faces/{name}"),
                    Sweep::Threads => format!("threads/{name}/on-{threads}"),
                }
            }
        }
    }

    /// The size that rises along it.
    pub(crate) fn parameter(&self, dice: Dice) -> usize {
        match self.work {
            Work::Row { sweep: Sweep::Faces, .. } => dice.faces(),
            _ => dice.count(),
        }
    }

    /// The name of one of its benchmarks.
    pub(crate) fn id(&self, dice: Dice) -> String {
        format!("{}/{}", self.group(), self.parameter(dice))
    }

    /// Whether it is a control for `other`, and so must reach the same sizes.
    pub(crate) fn is_control_for(&self, other: &Self) -> bool {
        let Work::Row { algorithm, numbers, .. } = self.work else { return false };
        let lesson = algorithm.variant_of.filter(|_| algorithm.control_for(numbers).is_some());
        lesson.is_some_and(|lesson| other.group() == format!("{lesson}/{}", numbers.name()))
    }

    pub(crate) fn forecast(&self, dice: Dice) -> Cost {
        match self.work {
            Work::Row { algorithm, numbers, .. } => algorithm.cost(dice, numbers),
            Work::OneTotal { way, .. } => (way.forecast)(dice),
        }
    }

    /// Keeps the first size, and those that take no time to speak of.
    pub(crate) fn keep_small_sizes(&mut self) {
        let small = self.sizes.partition_point(|&dice| self.forecast(dice).seconds < 1e-3);
        self.sizes.truncate(small.max(1));
    }

    /// Whether a run without a filter wants this size. It wants the doublings, and leaves the
    /// smallest sizes, where a call is all overhead, to the lessons.
    fn is_usual(&self, dice: Dice) -> bool {
        let Work::Row { sweep: Sweep::Dice, algorithm, numbers, .. } = self.work else {
            return true;
        };
        let (n, is_lesson) = (dice.count(), algorithm.variant_of.is_none());
        match algorithm.complexity(numbers).class {
            Class::Exponential => is_lesson || n >= 4,
            _ if n.is_power_of_two() => is_lesson || n >= 16,
            _ => self.goal.half_steps && n >= 96,
        }
    }

    /// The largest size that a filter is sure to get.
    fn largest_always_named(&self) -> Option<usize> {
        let seconds = |dice| match self.work {
            Work::Row { algorithm, numbers, .. } => algorithm.cost(dice, numbers).seconds,
            Work::OneTotal { .. } => self.forecast(dice).seconds,
        };
        let named = self.sizes.iter().rfind(|&&dice| seconds(dice) <= ALWAYS_NAMED_SECONDS);
        named.map(|&dice| self.parameter(dice))
    }
}

/// Narrows the plans to the usual sizes, or for a filtered run makes sure of those that it names.
pub(crate) fn choose_sizes(plans: &mut [Plan], is_filtered: bool) {
    for plan in plans {
        if is_filtered {
            plan.goal.size = plan.goal.size.max(plan.largest_always_named().unwrap_or(0));
        } else {
            plan.sizes = plan.sizes.iter().copied().filter(|&dice| plan.is_usual(dice)).collect();
        }
    }
}

/// Drops the sizes that are not `wanted`, and the series that are left with none.
pub(crate) fn keep(plans: &mut Vec<Plan>, wanted: impl Fn(&Plan, Dice) -> bool) {
    plans.retain_mut(|plan| {
        let kept: Vec<Dice> =
            plan.sizes.iter().copied().filter(|&dice| wanted(plan, dice)).collect();
        if kept.last() != plan.sizes.last() {
            plan.stop = Stop::Range;
        }
        plan.sizes = kept;
        !plan.sizes.is_empty()
    });
}
