//! Floats with both 106 bits of precision and a wide exponent.

use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use crate::{Number, Wide};

use super::double::Double;

/// `mantissa` × 2^`exponent`, with the mantissa zero or from 1 up to 2 in magnitude.
#[derive(Clone, Copy, Debug)]
pub struct Precise {
    /// The digits.
    pub mantissa: Double,
    /// The power of two.
    pub exponent: i64,
}

impl Precise {
    /// Zero has an exponent below every other, so sums need no special case for it.
    pub const ZERO: Self =
        Self { mantissa: Double { high: 0.0, low: 0.0 }, exponent: i64::MIN / 4 };
    /// 1.
    pub const ONE: Self = Self { mantissa: Double { high: 1.0, low: 0.0 }, exponent: 0 };

    /// `value` × 2^`exponent`.
    #[inline]
    pub fn new(value: Double, exponent: i64) -> Self {
        if value.high == 0.0 {
            return Self::ZERO;
        }
        let (_, shift) = Wide::from(value.high).parts();
        Self { mantissa: value.scaled(power_of_two(-shift)), exponent: exponent + shift }
    }

    /// Whether it is 0.
    #[inline]
    pub fn is_zero(self) -> bool {
        self.mantissa.high == 0.0
    }

    /// This number over 2^`exponent`, for an exponent not far below its own.
    #[inline]
    pub fn in_units_of(self, exponent: i64) -> Double {
        self.mantissa.scaled(power_of_two(self.exponent - exponent))
    }

    /// The same to 53 bits.
    #[inline]
    pub fn to_wide(self) -> Wide {
        Wide::new(self.mantissa.high, self.exponent)
    }

    /// The natural logarithm of a positive number, to 53 bits even next to 1.
    pub fn ln(self) -> f64 {
        match self.exponent {
            -1 | 0 => (self.in_units_of(0) - Double::ONE).high.ln_1p(),
            _ => self.mantissa.high.ln() + self.exponent as f64 * std::f64::consts::LN_2,
        }
    }
}

/// 2^`exponent`, or zero where that would be negligible beside 1 and slow to compute with.
#[inline]
fn power_of_two(exponent: i64) -> f64 {
    if exponent < -800 { 0.0 } else { f64::from_bits(((exponent + 1023) as u64) << 52) }
}

impl From<f64> for Precise {
    fn from(value: f64) -> Self {
        Wide::from(value).into()
    }
}

impl From<Double> for Precise {
    #[inline]
    fn from(value: Double) -> Self {
        Self::new(value, 0)
    }
}

impl From<u64> for Precise {
    #[inline]
    fn from(whole: u64) -> Self {
        Self::new(i128::from(whole).into(), 0)
    }
}

impl From<Wide> for Precise {
    #[inline]
    fn from(wide: Wide) -> Self {
        let (mantissa, exponent) = wide.parts();
        Self::new(mantissa.into(), exponent)
    }
}

impl Add for Precise {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        let exponent = self.exponent.max(other.exponent);
        Self::new(self.in_units_of(exponent) + other.in_units_of(exponent), exponent)
    }
}

impl Neg for Precise {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { mantissa: -self.mantissa, ..self }
    }
}

impl Sub for Precise {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Precise {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self::new(self.mantissa * other.mantissa, self.exponent + other.exponent)
    }
}

impl Div for Precise {
    type Output = Self;

    #[inline]
    fn div(self, divisor: Self) -> Self {
        Self::new(self.mantissa / divisor.mantissa, self.exponent - divisor.exponent)
    }
}

impl AddAssign<&Self> for Precise {
    fn add_assign(&mut self, other: &Self) {
        *self = *self + *other;
    }
}

impl SubAssign<&Self> for Precise {
    fn sub_assign(&mut self, other: &Self) {
        *self = *self - *other;
    }
}

impl Number for Precise {
    fn zero() -> Self {
        Self::ZERO
    }

    fn one() -> Self {
        Self::ONE
    }

    fn per_face(self, faces: usize) -> Self {
        self.over_whole(faces)
    }

    fn times(&self, other: &Self) -> Self {
        *self * *other
    }

    fn times_whole(&self, factor: usize) -> Self {
        *self * Self::from(factor as u64)
    }

    fn over_whole(self, divisor: usize) -> Self {
        self / Self::from(divisor as u64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_keeps_bits_that_an_f64_would_lose() {
        let mut number = Precise::from((1_u64 << 60) + 1).times_whole(3);
        number -= &Precise::from(3_u64 << 60);
        assert_eq!(number.to_wide().to_f64(), 3.0);
    }
}
