//! One probability, exact or in floats.

use std::fmt;
use std::sync::{Arc, OnceLock};

use dicesum_core::{BigUint, Wide};

use crate::decimal::{self, Denominator, Natural, Precision, Rounder};
use crate::pool::Pool;

/// The chance of some totals: a number of ways out of all the rolls, or a float that cannot
/// underflow.
///
/// It prints with 12 significant digits, or with as many decimals as the format asks for.
///
/// ```
/// use dicesum::{Pool, Precision};
///
/// let chance = "3d6".parse::<Pool>()?.distribution()?.at_least(9);
/// assert_eq!(chance.to_string(), "0.740740740741");
/// assert_eq!(format!("{chance:.2}"), "0.74");
/// assert_eq!(chance.format(Precision::Digits(20)), "0.74074074074074074074");
/// assert_eq!(chance.fraction().unwrap(), "20/27");
/// assert_eq!(chance.ways(), Some(&160_u8.into()));
/// # Ok::<(), dicesum::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Probability(Value);

#[derive(Clone, Debug)]
enum Value {
    Exact(BigUint, Arc<Rolls>),
    Float(Wide),
    /// Exactly 1, with the rolls unless they are too many to count within the limits.
    Certain(Option<Arc<Rolls>>),
}

/// The number of rolls of a pool, in binary and in decimal. Printing only ways needs neither, so
/// each form is worked out when it is first needed.
#[derive(Debug)]
pub(crate) struct Rolls {
    pool: Pool,
    binary: OnceLock<BigUint>,
    decimal: OnceLock<Denominator>,
}

impl Rolls {
    pub(crate) fn of(pool: &Pool) -> Arc<Self> {
        Arc::new(Self { pool: pool.clone(), binary: OnceLock::new(), decimal: OnceLock::new() })
    }

    fn binary(&self) -> &BigUint {
        self.binary.get_or_init(|| self.pool.sum().rolls())
    }

    pub(crate) fn decimal(&self) -> &Denominator {
        let weights = self.pool.terms().iter().map(|term| term.die.weight());
        self.decimal.get_or_init(|| Denominator::new(self.binary(), weights))
    }
}

impl Probability {
    pub(crate) fn exact(ways: BigUint, rolls: &Arc<Rolls>) -> Self {
        Self(Value::Exact(ways, Arc::clone(rolls)))
    }

    pub(crate) fn float(chance: Wide) -> Self {
        Self(Value::Float(chance))
    }

    pub(crate) fn certain(rolls: Option<Arc<Rolls>>) -> Self {
        Self(Value::Certain(rolls))
    }

    /// The number of rolls that give these totals, if the probability is exact. A probability of 1
    /// is exact for any pool, but gives `None` if counting its rolls would pass the limits.
    pub fn ways(&self) -> Option<&BigUint> {
        match &self.0 {
            Value::Exact(ways, _) => Some(ways),
            Value::Certain(rolls) => rolls.as_deref().map(Rolls::binary),
            Value::Float(_) => None,
        }
    }

    /// The reduced fraction, such as `20/27`, `0` or `1`, if the probability is exact.
    pub fn fraction(&self) -> Option<String> {
        match &self.0 {
            Value::Float(_) => None,
            _ => Some(self.ratio().map_or_else(
                || self.format(Precision::Digits(1)),
                |(ways, rolls)| {
                    decimal::text(|out| rolls.decimal().write_fraction(&ways.into(), out))
                },
            )),
        }
    }

    /// The probability as an `f64`, which is 0 below about 10⁻³²³.
    pub fn to_f64(&self) -> f64 {
        self.to_wide().to_f64()
    }

    /// The logarithm to base 10, which is finite for every possible total.
    pub fn log10(&self) -> f64 {
        self.to_wide().log10()
    }

    /// The probability in decimal. An exact one is correctly rounded, and a float is good to 12
    /// digits. Nothing limits the precision here, and millions of digits take minutes.
    pub fn format(&self, precision: Precision) -> String {
        let mut rounder = Rounder::new(precision);
        decimal::text(|out| match self.ratio() {
            Some((ways, rolls)) => rounder.write_ratio(&Natural::from(ways), rolls.decimal(), out),
            None => rounder.write_float(self.to_wide(), out),
        })
    }

    /// The ways and the rolls, unless it is a float, or a 0 or 1 that needs no rolls counted.
    fn ratio(&self) -> Option<(&BigUint, &Rolls)> {
        match &self.0 {
            Value::Exact(ways, rolls) if *ways != BigUint::ZERO => Some((ways, rolls)),
            _ => None,
        }
    }

    fn to_wide(&self) -> Wide {
        match (self.ratio(), &self.0) {
            (Some((ways, rolls)), _) => quotient(ways, rolls.binary()),
            (None, Value::Exact(..)) => 0.0.into(),
            (None, Value::Certain(_)) => 1.0.into(),
            (None, Value::Float(chance)) => *chance,
        }
    }
}

/// The float nearest to `above` / `below`.
pub(crate) fn quotient(above: &BigUint, below: &BigUint) -> Wide {
    let head = |number: &BigUint| {
        let cut = number.bits().saturating_sub(256);
        (number >> cut, cut as i64)
    };
    let ((above, above_cut), (below, below_cut)) = (head(above), head(below));
    let shift = 400 - above.bits();
    let quotient = num_traits::ToPrimitive::to_f64(&((above << shift) / below));
    Wide::new(quotient.expect("400 bits fit an f64"), above_cut - below_cut - shift as i64)
}

/// Prints a number with the decimals that `formatter` asks for, or else with 12 digits.
pub(crate) fn display(
    formatter: &mut fmt::Formatter<'_>,
    format: impl Fn(Precision) -> String,
) -> fmt::Result {
    let decimals = formatter.precision().map(|decimals| Precision::Decimals(decimals as u32));
    let text = format(decimals.unwrap_or(Precision::Digits(12)));
    formatter.pad_integral(!text.starts_with('-'), "", text.trim_start_matches('-'))
}

impl fmt::Display for Probability {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(formatter, |precision| self.format(precision))
    }
}
