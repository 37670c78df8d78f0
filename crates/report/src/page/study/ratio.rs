//! One time divided by another.

use crate::median::Median;
use crate::results::Point;

/// With fewer rounds in common than this, two points are compared by their medians.
const FEWEST_PAIRS: usize = 3;

/// The time of `one` over that of `other`, in each round that sampled both.
pub(super) fn in_each_round<'a>(
    one: &'a Point,
    other: &'a Point,
) -> impl Iterator<Item = f64> + 'a {
    let pairs = one.rounds.iter().zip(&other.rounds).filter_map(|(&own, &theirs)| own.zip(theirs));
    pairs.map(|(own, theirs)| one.seconds / other.seconds * f64::from(own) / f64::from(theirs))
}

/// The time of `one` over that of `other`, which are from the same run. Whatever slowed a round
/// slowed both, so it is the median of the rounds' own ratios.
pub(super) fn in_turns(one: &Point, other: &Point) -> Median {
    let ratios: Vec<f64> = in_each_round(one, other).collect();
    if ratios.len() < FEWEST_PAIRS { apart(one, other) } else { Median::of(&ratios, 0.95) }
}

/// The median of `one` over that of `other`, with all the range that their intervals allow.
pub(super) fn apart(one: &Point, other: &Point) -> Median {
    Median {
        low: one.seconds_low / other.seconds_high,
        value: one.seconds / other.seconds,
        high: one.seconds_high / other.seconds_low,
        samples: one.samples.min(other.samples),
    }
}
