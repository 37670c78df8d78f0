//! The transforms of realfft, and the lengths that suit them.

use std::sync::Arc;

use dicesum_core::Dice;
use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};

use crate::Complex64;

/// A polynomial's values at as many points round the circle as it has `coefficients`.
///
/// Those on the lower half of the circle are the conjugates of those on the upper, and are left out.
pub(crate) fn transform(mut coefficients: Vec<f64>) -> Vec<Complex64> {
    let plan = Planner::default().forward(coefficients.len());
    let mut values = plan.make_output_vec();
    plan.process(&mut coefficients, &mut values).expect("the plan is for these lengths");
    values
}

/// The coefficients whose [`transform`] is `values`.
pub(crate) fn inverse(mut values: Vec<Complex64>) -> Vec<f64> {
    let length = 2 * (values.len() - 1);
    values.iter_mut().for_each(|value| *value /= length as f64);
    let plan = Planner::default().inverse(length);
    let mut coefficients = plan.make_output_vec();
    plan.process(&mut values, &mut coefficients).expect("the plan is for these lengths");
    coefficients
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

/// Plans transforms of real rows, and remembers its plans.
///
/// realfft's own planner is generic, so each crate that named it would compile every one of its
/// transforms again, which takes longer than all the rest of that crate.
pub struct Planner(RealFftPlanner<f64>);

// Inlining any of these would move the generic code back into the caller's crate.
impl Default for Planner {
    #[inline(never)]
    fn default() -> Self {
        Self(RealFftPlanner::new())
    }
}

impl Planner {
    /// The transform from `length` coefficients to their values.
    #[inline(never)]
    pub fn forward(&mut self, length: usize) -> Arc<dyn RealToComplex<f64>> {
        self.0.plan_fft_forward(length)
    }

    /// The transform back to `length` coefficients, each multiplied by `length`.
    #[inline(never)]
    pub fn inverse(&mut self, length: usize) -> Arc<dyn ComplexToReal<f64>> {
        self.0.plan_fft_inverse(length)
    }
}
