//! Double-double arithmetic: 106 bits of precision from a pair of `f64`.

use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::wide::power_of_two;
use crate::{Mantissa, Scaled};

/// A float of 106 bits whose exponent does not run out.
pub type Precise = Scaled<Double>;

/// The unrounded sum of two floats, the second too small to change the first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Double {
    /// The nearest `f64`.
    pub high: f64,
    /// What `high` leaves out.
    pub low: f64,
}

impl Double {
    /// 0.
    pub const ZERO: Self = Self { high: 0.0, low: 0.0 };
    /// 1.
    pub const ONE: Self = Self { high: 1.0, low: 0.0 };

    /// Knuth's sum of two floats, with its rounding error.
    #[inline]
    fn sum(left: f64, right: f64) -> Self {
        let high = left + right;
        let from_right = high - left;
        Self { high, low: (left - (high - from_right)) + (right - from_right) }
    }

    /// The same, more cheaply, when `large` is the larger.
    #[inline]
    fn ordered_sum(large: f64, small: f64) -> Self {
        let high = large + small;
        Self { high, low: small - (high - large) }
    }

    /// Dekker's product of two floats, with its rounding error. Each is cut into 26-bit halves,
    /// whose products are exact, so it needs no fused multiply-add from the processor.
    #[inline]
    pub fn product(left: f64, right: f64) -> Self {
        let halves = |x: f64| {
            let shifted = x * ((1 << 27) + 1) as f64;
            let top = shifted - (shifted - x);
            (top, x - top)
        };
        let ((a, b), (c, d)) = (halves(left), halves(right));
        let high = left * right;
        Self { high, low: ((a * c - high) + a * d + b * c) + b * d }
    }

    /// Adds `term` to a running sum. It is quicker than `+` because it never carries `low` into
    /// `high`, so the next addition need not wait for `low`.
    #[inline]
    pub fn accumulate(self, term: Self) -> Self {
        let highs = Self::sum(self.high, term.high);
        Self { high: highs.high, low: self.low + (highs.low + term.low) }
    }

    /// This number minus the nearest whole number. For an angle in turns, that drops whole turns.
    pub fn fraction(self) -> f64 {
        let beyond_whole = |x: f64| x - x.round();
        beyond_whole(beyond_whole(self.high) + beyond_whole(self.low))
    }

    /// This number times a power of two, which is exact.
    #[must_use]
    #[inline]
    pub fn scaled(self, power_of_two: f64) -> Self {
        Self { high: self.high * power_of_two, low: self.low * power_of_two }
    }
}

impl From<f64> for Double {
    #[inline]
    fn from(high: f64) -> Self {
        Self { high, low: 0.0 }
    }
}

impl From<i128> for Double {
    #[inline]
    fn from(whole: i128) -> Self {
        // Up to 2⁵³ one float holds it exactly, and converting from 64 bits is far quicker.
        if let Ok(small @ -0x20_0000_0000_0000..=0x20_0000_0000_0000) = i64::try_from(whole) {
            return Self::from(small as f64);
        }
        let high = whole as f64;
        Self { high, low: (whole - high as i128) as f64 }
    }
}

impl From<u64> for Double {
    #[inline]
    fn from(whole: u64) -> Self {
        i128::from(whole).into()
    }
}

impl Add for Double {
    type Output = Self;

    /// The error is 2⁻¹⁰⁴ of the larger operand, not of the sum.
    #[inline]
    fn add(self, other: Self) -> Self {
        let highs = Self::sum(self.high, other.high);
        Self::ordered_sum(highs.high, highs.low + (self.low + other.low))
    }
}

impl Neg for Double {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { high: -self.high, low: -self.low }
    }
}

impl Sub for Double {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Double {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        let highs = Self::product(self.high, other.high);
        Self::ordered_sum(highs.high, highs.low + (self.high * other.low + self.low * other.high))
    }
}

impl Div for Double {
    type Output = Self;

    #[inline]
    fn div(self, divisor: Self) -> Self {
        let guess = self.high / divisor.high;
        let missed = self - divisor * Self::from(guess);
        Self::ordered_sum(guess, missed.high / divisor.high)
    }
}

impl Mantissa for Double {
    const ZERO: Self = Self::ZERO;
    const ONE: Self = Self::ONE;

    #[inline]
    fn whole(number: u64) -> (Self, i64) {
        (number.into(), 0)
    }

    #[inline]
    fn normalised(self) -> Option<(Self, i64)> {
        let (high, exponent) = self.high.normalised()?;
        Some((Self { high, low: self.low.halved(exponent) }, exponent))
    }

    /// Far below 1 it gives zero, since `low` would be subnormal, and slow to compute with.
    #[inline]
    fn halved(self, times: i64) -> Self {
        self.scaled(if times > 800 { 0.0 } else { power_of_two(-times) })
    }

    #[inline]
    fn nearest(self) -> f64 {
        self.high
    }
}

impl Precise {
    /// The natural logarithm of a positive number, to 53 bits even next to 1.
    pub fn ln(self) -> f64 {
        match self.exponent {
            -1 | 0 => (self.in_units_of(0) - Double::ONE).high.ln_1p(),
            _ => self.mantissa.high.ln() + self.exponent as f64 * std::f64::consts::LN_2,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Number;

    #[test]
    fn a_difference_keeps_bits_that_an_f64_would_lose() {
        let number = Precise::from((1_u64 << 60) + 1).times_whole(3) - Precise::from(3_u64 << 60);
        assert_eq!(number.to_wide().to_f64(), 3.0);
    }

    #[test]
    fn a_long_whole_number_keeps_its_low_bits() {
        let Double { high, low } = Double::from((1_i128 << 100) - 3);
        assert_eq!((high, low), (2_f64.powi(100), -3.0));
    }
}
