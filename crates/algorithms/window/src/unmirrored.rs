//! A variant: the sliding window as it is usually written, which loses the right tail in floats.

use dicesum_core::{Dice, Number};

use crate::slide;

/// The row of `dice`, with its right half as the window left it.
///
/// Exact numbers come out right. In floats the window keeps the rounding errors that it made at the
/// peak, and they swamp the tiny entries after it.
///
/// ```
/// use dicesum_core::Dice;
///
/// let has_a_negative = |dice| dicesum_window::unmirrored::<f64>(dice).iter().any(|&p| p < 0.0);
/// assert!(!has_a_negative(Dice::new(22, 6)?) && has_a_negative(Dice::new(23, 6)?));
/// # Ok::<(), dicesum_core::DiceError>(())
/// ```
pub fn unmirrored<N: Number>(dice: Dice) -> Vec<N> {
    let faces = dice.faces();
    let mut row = vec![N::one()];
    for _ in 0..dice.count() {
        row = slide(&row, faces, row.len() + faces - 1);
    }
    row
}

/// The absolute error to allow in each float of [`unmirrored`]: (4 + √*n*) × 2.2·10⁻¹⁶.
///
/// Each die adds at most about 2.2·10⁻¹⁶ to an entry, and the signs are as good as random.
pub fn noise_floor(dice: Dice) -> f64 {
    (4.0 + (dice.count() as f64).sqrt()) * f64::EPSILON
}
