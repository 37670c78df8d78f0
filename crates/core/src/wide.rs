//! The precision of `f64`, with an exponent that does not run out.

use crate::{Mantissa, Scaled};

const MANTISSA_BITS: u32 = 52;
const EXPONENT_BIAS: i64 = 1023;
const EXPONENT_MASK: u64 = 0x7ff << MANTISSA_BITS;

/// A float with the 53-bit precision of `f64` and a 64-bit exponent.
///
/// The chance that *n* six-sided dice all show 1 is 6⁻ⁿ, which `f64` rounds to zero from
/// *n* = 416. A `Wide` keeps it for any number of dice.
///
/// ```
/// use dicesum_core::{Number, Wide};
///
/// let all_ones = (0..1000).fold(Wide::one(), |chance, _| chance.per_face(6));
/// assert_eq!(all_ones.to_f64(), 0.0);
/// assert_eq!(all_ones.log10().round(), -778.0);
/// ```
pub type Wide = Scaled<f64>;

impl Wide {
    /// The mantissa, from 1 up to 2 in magnitude, and the power of two. Zero gives `(0.0, 0)`.
    #[inline]
    pub fn parts(self) -> (f64, i64) {
        if self.mantissa == 0.0 { (0.0, 0) } else { (self.mantissa, self.exponent) }
    }

    /// The nearest `f64`, which is zero or infinite when the number is out of its range.
    #[inline]
    pub fn to_f64(self) -> f64 {
        // Two steps, because 2^exponent itself may be out of range when the result is not.
        let half = self.exponent / 2;
        self.mantissa * power_of_two(half) * power_of_two(self.exponent - half)
    }

    /// The logarithm to base 10; minus infinity for zero.
    pub fn log10(self) -> f64 {
        self.mantissa.log10() + self.exponent as f64 * std::f64::consts::LOG10_2
    }
}

impl Mantissa for f64 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;

    #[inline]
    fn whole(number: u64) -> (Self, i64) {
        (number as f64, 0)
    }

    /// Reads the float's own exponent from its bits, and puts that of 1 in its place.
    #[inline]
    fn normalised(self) -> Option<(Self, i64)> {
        let biased = ((self.to_bits() & EXPONENT_MASK) >> MANTISSA_BITS) as i64;
        if biased == 0 {
            return zero_or_subnormal(self);
        }
        let mantissa = Self::from_bits(self.to_bits() & !EXPONENT_MASK | 1.0_f64.to_bits());
        Some((mantissa, biased - EXPONENT_BIAS))
    }

    #[inline]
    fn halved(self, times: i64) -> Self {
        self * power_of_two(-times)
    }

    #[inline]
    fn nearest(self) -> f64 {
        self
    }
}

/// A subnormal float has no exponent in its bits, so it is first scaled up into the normal range.
#[cold]
fn zero_or_subnormal(value: f64) -> Option<(f64, i64)> {
    let (mantissa, exponent) = (value != 0.0).then(|| value * power_of_two(64))?.normalised()?;
    Some((mantissa, exponent - 64))
}

/// 2^`exponent`, as zero below the normal range of `f64` and infinity above it.
#[inline]
pub(crate) fn power_of_two(exponent: i64) -> f64 {
    let biased = (exponent + EXPONENT_BIAS).clamp(0, 0x7ff) as u64;
    f64::from_bits(biased << MANTISSA_BITS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Number;

    #[test]
    fn every_kind_of_f64_survives_a_round_trip() {
        for value in [0.0, 1.0, -3.5, 1e-300, 5e-324, 1e-310, f64::MAX, f64::MIN_POSITIVE] {
            assert_eq!(Wide::from(value).to_f64(), value);
        }
    }

    #[test]
    fn arithmetic_works_far_below_the_range_of_f64() {
        let mut sum = Wide::new(3.0, -5000);
        sum += &Wide::new(1.0, -4999);
        sum += &Wide::zero();
        assert_eq!(sum, Wide::new(5.0, -5000));
        assert_eq!(sum.times(&sum).times_whole(3).over_whole(5), Wide::new(15.0, -10_000));
        sum -= &Wide::new(5.0, -5000);
        assert_eq!(sum, Wide::zero());
        assert_eq!(sum.parts(), (0.0, 0));
    }

    #[test]
    fn the_logarithm_is_that_of_the_value() {
        assert!((Wide::from(1e-200).times(&1e-300.into()).log10() + 500.0).abs() < 1e-12);
    }

    #[test]
    fn order_follows_value() {
        let rising = [Wide::from(-1.0), Wide::zero(), Wide::new(1.9, -9000), Wide::new(1.0, -8999)];
        assert!(rising.windows(2).all(|pair| pair[0] < pair[1]));
    }
}
