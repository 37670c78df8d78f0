//! A variant: the float transform, skipping work whose effect is smaller than the rounding error.
//!
//! The transform is only long enough for the left half of the row. One plan serves both directions,
//! and a power stops early once its value is negligible.

use crate::{Complex64, Planner};
use dicesum_core::{Dice, mirror};

use crate::float::with_small_factors;

/// The probabilities of `dice`, from a transform that lets the right tail wrap round.
///
/// They are within the same [`noise_floor`](crate::noise_floor) as those of the whole transform.
pub fn wrapped(dice: Dice) -> Vec<f64> {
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
/// factor of the length. So one plan serves both ways, which matters: planning is the slower part.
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

/// A short length that gives the row's left half.
///
/// Entries past the end of a transform wrap round and are added to the start. That is harmless from
/// 5·*f*·√*n* past the middle, where they are under e⁻⁵⁰ (Hoeffding's bound), far below the noise.
pub(crate) fn transform_length(dice: Dice) -> usize {
    let past_middle = 5 * dice.faces() * (dice.count().isqrt() + 1);
    let needed = dice.totals().min(dice.totals() / 2 + past_middle);
    with_small_factors(needed.max(dice.faces()))
}
