//! The [`Solver`], and its methods that need a whole row.
//!
//! The rest are in `chances`, `quantile` and `summary`.

use std::sync::{Arc, Mutex, PoisonError};

use dicesum_core::{Cost, Dice};
use dicesum_tuned::{ExactTable, FloatTable, Progress};

use crate::decimal::Precision;
use crate::distribution::{Distribution, Entries};
use crate::error::Error;
use crate::estimate::Question;
use crate::pool::Pool;
use crate::registry::{Algorithm, FloatError, Numbers, TUNED};
use crate::table::{Column, Table};

/// The digits that floats are good for.
const FLOAT_DIGITS: u32 = 12;

/// If two floats differ by less than this share of their size, their true order is unknown.
pub(crate) const DOUBT: f64 = 2e-12;

/// Answers questions about pools, within limits on time and memory.
///
/// By default it uses exact numbers when they are quick, or when the [columns](Self::columns) or
/// the [precision](Self::precision) need them. Otherwise it uses floats, and every probability is
/// then within a relative 10⁻¹². Before any work it estimates the cost, and refuses what would
/// take over 60 seconds or 4 GB, or other [limits](Self::limits).
/// Threads come from the current rayon pool.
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
    /// `None` leaves the choice to the solver.
    pub(crate) numbers: Option<Numbers>,
    pub(crate) columns: Vec<Column>,
    pub(crate) precision: Precision,
    pub(crate) limit: Cost,
    pub(crate) progress: Arc<Progress>,
    /// The estimates of the work taken on so far, added up. Clones share it, as they do `progress`.
    estimated: Arc<Mutex<Cost>>,
}

impl Default for Solver {
    fn default() -> Self {
        Self::new()
    }
}

impl Solver {
    /// 60 seconds and 4 GB.
    pub const USUAL_LIMITS: Cost = Cost::new(60.0, 4e9);

    /// A solver for totals and their probabilities to 12 digits.
    pub fn new() -> Self {
        Self {
            algorithm: None,
            numbers: None,
            columns: vec![Column::Total, Column::Probability],
            precision: Precision::Digits(FLOAT_DIGITS),
            limit: Self::USUAL_LIMITS,
            progress: Arc::default(),
            estimated: Arc::default(),
        }
    }

    /// Uses `algorithm`. All but `tuned` take one kind of fair die, and work in exact numbers
    /// unless [told otherwise](Self::numbers).
    #[must_use]
    pub fn algorithm(mut self, algorithm: &'static Algorithm) -> Self {
        self.algorithm = Some(algorithm).filter(|algorithm| algorithm.name != TUNED);
        self
    }

    /// Always uses `numbers`. For what floats may then get wrong, see [`caveat`](Self::caveat).
    #[must_use]
    pub fn numbers(mut self, numbers: Numbers) -> Self {
        self.numbers = Some(numbers);
        self
    }

    /// Sets what a [`Table`] holds. Ways and fractions make every answer exact.
    #[must_use]
    pub fn columns(mut self, columns: &[Column]) -> Self {
        self.columns = columns.to_vec();
        self
    }

    /// Sets how a [`Table`] is rounded. More than 12 digits or decimals make every answer exact.
    #[must_use]
    pub fn precision(mut self, precision: Precision) -> Self {
        self.precision = precision;
        self
    }

    /// Refuses what is estimated to take more than `limit`'s seconds or bytes.
    ///
    /// ```
    /// use dicesum::{Cost, Solver};
    ///
    /// let solver = Solver::new().limits(Cost::new(10.0, 5e8));
    /// let error = solver.distribution(&"30000000d6".parse()?).unwrap_err();
    /// assert!(error.to_string().ends_with("(the limit is 0.5 GB)"));
    /// # Ok::<(), dicesum::Error>(())
    /// ```
    #[must_use]
    pub fn limits(mut self, limit: Cost) -> Self {
        self.limit = limit;
        self
    }

    /// Runs what the estimate of time would refuse. The limit on memory stays.
    #[must_use]
    pub fn without_time_limit(mut self) -> Self {
        self.limit.seconds = f64::INFINITY;
        self
    }

    /// The probability of every total, in memory.
    ///
    /// # Errors
    ///
    /// If it is past the limits, or the settings do not suit the pool or each other.
    pub fn distribution(&self, pool: &Pool) -> Result<Distribution, Error> {
        let entries = self.entries(pool, Question::Distribution)?;
        let entries =
            entries.unwrap_or_else(|| Entries::Exact(ExactTable::new(pool.sum(), &self.progress)));
        Ok(Distribution::new(pool, entries))
    }

    /// Every total as text, ready to print.
    ///
    /// # Errors
    ///
    /// As for [`distribution`](Self::distribution). Printing counts towards the time.
    pub fn table(&self, pool: &Pool) -> Result<Table, Error> {
        Ok(Table::new(pool, self.entries(pool, Question::Table)?, self.clone()))
    }

    /// The [`table`](Self::table) of each pool, to print side by side.
    ///
    /// # Errors
    ///
    /// As for one table. The limits are for all of them together.
    pub fn tables(&self, pools: &[Pool]) -> Result<Vec<Table>, Error> {
        self.admit(pools, Question::Table)?;
        pools.iter().map(|pool| self.table(pool)).collect()
    }

    /// A sentence on what these settings may get wrong for `pool`. There is one only when floats
    /// were [asked for](Self::numbers), and they lose tails or have too few digits.
    pub fn caveat(&self, pool: &Pool) -> Option<String> {
        /// Teaching algorithms use plain `f64`, which starts to lose digits near 10⁻²⁹⁰.
        const MOST_BITS_IN_F64: f64 = 960.0;
        self.numbers.filter(|&numbers| numbers == Numbers::Float)?;
        let (name, error) = match self.teaching(pool) {
            Some((algorithm, dice)) => (algorithm.name, algorithm.float_error(dice)),
            None => (TUNED, FloatError::Relative(1e-12)),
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
        Some(self.progress.fraction()).filter(|&share| 0.0 < share && share < 1.0)
    }

    /// The sum of the estimates for all the work that this solver and its clones have taken on.
    /// The saddle point needs next to no memory and counts its own work, so it is left out.
    pub fn estimated(&self) -> Cost {
        /// Buffers and threads' stacks, whatever the size of the work.
        const OVERHEAD: Cost = Cost::new(0.0, 8e6);
        self.add_estimate(Cost::default()) + OVERHEAD
    }

    /// A solver with the same limits and progress, but free to choose its own method.
    pub(crate) fn quickest(&self) -> Self {
        let Self { limit, progress, estimated, .. } = self.clone();
        Self { limit, progress, estimated, ..Self::new() }
    }

    pub(crate) fn with_default_algorithm(&self) -> Self {
        Self { algorithm: None, ..self.clone() }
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

    /// The teaching algorithm that was asked for, if any, and `pool` as the dice that it takes.
    pub(crate) fn teaching(&self, pool: &Pool) -> Option<(&'static Algorithm, Dice)> {
        Some((self.algorithm?, pool.fair_dice()?))
    }

    /// Adds the estimate of some work that is about to start, and gives the sum so far.
    pub(crate) fn add_estimate(&self, estimate: Cost) -> Cost {
        let mut estimated = self.estimated.lock().unwrap_or_else(PoisonError::into_inner);
        *estimated = *estimated + estimate;
        *estimated
    }

    /// Checks `question` against the limits, records its cost, and gives the numbers to use.
    pub(crate) fn accept(&self, pool: &Pool, question: Question) -> Result<Numbers, Error> {
        self.admit(std::slice::from_ref(pool), question)?;
        let plan = self.choose(pool, question);
        self.add_estimate(plan.cost);
        Ok(plan.numbers)
    }

    /// Accepts `question`, and computes the row to answer it from. `None` means that the tuned
    /// algorithm should answer in exact numbers, which may need no row.
    pub(crate) fn entries(
        &self,
        pool: &Pool,
        question: Question,
    ) -> Result<Option<Entries>, Error> {
        Ok(match (self.floats(pool, question)?, self.teaching(pool)) {
            (Some(floats), _) => Some(Entries::Floats(floats)),
            (None, Some((algorithm, dice))) => {
                Some(Entries::Exact(algorithm.exact(dice).into_vec().into()))
            }
            (None, None) => None,
        })
    }

    /// Accepts `question`, and computes the floats to answer it from. `None` means that it should
    /// be answered exactly.
    pub(crate) fn floats(
        &self,
        pool: &Pool,
        question: Question,
    ) -> Result<Option<FloatTable>, Error> {
        if self.accept(pool, question)? == Numbers::Exact {
            return Ok(None);
        } else if let Some((algorithm, dice)) = self.teaching(pool) {
            return Ok(Some(algorithm.float(dice).into_vec().into()));
        }
        match FloatTable::new(pool.sum(), &self.progress) {
            Ok(table) => Ok(Some(table)),
            Err(_) if self.numbers.is_some() => Err(Error::TooUnevenForFloats),
            // Floats proved unable to vouch for this row, so exact numbers are all that is left.
            Err(_) => match self.clone().numbers(Numbers::Exact).accept(pool, question) {
                Err(Error::TooCostly(mut refusal)) => {
                    refusal.floats_would_work = false;
                    Err(Error::TooCostly(refusal))
                }
                accepted => accepted.map(|_| None),
            },
        }
    }
}

impl Pool {
    /// The probability of every total, from the default [`Solver`].
    ///
    /// # Errors
    ///
    /// If that would take too long or too much memory.
    pub fn distribution(&self) -> Result<Distribution, Error> {
        Solver::new().distribution(self)
    }
}
