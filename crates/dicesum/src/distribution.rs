//! Every total's probability, held in memory to be asked about.

use std::ops::RangeBounds;
use std::sync::Arc;

use dicesum_core::{Number, Wide};
use dicesum_tuned::{ExactTable, FloatTable};
use either::Either;

use crate::pool::{Offsets, Pool};
use crate::probability::{Probability, Rolls};

/// The probability of every total of a pool.
///
/// ```
/// let two_dice = "2d6".parse::<dicesum::Pool>()?.distribution()?;
/// assert_eq!(two_dice.exactly(7).fraction().unwrap(), "1/6");
/// assert_eq!(two_dice.between(9..=10).fraction().unwrap(), "7/36");
/// for (total, chance) in two_dice.iter() {
///     println!("{total:2} {chance:.3}");
/// }
/// # Ok::<(), dicesum::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Distribution {
    pool: Pool,
    rolls: Arc<Rolls>,
    entries: Entries,
}

#[derive(Clone, Debug)]
pub(crate) enum Entries {
    Exact(ExactTable),
    Floats(FloatTable),
}

impl Distribution {
    pub(crate) fn new(pool: &Pool, entries: Entries) -> Self {
        Self { pool: pool.clone(), rolls: Rolls::of(pool), entries }
    }

    /// Whether it holds exact ways, and not floats.
    pub fn is_exact(&self) -> bool {
        matches!(self.entries, Entries::Exact(_))
    }

    /// The chance of `total`, which is zero if it is impossible.
    pub fn exactly(&self, total: i64) -> Probability {
        self.between(total..=total)
    }

    /// The chance of `total` or more.
    pub fn at_least(&self, total: i64) -> Probability {
        self.between(total..)
    }

    /// The chance of `total` or less.
    pub fn at_most(&self, total: i64) -> Probability {
        self.between(..=total)
    }

    /// The chance of any of `totals`. A range is added up afresh on each call: for a running sum
    /// beside every total, use a [`Table`](crate::Table).
    pub fn between(&self, totals: impl RangeBounds<i64>) -> Probability {
        self.at_offsets(self.pool.offsets(&totals))
    }

    /// Every possible total with its chance, lowest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (i64, Probability)> {
        let exact = |(offset, ways)| (offset, Probability::exact(ways, &self.rolls));
        let float = |(offset, chance)| (offset, Probability::float(chance));
        let entries = match &self.entries {
            Entries::Exact(table) => Either::Left(table.iter().map(exact)),
            Entries::Floats(floats) => Either::Right(floats.iter().map(float)),
        };
        entries.map(|(offset, chance)| (self.pool.total(offset), chance))
    }

    pub(crate) fn at_offsets(&self, offsets: Offsets) -> Probability {
        match &self.entries {
            Entries::Exact(table) => {
                let ways = offsets.map(|offsets| table.between(offsets));
                Probability::exact(ways.unwrap_or_default(), &self.rolls)
            }
            Entries::Floats(floats) => Probability::float(match offsets {
                None => Wide::zero(),
                Some(offsets) if offsets == (0..=self.pool.sum().span()) => Wide::one(),
                Some(offsets) => floats.between(offsets),
            }),
        }
    }
}
