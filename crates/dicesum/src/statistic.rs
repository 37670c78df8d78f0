//! A pool's mean, variance and standard deviation, exactly.

use std::fmt;

use dicesum_core::BigUint;
use num_bigint::{BigInt, Sign};
use num_integer::Integer;
use num_traits::{Pow, ToPrimitive};

use crate::decimal::{self, Denominator, Natural, Precision, Rounder};
use crate::pool::{Die, Pool};
use crate::probability;

/// An exact fraction, or the square root of one. It prints as a [`Probability`](crate::Probability)
/// does.
///
/// ```
/// let summary = "1d8".parse::<dicesum::Pool>()?.summary()?;
/// assert_eq!(summary.mean.to_f64(), 4.5);
/// assert_eq!(summary.variance.fraction().unwrap(), "21/4");
/// assert_eq!(format!("{:.3}", summary.standard_deviation), "2.291");
/// # Ok::<(), dicesum::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Statistic {
    above: BigInt,
    below: BigUint,
    /// Numbers that between them have every prime factor of `below`.
    bases: Vec<u64>,
    is_root: bool,
}

impl Pool {
    /// The mean without its fraction, and the standard deviation, for laying out a picture. Unlike
    /// a [`summary`](Self::summary), they take no work for any pool.
    pub fn centre_and_spread(&self) -> (i64, f64) {
        let (mean, variance) = Statistic::moments(self);
        let centre = (mean.above / BigInt::from(mean.below)).to_i64();
        (centre.expect("the mean lies between two totals"), variance.square_root().to_f64())
    }
}

impl Statistic {
    /// The mean and the variance. Each is the sum of the dice's own, so they need no table.
    pub(crate) fn moments(pool: &Pool) -> (Self, Self) {
        let bases: Vec<u64> = pool.terms().iter().map(|term| term.die.weight()).collect();
        let common = bases.iter().fold(BigUint::ONE, |common, &weight| {
            let rest = (&common % weight).to_u64().expect("a remainder is below its divisor");
            common * (weight / weight.gcd(&rest))
        });
        let square = &common * &common;
        let mut mean = BigInt::from(common.clone()) * pool.constant();
        let mut variance = BigInt::ZERO;
        for (term, &weight) in pool.terms().iter().zip(&bases) {
            let (faces, squares) = face_sums(&term.die);
            let spread = squares * weight - &faces * &faces;
            variance += spread * term.count * BigInt::from(&square / weight / weight);
            let share = faces * term.count * BigInt::from(&common / weight);
            mean += if term.subtracted { -share } else { share };
        }
        let ratio = |above, below| Self { above, below, bases: bases.clone(), is_root: false };
        (ratio(mean, common), ratio(variance, square))
    }

    pub(crate) fn square_root(&self) -> Self {
        Self { is_root: true, ..self.clone() }
    }

    /// The number as an `f64`.
    pub fn to_f64(&self) -> f64 {
        let size = probability::quotient(self.above.magnitude(), &self.below).to_f64();
        match self.above.sign() {
            Sign::Minus => -size,
            _ if self.is_root => size.sqrt(),
            _ => size,
        }
    }

    /// The reduced fraction, such as `35/12` or `-7`. A standard deviation has none.
    pub fn fraction(&self) -> Option<String> {
        let below = Denominator::new(&self.below, self.bases.iter().copied());
        let write = |out: &mut _| below.write_fraction(&self.above.magnitude().into(), out);
        (!self.is_root).then(|| self.signed(decimal::text(write)))
    }

    /// The number in decimal, correctly rounded.
    pub fn format(&self, precision: Precision) -> String {
        let (above, below) = match self.is_root {
            true => self.root_to_round(precision),
            false => (self.above.magnitude().clone(), self.below.clone()),
        };
        let (above, below) = (Natural::from(&above), Denominator::new(&below, []));
        self.signed(decimal::text(|out| Rounder::new(precision).write_ratio(&above, &below, out)))
    }

    /// A fraction that rounds the same way as the square root: the root's first digits, plus half a
    /// unit in the last place if more digits follow.
    fn root_to_round(&self, precision: Precision) -> (BigUint, BigUint) {
        // No die that varies at all has a standard deviation below 10⁻¹⁰.
        let unit = BigUint::from(10_u8).pow(u64::from(precision.count()) + 12);
        let scaled = self.above.magnitude() * &unit * &unit;
        let root = (&scaled / &self.below).sqrt();
        let has_more = &root * &root * &self.below != scaled;
        (root * 2_u8 + u8::from(has_more), unit * 2_u8)
    }

    fn signed(&self, size: String) -> String {
        let is_zero = size.bytes().all(|byte| matches!(byte, b'0' | b'.'));
        if self.above.sign() == Sign::Minus && !is_zero { format!("-{size}") } else { size }
    }
}

/// The sums of a die's faces and of their squares, with each counted as often as its weight.
fn face_sums(die: &Die) -> (BigInt, BigInt) {
    match die {
        Die::Numbered(faces) => {
            let sum: BigInt = BigInt::from(*faces) * (faces + 1) / 2;
            (sum.clone(), sum * (2 * faces + 1) / 3)
        }
        Die::Fudge => (0.into(), 2.into()),
        Die::Listed(faces) => {
            let term = |power: u8| {
                move |&(face, weight): &(i64, u64)| BigInt::from(face).pow(power) * weight
            };
            (faces.iter().map(term(1)).sum(), faces.iter().map(term(2)).sum())
        }
    }
}

impl fmt::Display for Statistic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        probability::display(formatter, |precision| self.format(precision))
    }
}
