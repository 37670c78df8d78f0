//! The arithmetic needed to evaluate a polynomial.

use std::ops::{Add, Mul};

/// Numbers that can be added and multiplied, and include the whole ones.
pub trait Ring: Copy + From<u64> + Add<Output = Self> + Mul<Output = Self> {
    /// This number to the power `exponent`, by squaring.
    #[must_use]
    #[inline]
    fn power(self, exponent: u64) -> Self {
        let Some(top_bit) = exponent.checked_ilog2() else { return 1.into() };
        (0..top_bit).rev().fold(self, |result, bit| {
            if exponent >> bit & 1 == 1 { result * result * self } else { result * result }
        })
    }
}

impl<T: Copy + From<u64> + Add<Output = T> + Mul<Output = T>> Ring for T {}
