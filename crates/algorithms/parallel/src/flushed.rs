//! A variant: the same convolutions, with no product small enough to be subnormal.

use std::ops::{AddAssign, SubAssign};

use dicesum_core::{Dice, Number};

/// Two factors of at least this make at least 10⁻³⁰⁰, which is not subnormal.
const SMALLEST_FACTOR: f64 = 1e-150;

/// The probabilities of `dice`, taking every factor below 10⁻¹⁵⁰ as zero.
///
/// Some processors take a slow path for a product below 10⁻³⁰⁸. This has the same operations and
/// no such product, so timing the two shows what that path costs. It loses the far tails.
pub fn flushed(dice: Dice) -> Vec<f64> {
    crate::solve(dice).into_iter().map(|Flushed(chance)| chance).collect()
}

#[derive(Clone)]
struct Flushed(f64);

impl AddAssign<&Self> for Flushed {
    fn add_assign(&mut self, other: &Self) {
        self.0 += other.0;
    }
}

impl SubAssign<&Self> for Flushed {
    fn sub_assign(&mut self, other: &Self) {
        self.0 -= other.0;
    }
}

impl Number for Flushed {
    fn times(&self, other: &Self) -> Self {
        let flush = |factor: f64| if factor < SMALLEST_FACTOR { 0.0 } else { factor };
        Self(flush(self.0) * flush(other.0))
    }

    fn zero() -> Self {
        Self(0.0)
    }

    fn one() -> Self {
        Self(1.0)
    }

    fn per_face(self, faces: usize) -> Self {
        Self(self.0.per_face(faces))
    }

    fn times_whole(&self, factor: usize) -> Self {
        Self(self.0.times_whole(factor))
    }

    fn over_whole(self, divisor: usize) -> Self {
        Self(self.0.over_whole(divisor))
    }
}
