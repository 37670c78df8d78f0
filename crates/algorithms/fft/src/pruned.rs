//! A variant: skip the powers that would vanish.

use dicesum_core::Dice;

use crate::library::{inverse, transform, transform_length};
use crate::{Complex64, one_die, power};

/// A power below this is far under the [`noise_floor`](crate::noise_floor).
const NEGLIGIBLE: f64 = 1e-30;

/// The probabilities of `dice`, taking as zero each value whose power would be negligible.
///
/// With many dice that is nearly every value: only those close to 1 survive being raised to *n*.
pub fn pruned(dice: Dice) -> Vec<f64> {
    // |value|ⁿ is negligible just when |value|² is below this, which needs no square root to test.
    let least_square = NEGLIGIBLE.powf(2.0 / dice.count() as f64);
    let raised = |value: Complex64| {
        if value.norm_sqr() < least_square { Complex64::ZERO } else { power(&value, dice.count()) }
    };
    let values = transform(one_die(dice, transform_length(dice)));
    let mut row = inverse(values.into_iter().map(raised).collect());
    row.truncate(dice.totals());
    row
}
