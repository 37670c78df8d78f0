//! Which series there are, and which sizes are worth trying.
//!
//! The plan comes from the registry's forecasts and not from the clock, so a benchmark has the
//! same name in every run. A run then goes as far up each series as its goal and its time allow.

mod catalogue;
mod hopeless;
#[cfg(test)]
mod tests;

use dicesum::registry::{Class, Dice};
use dicesum_calls::Work;
use dicesum_calls::race::WAYS;
use dicesum_core::Cost;
use dicesum_report::results::{Stop, Sweep, is_power_of_ten};

use crate::Error;
use crate::options::{Mode, Options};
use crate::pace::Pace;

/// No call may take longer than this, whoever asks for it.
pub(crate) const MOST_SECONDS: f64 = 20.0;

/// A size that a filter picks out is always measured, if its forecast is within this many seconds.
const ALWAYS_NAMED_SECONDS: f64 = 2.0;

/// How far up a series to go, and how much it matters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Goal {
    /// It ends after the first call that takes this long,
    pub(crate) seconds: f64,
    /// but not before this size.
    pub(crate) size: usize,
    /// The time for each point's samples, as a share of that for a lesson's.
    pub(crate) share: f64,
    /// Whether it is also timed between the doublings, at 96, 192, 384 dice and so on.
    pub(crate) half_steps: bool,
    /// Whether it is a lesson, the user's own, or named by `--only`. These get time first.
    pub(crate) is_main: bool,
}

/// One series to be measured.
#[derive(Debug)]
pub(crate) struct Plan {
    pub(crate) work: Work,
    /// Smallest first. There are none if every size that was asked for is out of its reach.
    pub(crate) sizes: Vec<Dice>,
    /// Why the sizes end.
    pub(crate) stop: Stop,
    pub(crate) goal: Goal,
}

/// The series and sizes that the options ask for, on `cores` cores.
pub(crate) fn asked_for(options: &Options, pace: &Pace, cores: usize) -> Result<Vec<Plan>, Error> {
    let mut plans = catalogue::everything(options, pace, cores);
    hopeless::refuse(&plans, options, pace).map_err(Error::Refused)?;
    plans.retain_mut(|plan| {
        let all = plan.sizes.clone();
        plan.keep(|plan, dice| options.selects(&plan.id(dice)));
        if plan.sizes.last() != all.last() {
            plan.stop = Stop::Range;
        }
        match options.mode() {
            Mode::Test => {
                let cheap =
                    |dice| plan.forecast(dice).map_or(dice.count() <= 4, |it| it.seconds < 1e-3);
                plan.sizes.truncate(plan.sizes.partition_point(|&dice| cheap(dice)).max(1));
            }
            // Sizes that --dice or a filter has named are timed even if they pass the goal.
            Mode::Measure if !options.dice.is_empty() => plan.goal.size = usize::MAX,
            Mode::Measure if plan.sizes != all => plan.goal.size = plan.largest_always_named(),
            Mode::Measure => plan.keep(Plan::is_usual),
            Mode::List | Mode::Profile | Mode::Replay => {}
        }
        // A series that can reach no size is kept, so that the run can say that it is left out.
        !plan.sizes.is_empty() || all.is_empty()
    });
    let is_an_error = !options.ignored && !matches!(options.mode(), Mode::List | Mode::Test);
    if is_an_error && plans.iter().all(|plan| plan.sizes.is_empty()) {
        let message = "no benchmark matches. Names look like rolling/float/1000, and --list shows \
                       them all. For any other size, use --only rolling --numbers float --dice 37";
        return Err(Error::Refused(message.into()));
    }
    Ok(plans)
}

impl Plan {
    /// What the names of its benchmarks start with.
    pub(crate) fn group(&self) -> String {
        match self.work {
            Work::OneTotal { way, place } => {
                format!("one-total/{}/{}", WAYS[way].name, place.name())
            }
            Work::Row { sweep, entry, numbers, threads } => {
                let name = format!("{}/{}", entry.name(), numbers.name());
                match sweep {
                    Sweep::Dice => name,
                    Sweep::Faces => format!("faces/{name}"),
                    Sweep::Threads => format!("threads/{name}/on-{threads}"),
                }
            }
        }
    }

    /// The size that rises along it: the faces in the faces sweep, or else the number of dice.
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
        let (
            Work::Row { entry, numbers, .. },
            Work::Row { sweep: Sweep::Dice, entry: lesson, numbers: kind, .. },
        ) = (self.work, other.work)
        else {
            return false;
        };
        entry.is_control(numbers) && entry.variant_of() == Some(lesson.name()) && numbers == kind
    }

    /// About what one call would take. It is `None` for the user's own algorithm.
    pub(crate) fn forecast(&self, dice: Dice) -> Option<Cost> {
        match self.work {
            Work::Row { entry, numbers, .. } => entry.forecast(dice, numbers),
            Work::OneTotal { way, .. } => Some((WAYS[way].forecast)(dice)),
        }
    }

    fn keep(&mut self, is_wanted: impl Fn(&Self, Dice) -> bool) {
        self.sizes = self.sizes.iter().copied().filter(|&dice| is_wanted(self, dice)).collect();
    }

    /// Whether this size is timed without being named. Every series gets the doublings, for its
    /// class. The main ones also get the smallest sizes, and the powers of ten for the ranking.
    fn is_usual(&self, dice: Dice) -> bool {
        let Work::Row { sweep: Sweep::Dice, entry, numbers, .. } = self.work else { return true };
        let (n, is_main) = (dice.count(), self.goal.is_main);
        match entry.class(numbers) {
            Some(Class::Exponential) => is_main || n >= 4,
            _ if n.is_power_of_two() => is_main || n >= 16,
            _ if is_power_of_ten(n as u64) => is_main,
            _ => self.goal.half_steps && n >= 96,
        }
    }

    /// The largest of its sizes that is forecast to take at most [`ALWAYS_NAMED_SECONDS`].
    fn largest_always_named(&self) -> usize {
        let is_quick =
            |dice| self.forecast(dice).is_none_or(|it| it.seconds <= ALWAYS_NAMED_SECONDS);
        self.sizes.iter().rfind(|&&dice| is_quick(dice)).map_or(0, |&dice| self.parameter(dice))
    }
}
