//! The dice that are measured, and their exact chances.

use dicesum_core::{BigUint, Dice, Wide};
use num_traits::ToPrimitive;

/// `count` dice with `faces` faces, for sizes that the benchmark has chosen or checked.
pub fn dice(count: usize, faces: usize) -> Dice {
    Dice::new(count, faces).expect("the benchmark's sizes are valid")
}

/// How many different rolls there are: *f*ⁿ.
pub fn rolls(dice: Dice) -> BigUint {
    BigUint::from(dice.faces()).pow(dice.count() as u32)
}

/// The quotient of two numbers that may each be too large for an `f64`.
pub fn ratio(numerator: &BigUint, denominator: &BigUint) -> f64 {
    let shift = (denominator.bits() + 64).saturating_sub(numerator.bits());
    let quotient = ((numerator << shift) / denominator).to_f64().expect("any size converts");
    Wide::new(quotient, -(shift as i64)).to_f64()
}
