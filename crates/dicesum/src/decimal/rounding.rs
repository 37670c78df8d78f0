//! Ratios and floats as correctly rounded text.
//!
//! An estimate settles nearly every case at once. Only a value next to a tie, or a request for
//! many digits, needs long division.

use std::cmp::Ordering;

use dicesum_core::{BigUint, Number, Wide};
use num_integer::Integer;
use num_traits::Pow;

use super::denominator::Denominator;
use super::estimate::{Estimate, LastPower};
use super::natural::{LIMB_DIGITS, Natural};

/// The most significant digits that an estimate is asked for, and that a float has.
pub(crate) const QUICK_DIGITS: u32 = 17;

/// How a number is rounded for printing. Ties go to the even digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Precision {
    /// So many significant digits (at least one), without trailing zeros: `0.125`, or
    /// `1.53065e-78` below 0.0001. Digits before the point are never rounded away.
    Digits(u32),
    /// So many digits after the point, with trailing zeros: `0.1250`.
    Decimals(u32),
}

impl Precision {
    /// The most digits or decimals that a [`Solver`](crate::Solver) accepts.
    pub const MOST_DIGITS: u32 = 100_000;

    pub(crate) fn count(self) -> u32 {
        let (Self::Digits(count) | Self::Decimals(count)) = self;
        count
    }

    /// The most characters in a probability whose exponent is no lower than −`depth`.
    pub(crate) fn widest(self, depth: u64) -> usize {
        match self {
            Self::Decimals(decimals) => "0.".len() + decimals as usize,
            Self::Digits(digits) => {
                let with_exponent = ".e-".len() + depth.max(1).ilog10() as usize + 1;
                digits.max(1) as usize + with_exponent.max("0.000".len())
            }
        }
    }

    /// The decimal places to keep of a number whose first digit is worth 10^`magnitude`.
    fn places(self, magnitude: i64) -> i64 {
        match self {
            Self::Digits(digits) => (i64::from(digits.max(1)) - 1 - magnitude).max(0),
            Self::Decimals(decimals) => decimals.into(),
        }
    }
}

/// Writes numbers at one precision. It is quickest when each is near the one before.
#[derive(Clone, Debug)]
pub(crate) struct Rounder {
    precision: Precision,
    last_power: LastPower,
}

impl Rounder {
    pub(crate) fn new(precision: Precision) -> Self {
        Self { precision, last_power: LastPower::ONE }
    }

    pub(crate) fn write_float(&mut self, value: Wide, out: &mut Vec<u8>) {
        if value == Wide::zero() {
            return self.write_word(0, 0, out);
        } else if value == Wide::one() {
            // In a long table, half of the at-least column is 1.
            return self.write_word(1, 0, out);
        }
        // A float has nothing more exact to turn to, so the estimate decides.
        let (rounded, places, _) = self.round(Estimate::of_float(value));
        // A method that is known to be noisy can give a negative probability.
        if rounded > 0 && value.parts().0 < 0.0 {
            out.push(b'-');
        }
        self.write_word(rounded, places, out);
    }

    pub(crate) fn write_ratio(&mut self, above: &Natural, below: &Denominator, out: &mut Vec<u8>) {
        let Some(estimate) = below.estimate(above) else { return self.write_word(0, 0, out) };
        if let (rounded, places, true) = self.round(estimate) {
            return self.write_word(rounded, places, out);
        }
        // Too low a magnitude shows as a digit too many, and then the next one is tried.
        for magnitude in estimate.least_magnitude().. {
            let places = self.precision.places(magnitude);
            let length = (places + magnitude + 1).max(0) as usize;
            let divide = |limbs| long_division(above, &below.value, places, limbs);
            let rounded = divide(length / LIMB_DIGITS + 4).or_else(|| divide(usize::MAX));
            let digits = rounded.expect("nothing was left out").to_string();
            if digits.len() <= length || places == self.precision.places(magnitude + 1) {
                return self.write_digits(digits.as_bytes(), places, out);
            }
        }
    }

    /// The rounded digits, up to [`QUICK_DIGITS`] of them, and how many are after the point. It
    /// also tells whether they are sure to be right, and are all that the precision asks for.
    #[inline]
    fn round(&mut self, estimate: Estimate) -> (u64, i64, bool) {
        let mut magnitude = estimate.least_magnitude();
        loop {
            let wanted = self.precision.places(magnitude);
            let places = wanted.min(i64::from(QUICK_DIGITS) - 1 - magnitude);
            let (rounded, is_sure) = estimate.round(places, &mut self.last_power);
            if rounded <= 10_u64.pow((places + magnitude + 1).max(0) as u32) {
                return (rounded, places, is_sure && places == wanted);
            }
            // There is a digit too many, so the magnitude was too low.
            magnitude += 1;
        }
    }

    fn write_word(&self, digits: u64, places: i64, out: &mut Vec<u8>) {
        self.write_digits(itoa::Buffer::new().format(digits).as_bytes(), places, out);
    }

    /// Writes the number `digits` × 10^−`places`, laid out as [`Precision`] describes.
    fn write_digits(&self, mut digits: &[u8], mut places: i64, out: &mut Vec<u8>) {
        let zeros = |count: i64, out: &mut Vec<u8>| out.resize(out.len() + count as usize, b'0');
        let magnitude = digits.len() as i64 - 1 - places;
        let shown = match self.precision {
            Precision::Decimals(decimals) => decimals.into(),
            Precision::Digits(_) => {
                while let (1.., [rest @ .., b'0']) = (places, digits) {
                    (digits, places) = (rest, places - 1);
                }
                if magnitude < -4 {
                    self.write_digits(digits, digits.len() as i64 - 1, out);
                    out.push(b'e');
                    return out.extend_from_slice(itoa::Buffer::new().format(magnitude).as_bytes());
                }
                places
            }
        };
        let (whole, fraction) = digits.split_at((magnitude + 1).max(0) as usize);
        out.extend_from_slice(if whole.is_empty() { b"0" } else { whole });
        if shown > 0 {
            out.push(b'.');
            zeros(places - fraction.len() as i64, out);
            out.extend_from_slice(fraction);
            zeros(shown - places, out);
        }
    }
}

/// `above` × 10^`places` / `below` to the nearest whole number, from the first `limbs` of each.
/// It gives nothing if the limbs left out could change that.
fn long_division(above: &Natural, below: &Natural, places: i64, limbs: usize) -> Option<BigUint> {
    let ((mut above, above_cut), (mut below, below_cut)) = (above.head(limbs), below.head(limbs));
    let tens = places + above_cut - below_cut;
    *(if tens < 0 { &mut below } else { &mut above }) *=
        BigUint::from(10_u8).pow(tens.unsigned_abs());
    let (quotient, rest) = above.div_rem(&below);
    let twice = rest << 1_u8;
    let order = twice.cmp(&below);
    let from_tie = if order.is_lt() { &below - twice } else { twice - &below };
    if above_cut + below_cut > 0 && from_tie.bits() + 32 < below.bits() {
        return None;
    }
    let up = order == Ordering::Greater || order == Ordering::Equal && quotient.is_odd();
    Some(quotient + u8::from(up))
}
