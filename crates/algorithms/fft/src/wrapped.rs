//! A variant: a transform that is only long enough for the left half of the row.

use dicesum_core::{Dice, mirror};

use crate::library::{inverse, transform, with_small_factors};
use crate::{one_die, power};

/// The probabilities of `dice`, from a transform that lets the right tail wrap round.
///
/// They are within the same [`noise_floor`](crate::noise_floor) as those of the whole transform.
pub fn wrapped(dice: Dice) -> Vec<f64> {
    let values = transform(one_die(dice, short_length(dice)));
    let powers = values.into_iter().map(|value| power(&value, dice.count())).collect();
    let mut row = inverse(powers);
    row.truncate(dice.totals().div_ceil(2));
    mirror(&mut row, dice.totals());
    row
}

/// A short length that gives the row's left half.
///
/// Entries past the end of a transform wrap round and are added to the start. That is harmless from
/// 5·*f*·√*n* past the middle, where they are under e⁻⁵⁰ (Hoeffding's bound), far below the noise.
pub(crate) fn short_length(dice: Dice) -> usize {
    let past_middle = 5 * dice.faces() * (dice.count().isqrt() + 1);
    let needed = dice.totals().min(dice.totals() / 2 + past_middle);
    with_small_factors(needed.max(dice.faces()))
}
