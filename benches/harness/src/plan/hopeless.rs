//! Refuses sizes that cannot be timed, before anything is, and says what would work.

use dicesum::registry::Numbers;
use dicesum_calls::{Entry, Work};
use dicesum_core::Cost;
use dicesum_report::results::Stop;

use super::{MOST_SECONDS, Plan};
use crate::options::{MOST_DICE, Options};
use crate::pace::Pace;

/// The limit that a call of this cost would break.
pub(super) fn broken_limit(cost: Cost, pace: &Pace) -> Option<Stop> {
    let memory = (cost.bytes > pace.budget.memory_bytes as f64).then_some(Stop::Memory);
    (cost.seconds > MOST_SECONDS).then_some(Stop::Time).or(memory)
}

/// Fails if a size is beyond every algorithm, or if one that is named can do none of the sizes.
/// Otherwise each algorithm does the sizes that it can.
pub(super) fn refuse(plans: &[Plan], options: &Options, pace: &Pace) -> Result<(), String> {
    let entry_of = |plan: &Plan| match plan.work {
        Work::Row { entry, .. } => Some(entry),
        Work::OneTotal { .. } => None,
    };
    for &entry in &options.only {
        let name = entry.name();
        let mut own = plans.iter().filter(|it| entry_of(it).map(Entry::name) == Some(name));
        if own.clone().next().is_none() {
            return Err(format!(
                "{name} has code of its own only for floats; leave out --numbers exact"
            ));
        } else if own.all(|plan| plan.sizes.is_empty()) {
            return Err(too_many(*options.dice.first().unwrap_or(&1), [entry], options, pace));
        }
    }
    let is_reached = |count| plans.iter().flat_map(|it| &it.sizes).any(|it| it.count() == count);
    match options.dice.iter().find(|&&count| !is_reached(count)) {
        Some(&count) => Err(too_many(count, plans.iter().filter_map(entry_of), options, pace)),
        None => Ok(()),
    }
}

/// Says how far the best of the `asked` algorithms can go, and which lessons can do `count` dice.
fn too_many(
    count: usize,
    asked: impl IntoIterator<Item = Entry>,
    options: &Options,
    pace: &Pace,
) -> String {
    let (faces, numbers) = (options.faces(), options.numbers.unwrap_or(Numbers::Float));
    let reach = |entry: Entry| (most_dice(entry, faces, numbers, pace), entry.name());
    let (most, name) = asked.into_iter().map(reach).max().unwrap_or_default();
    let gigabytes = pace.budget.memory_bytes as f64 / 1e9;
    let mut message = format!(
        "{name} cannot do {count} dice of {faces} faces within {MOST_SECONDS} s and \
         {gigabytes:.1} GB for one call. It can do up to --dice {most}"
    );
    let lessons = Entry::all().filter(|it| it.registered().is_some() && it.variant_of().is_none());
    let able: Vec<_> = lessons.map(reach).filter(|it| it.0 >= count).map(|it| it.1).collect();
    if !able.is_empty() {
        message += &format!(". For {count} dice, use --only {}", able.join(","));
    }
    message
}

/// The most dice whose forecast is within the limits, found by halving the range.
fn most_dice(entry: Entry, faces: usize, numbers: Numbers, pace: &Pace) -> usize {
    let (mut fits, mut fails) = (0, MOST_DICE + 1);
    while fails - fits > 1 {
        let count = usize::midpoint(fits, fails);
        let cost = entry.forecast(dicesum_calls::dice(count, faces), numbers);
        match cost.and_then(|cost| broken_limit(cost, pace)) {
            Some(_) => fails = count,
            None => fits = count,
        }
    }
    fits
}
