//! Floats of 250 bits, for what 106 bits cannot settle.

use std::ops::{Add, Div, Mul, Neg};

use ethnum::I256;
use num_bigint::{BigInt, Sign};

use super::double::Double;
use crate::wide::power_of_two;
use crate::{Mantissa, Scaled};

/// A float of 250 bits whose exponent does not run out. Each operation is right to a few units in
/// the last place.
pub type Long = Scaled<Fixed>;

/// The bits after the point. They leave room in 256 bits for a sign and a small whole part.
const BITS: i64 = 250;

/// A number near 1, held as a whole number of units of 2⁻²⁵⁰.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fixed(I256);

impl Fixed {
    /// The top and bottom halves of its bits. The product of any two halves fits 256 bits.
    #[inline]
    fn halves(self) -> (I256, I256) {
        let top = self.0 >> (BITS / 2);
        (top, self.0 - (top << (BITS / 2)))
    }

    /// Each step of Newton's method doubles the bits that are right: 53, 106, 212, all.
    fn reciprocal(self) -> Self {
        let (guess, two) = (Self::from(self.nearest().recip()), Self::from(2.0));
        (0..3).fold(guess, |guess, _| guess * (two + -(self * guess)))
    }
}

impl Mantissa for Fixed {
    const ZERO: Self = Self(I256::ZERO);
    const ONE: Self = Self(I256::from_words(1 << (BITS - 128), 0));

    fn whole(number: u64) -> (Self, i64) {
        let exponent = i64::from(number.max(1).ilog2());
        (Self(I256::from(number) << (BITS - exponent)), exponent)
    }

    #[inline]
    fn normalised(self) -> Option<(Self, i64)> {
        let shift = 255 - i64::from(self.0.unsigned_abs().leading_zeros()) - BITS;
        (self.0 != 0)
            .then(|| (Self(if shift < 0 { self.0 << -shift } else { self.0 >> shift }), shift))
    }

    #[inline]
    fn halved(self, times: i64) -> Self {
        Self(self.0 >> times.min(255))
    }

    fn nearest(self) -> f64 {
        self.halves().0.as_i128() as f64 * power_of_two(-BITS / 2)
    }
}

impl From<f64> for Fixed {
    /// It is exact from ½ to 2 in magnitude.
    fn from(value: f64) -> Self {
        Self(I256::from((value * power_of_two(53)) as i64) << (BITS - 53))
    }
}

impl Add for Fixed {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Neg for Fixed {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul for Fixed {
    type Output = Self;

    /// The product of the two bottom halves is below the last place, and is left out.
    #[inline]
    fn mul(self, other: Self) -> Self {
        let ((a, b), (c, d)) = (self.halves(), other.halves());
        Self(a.wrapping_mul(c) + ((a.wrapping_mul(d) + b.wrapping_mul(c)) >> (BITS / 2)))
    }
}

impl Div for Fixed {
    type Output = Self;

    fn div(self, divisor: Self) -> Self {
        self.mul(divisor.reciprocal())
    }
}

impl From<&BigInt> for Long {
    fn from(whole: &BigInt) -> Self {
        let cut = whole.bits().saturating_sub(BITS as u64);
        let words = (whole.magnitude() >> cut).to_u64_digits();
        let size = words.iter().rfold(I256::ZERO, |top, &word| (top << 64) + I256::from(word));
        Self::new(Fixed(if whole.sign() == Sign::Minus { -size } else { size }), cut as i64 + BITS)
    }
}

impl From<Double> for Long {
    fn from(value: Double) -> Self {
        Self::from(value.high) + Self::from(value.low)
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
