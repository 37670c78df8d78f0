//! Transform, power, inverse, in complex floats.

use dicesum_core::Dice;
use realfft::RealFftPlanner;
use realfft::num_complex::Complex64;

/// The probabilities of `dice`, each within the [`noise_floor`] of the truth.
///
/// The transforms are planned afresh on every call, so timing this function includes planning.
pub fn probabilities(dice: Dice) -> Vec<f64> {
    let length = transform_length(dice);
    let mut planner = RealFftPlanner::new();
    let mut row = vec![0.0; length];
    row[..dice.faces()].fill(1.0 / dice.faces() as f64);

    let forward = planner.plan_fft_forward(length);
    let mut values = forward.make_output_vec();
    forward.process(&mut row, &mut values).expect("the buffers have the planned length");
    drop(forward);

    for value in &mut values {
        // The library leaves it to us to divide a round trip by its length.
        *value = power(*value, dice.count()) / length as f64;
    }

    let inverse = planner.plan_fft_inverse(length);
    inverse.process(&mut values, &mut row).expect("powers of the real end values are real");
    row.truncate(dice.totals());
    row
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

/// The shortest length of the form 2ᵃ·3ᵇ, with *b* at most 4, that holds the die and the answer.
pub(crate) fn transform_length(dice: Dice) -> usize {
    let needed = dice.totals().max(dice.faces());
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
