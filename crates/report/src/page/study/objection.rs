//! The evidence that it takes to rule a class out.

use dicesum_growth::{Class, Law};

use super::timing::Timing;
use super::verdict::admits;
use crate::results::{Numbers, Point};

/// Caches can make times steeper than their counts, but not by this much for two doublings of three.
const STEEPER: f64 = 2.0 / 3.0;

/// Overheads can make times flatter than their class, but not by this much.
const FLATTER: f64 = 0.5;

/// The time of an exponential may gain this factor more or less for each die than it should.
const BASE_SLACK: f64 = 1.35;

/// With entries of this many words, the count of words is well on the way to its class.
const SEVERAL_WORDS: f64 = 8.0;

/// Whether the counts are heading for another class than the `predicted` one.
///
/// Lower-order terms fade by about half with each doubling, so an exponent that has just moved by
/// some amount has about that much left to go. This allows for three times as much.
pub(super) fn from_counts(timing: &Timing, predicted: Class) -> bool {
    let Some(trend) = timing.evidence().filter(|trend| !admits(trend, timing)) else {
        return false;
    };
    let exponent = |&(from, to): &(&Point, &Point)| {
        Some((timing.work(to)? / timing.work(from)?).log(to.n as f64 / from.n as f64))
    };
    let steps = timing.steps(|point| point.counts().is_some());
    let exponents: Vec<f64> = steps.iter().filter_map(exponent).collect();
    let (Law::Power, &[.., _, before, last]) = (trend.law, &exponents[..]) else {
        return trend.law == Law::Exponential;
    };
    // The exponents that the predicted class may end up with.
    let (floor, ceiling) = match (predicted, predicted.power().map(f64::from)) {
        (Class::Linear, _) => (0.5, 1.03),
        (Class::Linearithmic, _) => (1.03, 1.5),
        (_, Some(power)) => (power - 0.5, power + 0.5),
        (_, None) => (4.5, f64::INFINITY),
    };
    // While entries fit in a word or two, the count of words hides a whole power of n.
    let may_yet_rise = timing.theory().is_upper_bound
        || (timing.series.numbers == Numbers::Exact
            && timing.words_in_an_entry(trend.to_n) < SEVERAL_WORDS);
    let left_to_go = 3.0 * (last - before);
    last + left_to_go.min(0.0) > ceiling || (last + left_to_go.abs() < floor && !may_yet_rise)
}

/// Whether the times are far from what the theory allows at these sizes, even at the ends of their
/// intervals that suit it best. `formula` is the exponent of the registry's formula, if it has one.
pub(super) fn from_times(timing: &Timing, predicted: Class, formula: Option<f64>) -> bool {
    let Some(steps) = timing.steps(|_| true).last_chunk::<3>().copied() else { return false };
    let rate = |gain: f64, from: &Point, to: &Point| match timing.is_exponential() {
        true => gain.powf(1.0 / (to.n - from.n) as f64),
        false => gain.log(to.n as f64 / from.n as f64),
    };
    let least = steps.map(|(from, to)| rate(to.seconds_low / from.seconds_high, from, to));
    let most = steps.map(|(from, to)| rate(to.seconds_high / from.seconds_low, from, to));
    // What holds for the middle one of three steps holds for two of them.
    let [least, most] = [least, most].map(|mut rates| {
        rates.sort_by(f64::total_cmp);
        rates[1]
    });

    let faces = timing.last().faces as f64;
    let power = match (predicted.power(), timing.is_exponential()) {
        (None, true) => return least > faces * BASE_SLACK || most < faces / BASE_SLACK,
        // No exponential gets this far.
        (None, false) => return timing.last().n > 64,
        (Some(_), true) => return true,
        (Some(power), false) => formula.unwrap_or(power.into()),
    };
    // Times that are too flat say nothing against real counts, nor where threads or short numbers
    // could be the cause.
    let can_be_flat = timing.evidence().is_some()
        || timing.algorithm.threaded
        || !(formula.is_some() || timing.has_long_entries(steps[0].0.n as f64));
    least > power + STEEPER || (most < power - FLATTER && !can_be_flat)
}
