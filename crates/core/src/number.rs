//! The arithmetic that the algorithms are written in.

use std::ops::{AddAssign, SubAssign};

use num_bigint::BigUint;
use num_complex::Complex64;

/// An entry of a row: either a number of ways or a probability.
///
/// The two kinds follow the same rules, and differ only in [`per_face`](Number::per_face).
/// They do not cost the same. A float operation takes constant time, while the ways for *n* dice
/// are Θ(*n* log *f*) bits long, and even adding two of them takes that long.
pub trait Number:
    Clone + Send + Sync + for<'a> AddAssign<&'a Self> + for<'a> SubAssign<&'a Self>
{
    /// No ways; impossible.
    fn zero() -> Self;

    /// One way; certain.
    fn one() -> Self;

    /// This entry after one more die is rolled and must show one given face.
    ///
    /// A probability is divided by `faces`. A number of ways stays as it is.
    #[must_use]
    fn per_face(self, faces: usize) -> Self;

    /// The product of two entries.
    #[must_use]
    fn times(&self, other: &Self) -> Self;

    /// This entry multiplied by a whole number.
    #[must_use]
    fn times_whole(&self, factor: usize) -> Self;

    /// This entry divided by a whole number. A number of ways must be a multiple of it.
    #[must_use]
    fn over_whole(self, divisor: usize) -> Self;
}

impl Number for BigUint {
    #[inline]
    fn zero() -> Self {
        Self::ZERO
    }

    #[inline]
    fn one() -> Self {
        Self::ONE
    }

    #[inline]
    fn per_face(self, _faces: usize) -> Self {
        self
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        self * other
    }

    #[inline]
    fn times_whole(&self, factor: usize) -> Self {
        self * factor
    }

    #[inline]
    fn over_whole(self, divisor: usize) -> Self {
        self / divisor
    }
}

/// Real floats hold probabilities, and complex ones hold their transforms.
macro_rules! floats {
    ($($float:ty),+) => {$(
        impl Number for $float {
            #[inline]
            fn zero() -> Self {
                0.0.into()
            }

            #[inline]
            fn one() -> Self {
                1.0.into()
            }

            // Divide: 1/f is rounded, so multiplying by it would repeat that error n times.
            #[inline]
            fn per_face(self, faces: usize) -> Self {
                self / faces as f64
            }

            #[inline]
            fn times(&self, other: &Self) -> Self {
                self * other
            }

            #[inline]
            fn times_whole(&self, factor: usize) -> Self {
                self * factor as f64
            }

            #[inline]
            fn over_whole(self, divisor: usize) -> Self {
                self / divisor as f64
            }
        }
    )+};
}
floats!(f64, Complex64);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_probability_shrinks_with_another_die() {
        fn worked<N: Number>() -> N {
            let three = N::one().times_whole(3);
            three.times(&three).times_whole(8).over_whole(6).per_face(4)
        }
        assert_eq!(worked::<BigUint>(), 12_u8.into());
        assert_eq!(worked::<f64>(), 3.0);
    }
}
