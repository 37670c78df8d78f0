//! Comparing and adding up the floats of a row.

use dicesum_core::Wide;

/// If two floats differ by less than this share of their size, their true order is unknown.
pub(crate) const DOUBT: f64 = 2e-12;

/// Even 2⁶⁴ terms this many bits below a sum could not change its `f64`.
const NEGLIGIBLE_BITS: i64 = 128;

/// 1 halved so many `times`, or 0 where that is negligible.
#[inline]
fn halved(times: i64) -> f64 {
    if times > NEGLIGIBLE_BITS { 0.0 } else { f64::from_bits(((1023 - times) as u64) << 52) }
}

/// A sum that keeps what each addition rounds away, so that millions of them lose no accuracy.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct RunningSum {
    /// The sum and its correction, in units of 2^`exponent`.
    high: f64,
    low: f64,
    exponent: i64,
}

impl RunningSum {
    #[inline]
    pub(crate) fn add(&mut self, term: Wide) {
        let (mantissa, exponent) = term.parts();
        if mantissa == 0.0 {
            return;
        } else if self.high == 0.0 && self.low == 0.0 {
            self.exponent = exponent;
        } else if exponent < self.exponent - NEGLIGIBLE_BITS {
            return;
        } else if exponent > self.exponent {
            let scale = halved(exponent - self.exponent);
            *self = Self { high: self.high * scale, low: self.low * scale, exponent };
        }
        let term = mantissa * halved(self.exponent - exponent);
        let sum = self.high + term;
        let added = sum - self.high;
        self.low += (self.high - (sum - added)) + (term - added);
        self.high = sum;
    }

    /// Whether it is too small to change 1.
    #[inline]
    pub(crate) fn is_negligible(self) -> bool {
        self.exponent < -NEGLIGIBLE_BITS
    }

    #[inline]
    pub(crate) fn value(self) -> Wide {
        Wide::new(self.high + self.low, self.exponent)
    }
}
