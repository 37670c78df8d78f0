//! Floats of 250 bits with a wide exponent, for what 106 bits cannot settle.

use std::ops::{Add, Div, Mul, Neg, Sub};

use ethnum::I256;
use num_bigint::{BigInt, Sign};

use super::double::Double;
use crate::Wide;

/// The length of a mantissa. It leaves room in 256 bits for a sign and a few carries.
const BITS: i64 = 250;

/// `mantissa` × 2^`exponent`. Each operation is right to a few units in the last place.
#[derive(Clone, Copy, Debug)]
pub struct Long {
    mantissa: I256,
    exponent: i64,
}

impl Long {
    /// Zero has an exponent below every other, so sums need no special case for it.
    pub const ZERO: Self = Self { mantissa: I256::ZERO, exponent: i64::MIN / 2 };

    fn new(mantissa: I256, exponent: i64) -> Self {
        if mantissa == 0 {
            return Self::ZERO;
        }
        let spare = BITS - i64::from(256 - mantissa.unsigned_abs().leading_zeros());
        let mantissa = if spare >= 0 { mantissa << spare } else { mantissa >> -spare };
        Self { mantissa, exponent: exponent - spare }
    }

    /// Whether it is below zero, zero or above.
    pub fn sign(self) -> std::cmp::Ordering {
        self.mantissa.cmp(&I256::ZERO)
    }

    /// Its size, without the sign.
    #[must_use]
    pub fn abs(self) -> Self {
        Self { mantissa: self.mantissa.abs(), ..self }
    }

    /// The same to 53 bits.
    pub fn to_wide(self) -> Wide {
        Wide::new(self.halves().0.as_i128() as f64, self.exponent + BITS / 2)
    }

    /// The top and bottom halves of the mantissa. The product of any two halves fits 256 bits.
    fn halves(self) -> (I256, I256) {
        let top = self.mantissa >> (BITS / 2);
        (top, self.mantissa - (top << (BITS / 2)))
    }
}

impl From<u64> for Long {
    fn from(whole: u64) -> Self {
        Self::new(whole.into(), 0)
    }
}

impl From<&BigInt> for Long {
    fn from(whole: &BigInt) -> Self {
        let cut = whole.bits().saturating_sub(BITS as u64);
        let words = (whole.magnitude() >> cut).to_u64_digits();
        let size = words.iter().rfold(I256::ZERO, |top, &word| (top << 64) + I256::from(word));
        Self::new(if whole.sign() == Sign::Minus { -size } else { size }, cut as i64)
    }
}

impl From<Wide> for Long {
    fn from(wide: Wide) -> Self {
        let (mantissa, exponent) = wide.parts();
        Self::new(I256::from((mantissa * (1_u64 << 52) as f64) as i64), exponent - 52)
    }
}

impl From<f64> for Long {
    fn from(value: f64) -> Self {
        Wide::from(value).into()
    }
}

impl From<Double> for Long {
    fn from(value: Double) -> Self {
        Self::from(value.high) + Self::from(value.low)
    }
}

impl Add for Long {
    type Output = Self;

    /// The error is a unit in the last place of the larger operand, not of the sum.
    fn add(self, other: Self) -> Self {
        let (large, small) =
            if self.exponent > other.exponent { (self, other) } else { (other, self) };
        let gap = large.exponent.saturating_sub(small.exponent).min(255);
        Self::new(large.mantissa + (small.mantissa >> gap), large.exponent)
    }
}

impl Neg for Long {
    type Output = Self;

    fn neg(self) -> Self {
        Self { mantissa: -self.mantissa, ..self }
    }
}

impl Sub for Long {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Long {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let ((a, b), (c, d)) = (self.halves(), other.halves());
        let top = a.wrapping_mul(c) + ((a.wrapping_mul(d) + b.wrapping_mul(c)) >> (BITS / 2));
        Self::new(top, self.exponent + other.exponent + BITS)
    }
}

impl Div for Long {
    type Output = Self;

    /// Newton's method for the reciprocal doubles the bits that are right: 53, 106, 212, all.
    fn div(self, divisor: Self) -> Self {
        let (mantissa, exponent) = divisor.to_wide().parts();
        let guess = Self::from(Wide::new(mantissa.recip(), -exponent));
        self * (0..3).fold(guess, |guess, _| guess * (Self::from(2_u64) - divisor * guess))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::precise::Ring;

    #[test]
    fn powers_and_quotients_keep_seventy_digits() {
        for base in [-7, 3, 1_000_003] {
            let whole = BigInt::from(base);
            let (found, truth) = (Long::from(&whole).power(1001), Long::from(&whole.pow(1001)));
            let error = (found / truth - Long::from(1_u64)).to_wide().to_f64();
            assert!(error.abs() < 1e-70, "{base}: {error:e}");
        }
    }

    #[test]
    fn a_difference_keeps_bits_that_a_double_would_lose() {
        let large = BigInt::from(1) << 240;
        assert_eq!((Long::from(&large) - Long::from(&(&large + 3))).to_wide().to_f64(), -3.0);
        assert_eq!((Long::ZERO * Long::ZERO + Long::from(0.375)).to_wide().to_f64(), 0.375);
    }
}
