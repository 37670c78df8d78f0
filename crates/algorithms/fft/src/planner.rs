//! realfft's planner for `f64`, compiled once.
//!
//! The planner is generic, so each crate that named it would compile every one of its transforms
//! again, which takes longer than all the rest of that crate.

use std::sync::Arc;

use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};

/// Plans transforms of real rows, and remembers its plans.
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
