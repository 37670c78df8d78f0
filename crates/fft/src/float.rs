//! Transform, power, inverse, in complex floats.

use dicesum_core::{Dice, mirror};
use dicesum_planner::{Complex64, Planner};

/// The probabilities of `dice`, each within the [`noise_floor`] of the truth.
///
/// The transform is planned afresh on every call, so timing this function includes planning.
pub fn probabilities(dice: Dice) -> Vec<f64> {
    let length = transform_length(dice);
    let transform = Planner::default().forward(length);
    let (mut row, mut values) = (transform.make_input_vec(), transform.make_output_vec());
    row[..dice.faces()].fill(1.0 / dice.faces() as f64);

    // Transform the die, and raise each value to the n-th power.
    transform.process(&mut row, &mut values).expect("the buffers have the planned length");
    unfold(values.iter().map(|&value| power(value, dice.count())), &mut row);
    // With `unfold` before and after it, the same transform is the inverse.
    transform.process(&mut row, &mut values).expect("the buffers have the planned length");
    unfold(values.iter().map(|value| value / length as f64), &mut row);

    row.truncate(dice.totals().div_ceil(2));
    mirror(&mut row, dice.totals());
    row
}

/// Spreads complex values over a real row: re − im from the front, and re + im from the back.
///
/// A transform followed by this is the *Hartley* transform, which is its own inverse, apart from a
/// factor of the length. So one plan serves both ways, and planning costs more than transforming.
fn unfold(values: impl Iterator<Item = Complex64>, row: &mut [f64]) {
    for (k, value) in values.enumerate() {
        row[k] = value.re - value.im;
        if k > 0 {
            row[row.len() - k] = value.re + value.im;
        }
    }
}

/// `value` to the power `exponent`, by squaring.
fn power(mut value: Complex64, mut exponent: usize) -> Complex64 {
    let mut result = Complex64::ONE;
    while exponent > 0 {
        // Most values dwindle within a few squarings, and would only go on to underflow.
        if value.norm_sqr() < 1e-60 {
            return Complex64::ZERO;
        }
        if exponent % 2 == 1 {
            result *= value;
        }
        value *= value;
        exponent /= 2;
    }
    result
}

/// The shortest length of the form 2ᵃ·3ᵇ, with *b* at most 4, that gives the row's left half.
///
/// Entries past the end of a transform wrap round and are added to the start. From 5·*f*·√*n*
/// beyond the middle they are under e⁻⁵⁰ (Hoeffding's bound), far below the noise, so they may.
pub(crate) fn transform_length(dice: Dice) -> usize {
    let past_middle = 5 * dice.faces() * (dice.count().isqrt() + 1);
    let needed = dice.totals().min(dice.totals() / 2 + past_middle).max(dice.faces());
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
