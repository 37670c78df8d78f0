//! The one place that chooses how a question is answered.

use std::ops::RangeBounds;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use dicesum_tuned::{ExactTable, FloatTable, Progress};

use crate::distribution::Entries;
use crate::floats::Floats;
use crate::limits::Question;
use crate::probability::Rolls;
use crate::registry::{Algorithm, Dice, FloatError, Numbers};
use crate::table::Source;
use crate::{Column, Distribution, Error, Pool, Precision, Probability, Summary, Table, counts};

/// The digits that floats are good for.
pub(crate) const FLOAT_DIGITS: u32 = 12;

/// Answers questions about pools, within limits on time and memory.
///
/// By default it uses exact numbers when they are quick, or when the [columns](Self::columns) or
/// the [precision](Self::precision) need them. Otherwise it uses floats, and every probability is
/// then within a relative 10⁻¹². Before any work it estimates the cost, and refuses what would
/// take over 60 seconds or 4 GB. Threads come from the current rayon pool.
///
/// ```
/// use dicesum::{Pool, Solver, registry::Numbers};
///
/// let pool: Pool = "2000d6".parse()?;
/// let chances = Solver::new().numbers(Numbers::Exact).chances(&pool, &[2002..=2002])?;
/// assert_eq!(chances[0].ways(), Some(&2_001_000_u32.into()));
/// # Ok::<(), dicesum::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solver {
    /// A teaching algorithm to use in place of the tuned one.
    pub(crate) algorithm: Option<&'static Algorithm>,
    pub(crate) numbers: Option<Numbers>,
    pub(crate) columns: Vec<Column>,
    pub(crate) precision: Precision,
    pub(crate) limits_time: bool,
    pub(crate) meter: Arc<Meter>,
}

/// The chances that one pool totals more than another, the same, and less.
///
/// ```
/// use dicesum::Pool;
///
/// let contest = "9d4".parse::<Pool>()?.versus(&"6d6".parse()?)?;
/// assert_eq!(format!("{:.7}", contest.win), "0.5731441");
/// # Ok::<(), dicesum::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Contest {
    /// The first pool totals more.
    pub win: Probability,
    /// Both total the same.
    pub tie: Probability,
    /// The first pool totals less.
    pub lose: Probability,
}

/// How far the current step has come: either the engine's, or a pass over the rows.
#[derive(Debug, Default)]
pub(crate) struct Meter {
    pub(crate) engine: Progress,
    row: AtomicU64,
    last_row: AtomicU64,
}

impl Meter {
    pub(crate) fn set_row(&self, row: u64, last_row: u64) {
        self.row.store(row, Ordering::Relaxed);
        self.last_row.store(last_row, Ordering::Relaxed);
    }
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// A solver for totals and their probabilities to 12 digits.
    pub fn new() -> Self {
        Self {
            algorithm: None,
            numbers: None,
            columns: vec![Column::Total, Column::Probability],
            precision: Precision::Digits(FLOAT_DIGITS),
            limits_time: true,
            meter: Arc::default(),
        }
    }

    /// Uses `algorithm`. All but `tuned` take one kind of fair die, and work in exact numbers
    /// unless [told otherwise](Self::numbers).
    #[must_use]
    pub fn algorithm(self, algorithm: &'static Algorithm) -> Self {
        Self { algorithm: Some(algorithm).filter(|algorithm| !algorithm.is_tuned()), ..self }
    }

    /// Always uses `numbers`. For what floats may then get wrong, see [`caveat`](Self::caveat).
    #[must_use]
    pub fn numbers(self, numbers: Numbers) -> Self {
        Self { numbers: Some(numbers), ..self }
    }

    /// Sets what a [`Table`] holds. Ways and fractions make every answer exact.
    #[must_use]
    pub fn columns(self, columns: &[Column]) -> Self {
        Self { columns: columns.to_vec(), ..self }
    }

    /// Sets how a [`Table`] is rounded. More than 12 digits or decimals make every answer exact.
    #[must_use]
    pub fn precision(self, precision: Precision) -> Self {
        Self { precision, ..self }
    }

    /// Runs what the estimate of time would refuse. The limit on memory stays.
    #[must_use]
    pub fn without_time_limit(self) -> Self {
        Self { limits_time: false, ..self }
    }

    /// The probability of every total, in memory.
    ///
    /// # Errors
    ///
    /// If it is past the limits, or the settings do not suit the pool or each other.
    pub fn distribution(&self, pool: &Pool) -> Result<Distribution, Error> {
        let entries = match (self.floats(pool, Question::Distribution)?, self.teaching(pool)) {
            (Some(floats), _) => Entries::Floats(floats),
            (None, Some((algorithm, dice))) => Entries::Row(algorithm.exact(dice).into_vec()),
            (None, None) => Entries::Tuned(ExactTable::new(pool.sum(), &self.meter.engine)),
        };
        Ok(Distribution::new(pool, entries))
    }

    /// Every total as text, ready to print.
    ///
    /// # Errors
    ///
    /// As for [`distribution`](Self::distribution). Printing counts towards the time.
    pub fn table(&self, pool: &Pool) -> Result<Table, Error> {
        let source = match (self.floats(pool, Question::Table)?, self.teaching(pool)) {
            (Some(floats), _) => Source::Floats(floats),
            (None, Some((algorithm, dice))) => Source::Row(algorithm.exact(dice).into_vec()),
            (None, None) => Source::Stream,
        };
        Ok(Table::new(pool, self, source))
    }

    /// The chance of each range of totals. In exact numbers this needs no table, so it reaches far
    /// larger pools than a [`Distribution`] does.
    ///
    /// # Errors
    ///
    /// As for [`distribution`](Self::distribution).
    pub fn chances(
        &self,
        pool: &Pool,
        ranges: &[impl RangeBounds<i64>],
    ) -> Result<Vec<Probability>, Error> {
        let ranges: Vec<_> = ranges.iter().map(|totals| pool.offsets(totals)).collect();
        let entries = match (self.floats(pool, Question::Chances(&ranges))?, self.teaching(pool)) {
            (Some(floats), _) => Entries::Floats(floats),
            (None, Some((algorithm, dice))) => Entries::Row(algorithm.exact(dice).into_vec()),
            (None, None) => {
                let rolls = Rolls::of(pool);
                let ways = counts::ways(pool.sum(), &ranges, &self.meter).into_iter();
                return Ok(ways.map(|ways| Probability::exact(ways, &rolls)).collect());
            }
        };
        let distribution = Distribution::new(pool, entries);
        Ok(ranges.into_iter().map(|offsets| distribution.at_offsets(offsets)).collect())
    }

    /// The chances that `pool` totals more than `other`, the same, and less. They come from the
    /// difference of the pools, which is mixed, so the tuned algorithm always computes them.
    ///
    /// # Errors
    ///
    /// As for [`distribution`](Self::distribution), or if the difference can pass 10¹⁸.
    pub fn contest(&self, pool: &Pool, other: &Pool) -> Result<Contest, Error> {
        let difference = pool.minus(other).ok_or(Error::TooFarApart)?;
        let tuned = Self { algorithm: None, ..self.clone() };
        let chances = tuned.chances(&difference, &[1..=i64::MAX, 0..=0, i64::MIN..=-1])?;
        let [win, tie, lose] = chances.try_into().expect("each range has one chance");
        Ok(Contest { win, tie, lose })
    }

    /// The mean, variance, median and most likely totals. They are the same in any algorithm and
    /// numbers, so they are found in the quickest way: for fair dice, by formula.
    ///
    /// # Errors
    ///
    /// If it is past the limits.
    pub fn summary(&self, pool: &Pool) -> Result<Summary, Error> {
        if let Some(summary) = Summary::of_fair(pool) {
            return Ok(summary);
        }
        let quickest =
            Self { limits_time: self.limits_time, meter: self.meter.clone(), ..Self::new() };
        if let Some(floats) = quickest.floats(pool, Question::Summary)? {
            let summary = Summary::of_floats(pool, &floats);
            if summary.is_certain
                || quickest.numbers(Numbers::Exact).plan(pool, Question::Summary).is_err()
            {
                return Ok(summary);
            }
        }
        Ok(Summary::of_exact(pool, &self.meter))
    }

    /// A sentence on what these settings may get wrong for `pool`. There is one only when floats
    /// were [asked for](Self::numbers), and they lose tails or have too few digits.
    pub fn caveat(&self, pool: &Pool) -> Option<String> {
        /// Teaching algorithms use plain `f64`, which starts to lose digits near 10⁻²⁹⁰.
        const MOST_BITS_IN_F64: f64 = 960.0;
        self.numbers.filter(|&numbers| numbers == Numbers::Float)?;
        let (name, error) = match self.teaching(pool) {
            Some((algorithm, dice)) => (algorithm.name, algorithm.float_error(dice)),
            None => ("tuned", FloatError::Relative(1e-12)),
        };
        let mut faults = Vec::new();
        match error {
            FloatError::Absolute(noise) => faults.push(format!(
                "loses the tails: each probability may be off by {noise:.0e}, so smaller ones are \
                 noise, and may be 0 or negative"
            )),
            FloatError::Relative(share) => {
                if self.algorithm.is_some() && pool.sum().bits() > MOST_BITS_IN_F64 {
                    let fault =
                        "loses the tails: probabilities below 1e-290 lose digits or become 0";
                    faults.push(fault.to_owned());
                }
                let digits = (0.01 - share.log10()) as u32;
                if digits < self.precision.count() {
                    faults.push(format!("is only sure to get {digits} digits right"));
                }
            }
        }
        (!faults.is_empty()).then(|| format!("in floats, {name} {}", faults.join(", and it ")))
    }

    /// The share of the current step that is done, for another thread to show. Clones of a solver
    /// share it. The teaching algorithms do not report theirs.
    pub fn progress(&self) -> Option<f64> {
        let Meter { engine, row, last_row } = &*self.meter;
        let rows = row.load(Ordering::Relaxed) as f64 / last_row.load(Ordering::Relaxed) as f64;
        [rows, engine.fraction()].into_iter().find(|&share| 0.0 < share && share < 1.0)
    }

    pub(crate) fn shows(&self, column: Column) -> bool {
        self.columns.contains(&column)
    }

    pub(crate) fn shows_counts(&self) -> bool {
        self.shows(Column::Ways) || self.shows(Column::Fraction)
    }

    pub(crate) fn teaching(&self, pool: &Pool) -> Option<(&'static Algorithm, Dice)> {
        Some((self.algorithm?, pool.fair_dice()?))
    }

    /// Checks `question` against the limits, and gives the floats to answer it from. Nothing means
    /// that it is to be answered exactly.
    fn floats(&self, pool: &Pool, question: Question) -> Result<Option<Floats>, Error> {
        if self.plan(pool, question)? == Numbers::Exact {
            return Ok(None);
        } else if let Some((algorithm, dice)) = self.teaching(pool) {
            return Ok(Some(Floats::Row(algorithm.float(dice).into_vec())));
        }
        match FloatTable::new(pool.sum(), &self.meter.engine) {
            Ok(table) => Ok(Some(Floats::Tuned(table))),
            Err(_) if self.numbers.is_some() => Err(Error::TooUnevenForFloats),
            Err(_) => match self.clone().numbers(Numbers::Exact).plan(pool, question) {
                Err(Error::TooCostly(mut refusal)) => {
                    refusal.floats_would_work = false;
                    Err(Error::TooCostly(refusal))
                }
                plan => plan.map(|_| None),
            },
        }
    }
}
