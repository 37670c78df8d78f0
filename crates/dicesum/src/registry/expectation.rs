//! What to expect of a method whose leading term takes over only past the sizes that can be run.
//!
//! Each formula counts the terms in the method's cost, in word operations. Its constants are fixed
//! here, and no measurement changes them.

use dicesum_core::Dice;

/// A formula for the time of a method, up to a constant factor, with its lower-order terms.
#[derive(Clone, Copy, Debug)]
pub struct Expectation {
    /// The formula, and what its letters mean.
    pub formula: &'static str,
    steps: fn(Dice) -> f64,
}

impl Expectation {
    /// The formula's value for `dice`.
    pub fn at(&self, dice: Dice) -> f64 {
        (self.steps)(dice)
    }
}

/// Allocating and freeing a product costs about as much as 50 products of words.
pub(super) const EXACT_PARALLEL: Expectation = Expectation {
    formula: "(nf)²·(50 + w²), for factors of w words",
    steps: |dice| (dice.totals() as f64).powi(2) * (50.0 + (words(dice) / 2.0).powi(2)),
};

/// A remainder modulo a prime costs about as much as 8 products of words, and each prime takes
/// about 2·*L*·log₂ *L* of them.
pub(super) const EXACT_FFT: Expectation = Expectation {
    formula: "m·nf·(16 log₂ nf + m), for m primes",
    steps: |dice| {
        let (primes, totals) = (words(dice).ceil(), dice.totals() as f64);
        primes * totals * (16.0 * totals.log2() + primes)
    },
};

/// The length of *f*ⁿ in 64-bit words.
fn words(dice: Dice) -> f64 {
    dice.count() as f64 * (dice.faces() as f64).log2() / 64.0
}
