//! A variant: one transform for both directions, since planning one takes longer than running it.

use dicesum_core::Dice;

use crate::library::transform_length;
use crate::{Complex64, Planner, one_die, power};

/// The probabilities of `dice`, with the forward transform standing in for the inverse.
pub fn one_plan(dice: Dice) -> Vec<f64> {
    let length = transform_length(dice);
    let transform = Planner::default().forward(length);
    let (mut row, mut values) = (one_die(dice, length), transform.make_output_vec());

    transform.process(&mut row, &mut values).expect("the plan is for these lengths");
    unfold(values.iter().map(|value| power(value, dice.count())), &mut row);
    // With `unfold` before and after it, the same transform is the inverse.
    transform.process(&mut row, &mut values).expect("the plan is for these lengths");
    unfold(values.iter().map(|value| value / length as f64), &mut row);

    row.truncate(dice.totals());
    row
}

/// Spreads complex values over a real row: re − im from the front, and re + im from the back.
///
/// A transform followed by this is the *Hartley* transform, which is its own inverse, apart from a
/// factor of the length.
fn unfold(values: impl Iterator<Item = Complex64>, row: &mut [f64]) {
    for (k, value) in values.enumerate() {
        row[k] = value.re - value.im;
        if k > 0 {
            row[row.len() - k] = value.re + value.im;
        }
    }
}
