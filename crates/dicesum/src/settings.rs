//! A solver's settings: algorithm, numbers, columns, precision and limits.

use dicesum_core::{Cost, Dice};

use crate::decimal::Precision;
use crate::error::Error;
use crate::pool::Pool;
use crate::registry::{Algorithm, Numbers};
use crate::table::Column;

/// The digits that floats are good for.
pub(crate) const FLOAT_DIGITS: u32 = 12;

#[derive(Clone, Debug)]
pub(crate) struct Settings {
    /// A teaching algorithm to use in place of the tuned one.
    pub(crate) algorithm: Option<&'static Algorithm>,
    pub(crate) numbers: Option<Numbers>,
    pub(crate) columns: Vec<Column>,
    pub(crate) precision: Precision,
    pub(crate) limit: Cost,
}

impl Settings {
    /// Totals and their probabilities to 12 digits, by any method within `limit`.
    pub(crate) fn within(limit: Cost) -> Self {
        Self {
            algorithm: None,
            numbers: None,
            columns: vec![Column::Total, Column::Probability],
            precision: Precision::Digits(FLOAT_DIGITS),
            limit,
        }
    }

    /// Refuses settings that do not suit `pool` or each other.
    pub(crate) fn check(&self, pool: &Pool) -> Result<(), Error> {
        if self.precision.count() > Precision::MOST_DIGITS {
            Err(Error::TooManyDigits(self.precision.count()))
        } else if self.numbers == Some(Numbers::Float) && self.shows_counts() {
            Err(Error::NeedsExactNumbers)
        } else if let Some(algorithm) = self.algorithm
            && pool.fair_dice().is_none()
        {
            Err(Error::NeedsFairDice(algorithm.name))
        } else {
            Ok(())
        }
    }

    /// The numbers that these settings call for, unless either kind will do.
    pub(crate) fn required_numbers(&self) -> Option<Numbers> {
        // A teaching algorithm's floats would not keep the promise of 12 digits in every tail.
        let needs_exact = self.shows_counts()
            || self.precision.count() > FLOAT_DIGITS
            || self.algorithm.is_some();
        self.numbers.or(needs_exact.then_some(Numbers::Exact))
    }

    fn shows_counts(&self) -> bool {
        self.columns.iter().any(|column| matches!(column, Column::Ways | Column::Fraction))
    }

    pub(crate) fn teaching(&self, pool: &Pool) -> Option<(&'static Algorithm, Dice)> {
        Some((self.algorithm?, pool.fair_dice()?))
    }
}
