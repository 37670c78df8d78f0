//! Floats whose exponent does not run out, at any precision.

use std::cmp::Ordering;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use crate::{Number, Wide};

/// The digits of a [`Scaled`] number: 53, 106 or 250 bits of them.
///
/// Its arithmetic need only work on numbers near 1, since the exponent is kept apart.
pub trait Mantissa:
    Copy
    + Send
    + Sync
    + From<f64>
    + Neg<Output = Self>
    + Add<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
{
    /// 0.
    const ZERO: Self;
    /// 1.
    const ONE: Self;

    /// A whole number as a mantissa, and the power of two to multiply it by.
    fn whole(number: u64) -> (Self, i64);

    /// This number as a mantissa from 1 up to 2 in magnitude, and a power of two. `None` for zero.
    fn normalised(self) -> Option<(Self, i64)>;

    /// This number halved so many `times`. It may give zero for what is too small to change 1.
    fn halved(self, times: i64) -> Self;

    /// The nearest `f64`.
    fn nearest(self) -> f64;
}

/// A mantissa times 2 to the power of a 64-bit exponent. It is used as a [`Wide`], a
/// [`Precise`](crate::precise::Precise) or a [`Long`](crate::precise::Long).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scaled<M> {
    /// Zero, or from 1 up to 2 in magnitude.
    pub(crate) mantissa: M,
    pub(crate) exponent: i64,
}

impl<M: Mantissa> Scaled<M> {
    /// Zero has an exponent below every other, so sums need no special case for it.
    pub const ZERO: Self = Self { mantissa: M::ZERO, exponent: i64::MIN / 2 };
    /// 1.
    pub const ONE: Self = Self { mantissa: M::ONE, exponent: 0 };

    /// The number `value` × 2^`exponent`. The value must be finite.
    #[inline]
    pub fn new(value: M, exponent: i64) -> Self {
        let Some((mantissa, shift)) = value.normalised() else { return Self::ZERO };
        Self { mantissa, exponent: exponent + shift }
    }

    /// The same number as `wide`, with room for more digits.
    #[inline]
    pub fn from_wide(wide: Wide) -> Self {
        Self { mantissa: wide.mantissa.into(), exponent: wide.exponent }
    }

    /// The same to 53 bits.
    #[inline]
    pub fn to_wide(self) -> Wide {
        Wide::new(self.mantissa.nearest(), self.exponent)
    }

    /// Its size's logarithm to base 2, rounded down. For zero it is lower than for any other.
    #[inline]
    pub fn exponent(self) -> i64 {
        self.exponent
    }

    /// This number over 2^`exponent`, for an exponent no smaller than its own.
    #[inline]
    pub fn in_units_of(self, exponent: i64) -> M {
        self.mantissa.halved(exponent - self.exponent)
    }

    /// Its size, without the sign.
    #[must_use]
    pub fn abs(self) -> Self {
        if self.mantissa.nearest() < 0.0 { -self } else { self }
    }
}

impl<M: Mantissa> From<f64> for Scaled<M> {
    #[inline]
    fn from(value: f64) -> Self {
        Self::from_wide(Wide::new(value, 0))
    }
}

impl<M: Mantissa> From<u64> for Scaled<M> {
    #[inline]
    fn from(whole: u64) -> Self {
        let (mantissa, exponent) = M::whole(whole);
        Self::new(mantissa, exponent)
    }
}

impl<M: Mantissa> Add for Scaled<M> {
    type Output = Self;

    /// The error is a unit or so in the last place of the larger operand, not of the sum.
    #[inline]
    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        Self::new(self.in_units_of(exponent) + other.in_units_of(exponent), exponent)
    }
}

impl<M: Mantissa> Neg for Scaled<M> {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { mantissa: -self.mantissa, ..self }
    }
}

impl<M: Mantissa> Sub for Scaled<M> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl<M: Mantissa> Mul for Scaled<M> {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

impl<M: Mantissa> Div for Scaled<M> {
    type Output = Self;

    #[inline]
    fn div(self, divisor: Self) -> Self {
        Self::new(self.mantissa / divisor.mantissa, self.exponent - divisor.exponent)
    }
}

impl<M: Mantissa + PartialEq> PartialOrd for Scaled<M> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        (*self - *other).mantissa.nearest().partial_cmp(&0.0)
    }
}

impl<M: Mantissa> AddAssign<&Self> for Scaled<M> {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        *self = *self + *other;
    }
}

impl<M: Mantissa> SubAssign<&Self> for Scaled<M> {
    #[inline]
    fn sub_assign(&mut self, other: &Self) {
        *self = *self - *other;
    }
}

impl<M: Mantissa> Number for Scaled<M> {
    fn zero() -> Self {
        Self::ZERO
    }

    fn one() -> Self {
        Self::ONE
    }

    #[inline]
    fn per_face(self, faces: usize) -> Self {
        self.over_whole(faces)
    }

    #[inline]
    fn times(&self, other: &Self) -> Self {
        *self * *other
    }

    #[inline]
    fn times_whole(&self, factor: usize) -> Self {
        let (mantissa, exponent) = M::whole(factor as u64);
        *self * Self { mantissa, exponent }
    }

    #[inline]
    fn over_whole(self, divisor: usize) -> Self {
        let (mantissa, exponent) = M::whole(divisor as u64);
        self / Self { mantissa, exponent }
    }
}
