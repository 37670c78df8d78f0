//! A chance, and how far it may be from the truth.

use std::cmp::Ordering;
use std::ops::{Add, Mul};

use dicesum_core::precise::Long;
use dicesum_core::{BigUint, Wide};
use num_bigint::BigInt;

/// A bound on the relative error of a sum of positive [`Long`] terms. A power multiplies the error
/// of its base, 2⁻²⁴⁷, by up to 2⁶², and this leaves room for 32 times that.
const ROUNDING: f64 = 1.0 / (1_u128 << 90) as f64 / (1_u128 << 90) as f64;

/// A value within `error` of the truth.
#[derive(Clone, Copy, Debug)]
pub(super) struct Bounded {
    pub(super) value: Long,
    pub(super) error: Long,
}

impl Bounded {
    pub(super) const ZERO: Self = Self { value: Long::ZERO, error: Long::ZERO };

    /// A value whose error is at most this `share` of it.
    pub(super) fn within(value: Long, share: f64) -> Self {
        Self { value, error: value.abs() * share.into() }
    }

    /// Some amount that is known only to be no larger than this.
    pub(super) fn at_most(self) -> Self {
        Self { value: Long::ZERO, error: self.value.abs() + self.error }
    }
}

impl From<Long> for Bounded {
    fn from(value: Long) -> Self {
        Self::within(value, ROUNDING)
    }
}

impl Add for Bounded {
    type Output = Self;

    /// Each side's error is already far above what the addition rounds away.
    fn add(self, other: Self) -> Self {
        Self { value: self.value + other.value, error: self.error + other.error }
    }
}

impl Mul for Bounded {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let error = self.error * other.at_most().error + self.value.abs() * other.error;
        Self { value: self.value * other.value, error }
    }
}

/// An exact fraction plus a part that is known only to within a bound.
///
/// The chance of a range can be exactly ½, or differ from ½ only by a far tail of 10⁻¹⁰⁰⁰. No float
/// could tell which, so the fraction is kept apart from the rest.
#[derive(Clone, Debug)]
pub struct Estimate {
    pub(super) above: BigInt,
    pub(super) below: BigInt,
    pub(super) rest: Bounded,
}

impl From<Bounded> for Estimate {
    fn from(rest: Bounded) -> Self {
        Self { above: BigInt::ZERO, below: 1.into(), rest }
    }
}

impl Estimate {
    /// Exactly `above` / `below`.
    pub fn exact(above: BigUint, below: BigUint) -> Self {
        Self { above: above.into(), below: below.into(), rest: Bounded::ZERO }
    }

    /// The chance, to 53 bits.
    pub fn to_wide(&self) -> Wide {
        self.total().value.to_wide()
    }

    /// Whether its error is at most this `share` of it.
    pub fn is_within(&self, share: f64) -> bool {
        let Bounded { value, error } = self.total();
        error <= value * share.into()
    }

    /// Its order beside `other`, unless their errors leave that open.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        let Bounded { value, error } = self.minus(other);
        value.partial_cmp(&Long::ZERO).filter(|_| error == Long::ZERO || value.abs() > error)
    }

    /// The logarithm of this over `other`, which keeps its digits however close the two are.
    pub fn log_ratio(&self, other: &Self) -> f64 {
        match (self.minus(other).value / other.total().value).to_wide().to_f64() {
            excess @ -0.5..0.5 => excess.ln_1p(),
            _ => (self.to_wide().log10() - other.to_wide().log10()) * std::f64::consts::LN_10,
        }
    }

    pub(super) fn total(&self) -> Bounded {
        let fraction = Long::from(&self.above) / Long::from(&self.below);
        self.rest + fraction.into()
    }

    fn minus(&self, other: &Self) -> Bounded {
        let above = &self.above * &other.below - &other.above * &self.below;
        let rest = self.rest + Bounded { value: -other.rest.value, ..other.rest };
        Self { above, below: &self.below * &other.below, rest }.total()
    }
}
