//! Transform, power, inverse, in complex floats.

use crate::{Complex64, Planner};
use dicesum_core::{Dice, Number};

/// The probabilities of `dice`, each within the [`noise_floor`] of the truth.
///
/// The transforms are planned afresh on every call, so timing this function includes planning.
pub fn probabilities(dice: Dice) -> Vec<f64> {
    let length = transform_length(dice);
    let mut row = vec![0.0; length];
    row[..dice.faces()].fill(1.0 / dice.faces() as f64);
    // The values of a real row come in conjugate pairs, and the library keeps one of each.
    let mut values = vec![Complex64::ZERO; length / 2 + 1];

    Planner::default().forward(length).process(&mut row, &mut values).expect("the lengths fit");
    for value in &mut values {
        *value = power(value, dice.count()) / length as f64;
    }
    Planner::default().inverse(length).process(&mut values, &mut row).expect("the lengths fit");

    row.truncate(dice.totals());
    row
}

/// `value` to the power `exponent`, by squaring.
pub(crate) fn power<N: Number>(value: &N, mut exponent: usize) -> N {
    let (mut result, mut square) = (N::one(), value.clone());
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = result.times(&square);
        }
        square = square.times(&square);
        exponent /= 2;
    }
    result
}

/// A length that holds the die and the answer.
pub(crate) fn transform_length(dice: Dice) -> usize {
    with_small_factors(dice.totals().max(dice.faces()))
}

/// The shortest even length from `needed` up that is 2ᵃ·3ᵇ, with *b* at most 4.
///
/// Such lengths transform as fast as powers of two, and past 162 are at most a fifth too long.
pub(crate) fn with_small_factors(needed: usize) -> usize {
    let doubled_until_enough = |base: usize| base * needed.div_ceil(base).next_power_of_two();
    [2, 6, 18, 54, 162].map(doubled_until_enough).into_iter().fold(usize::MAX, usize::min)
}

/// A bound on the absolute error of every entry of [`probabilities`]: (4 + √*n*) × 2.2·10⁻¹⁶.
///
/// The power multiplies each value's rounding error by *n*, but only one value in √*n* is large
/// enough to matter.
pub fn noise_floor(dice: Dice) -> f64 {
    (4.0 + (dice.count() as f64).sqrt()) * f64::EPSILON
}
