//! The evidence that it takes to rule a class out.

use dicesum_growth::{Class, Law, table};

use super::account::counted;
use super::timing::Timing;
use super::verdict::admits;
use crate::results::{Numbers, Operations, Point};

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
    let work = |count| timing.work(count);
    let Some([_, before, last]) = exponents(timing, work).filter(|_| trend.law == Law::Power)
    else {
        return trend.law == Law::Exponential;
    };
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
    let Some(steps) = last_three(timing, |_| true) else { return false };
    let middle = |rate: &dyn Fn(&Point, &Point) -> f64| {
        let mut rates = steps.map(|(from, to)| rate(from, to));
        rates.sort_by(f64::total_cmp);
        rates[1]
    };
    let rate = |gain: f64, from: &Point, to: &Point| match timing.is_exponential() {
        true => gain.powf(1.0 / (to.n - from.n) as f64),
        false => gain.log(to.n as f64 / from.n as f64),
    };
    let least = middle(&|from, to| rate(to.seconds_low / from.seconds_high, from, to));
    let most = middle(&|from, to| rate(to.seconds_high / from.seconds_low, from, to));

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

/// The exponents of some `count` over the last three doublings at which it is known.
fn exponents(timing: &Timing, count: impl Fn(Operations) -> f64) -> Option<[f64; 3]> {
    let at =
        |point: &Point| counted(timing.series).find(|it| it.0.n == point.n).map(|it| count(it.1));
    let steps = last_three(timing, |point| at(point).is_some())?;
    let exponent =
        |(from, to): (&Point, &Point)| Some((at(to)? / at(from)?).log(to.n as f64 / from.n as f64));
    Some([exponent(steps[0])?, exponent(steps[1])?, exponent(steps[2])?])
}

/// The last three doublings, or for an exponential single dice, among the points that are `usable`.
fn last_three<'a>(
    timing: &Timing<'a>,
    usable: impl Fn(&Point) -> bool,
) -> Option<[(&'a Point, &'a Point); 3]> {
    let law = if timing.is_exponential() { Law::Exponential } else { Law::Power };
    let points = timing.ladder.iter().filter(|point| usable(point));
    let steps = table(points.map(|point| (point.n as f64, point.seconds)), law);
    let ends =
        steps.last_chunk::<3>()?.map(|it| timing.at(it.from_n as u64).zip(timing.at(it.n as u64)));
    Some([ends[0]?, ends[1]?, ends[2]?])
}
