//! A variant: the transform itself written out, in place of the library's.

use std::f64::consts::TAU;

use dicesum_core::{Dice, Number};

use crate::{Complex64, power};

/// The probabilities of `dice`, as the real parts of complex numbers.
///
/// ```
/// use dicesum_fft::{Complex64, by_hand};
///
/// let chances: Vec<Complex64> = by_hand(dicesum_core::Dice::new(3, 4)?);
/// assert!((chances[4].re - 12.0 / 64.0).abs() < 1e-15);
/// # Ok::<(), dicesum_core::DiceError>(())
/// ```
pub fn by_hand<C: Number + From<Complex64>>(dice: Dice) -> Vec<C> {
    let length = dice.totals().max(dice.faces()).next_power_of_two();
    let mut die = vec![C::zero(); length];
    die[..dice.faces()].fill(C::one().per_face(dice.faces()));

    let values = transform(die, TAU);
    let powers = values.into_iter().map(|value| power(&value, dice.count())).collect();
    // The inverse goes round the circle the other way, and divides by the length.
    let row = transform(powers, -TAU);
    row.into_iter().take(dice.totals()).map(|entry| entry.over_whole(length)).collect()
}

/// A polynomial's values at evenly spaced points of one `turn` round the unit circle.
fn transform<C: Number + From<Complex64>>(coefficients: Vec<C>, turn: f64) -> Vec<C> {
    let length = coefficients.len();
    if length == 1 {
        return coefficients;
    }
    // P(x) = E(x²) + x·O(x²). As x and −x have the same square, E and O need half the points.
    let every_other = |first| coefficients.iter().skip(first).step_by(2).cloned().collect();
    let (evens, odds) = (transform(every_other(0), turn), transform(every_other(1), turn));

    let mut values = [&evens[..], &evens[..]].concat();
    for (k, odd) in odds.iter().enumerate() {
        let x = C::from(Complex64::cis(turn * k as f64 / length as f64));
        let x_odd = x.times(odd);
        values[k] += &x_odd;
        values[k + length / 2] -= &x_odd; // Half a turn on, the point is −x.
    }
    values
}
