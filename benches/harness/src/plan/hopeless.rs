//! Refuses sizes that cannot be timed, before anything is, and says what would work.

use dicesum::registry::Numbers;
use dicesum_core::Cost;
use dicesum_report::results::Stop;

use super::{MOST_SECONDS, Plan};
use crate::Error;
use crate::options::{MOST_DICE, Options};
use crate::pace::Pace;
use dicesum_calls::Entry;
use dicesum_calls::Work;

/// The limit that a call of this cost would break.
pub(super) fn broken_limit(cost: Cost, pace: &Pace) -> Option<Stop> {
    let memory = (cost.bytes > pace.budget.memory_bytes as f64).then_some(Stop::Memory);
    (cost.seconds > MOST_SECONDS).then_some(Stop::Time).or(memory)
}

/// Fails if a size is beyond every algorithm, or if one that is named can do none of the sizes.
/// Otherwise each algorithm does the sizes that it can.
pub(super) fn refuse(plans: &[Plan], options: &Options, pace: &Pace) -> Result<(), Error> {
    let entry_of = |plan: &Plan| match plan.work {
        Work::Row { entry, .. } => Some(entry),
        Work::OneTotal { .. } => None,
    };
    let refusal = |count: usize, entries: &mut dyn Iterator<Item = Entry>| {
        let (faces, numbers) = (options.faces(), options.numbers.unwrap_or(Numbers::Float));
        let reach = |entry: Entry| (most_dice(entry, faces, numbers, pace), entry.name());
        let (most, name) = entries.map(reach).max().unwrap_or_default();
        let lessons =
            Entry::all().filter(|it| it.registered().is_some() && it.variant_of().is_none());
        let able = lessons.map(reach).filter(|it| it.0 >= count).map(|it| it.1).collect();
        Err(Error::Hopeless { count, faces, name, most, able, bytes: pace.budget.memory_bytes })
    };
    for entry in options.only()? {
        let mut own = plans.iter().filter(|it| entry_of(it).map(Entry::name) == Some(entry.name()));
        if own.clone().next().is_none() {
            return Err(Error::FloatsOnly(entry.name()));
        } else if own.all(|plan| plan.sizes.is_empty()) {
            return refusal(options.dice.first().copied().unwrap_or(1), &mut [entry].into_iter());
        }
    }
    let is_reached = |count| plans.iter().flat_map(|it| &it.sizes).any(|it| it.count() == count);
    match options.dice.iter().find(|&&count| !is_reached(count)) {
        Some(&count) => refusal(count, &mut plans.iter().filter_map(entry_of)),
        None => Ok(()),
    }
}

/// The most dice whose forecast is within the limits, found by halving the range.
fn most_dice(entry: Entry, faces: usize, numbers: Numbers, pace: &Pace) -> usize {
    let (mut fits, mut too_many) = (0, MOST_DICE + 1);
    while too_many - fits > 1 {
        let count = usize::midpoint(fits, too_many);
        let cost = entry.forecast(dicesum_calls::dice(count, faces), numbers);
        match cost.and_then(|cost| broken_limit(cost, pace)) {
            Some(_) => too_many = count,
            None => fits = count,
        }
    }
    fits
}
