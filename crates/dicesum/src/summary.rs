//! A pool in a few numbers.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use dicesum_core::{BigUint, Cost, Number, Wide};
use dicesum_saddle::engine::{Engine, Estimate};
use dicesum_tuned::{FloatTable, all_ways};

use crate::error::Error;
use crate::estimate::Question;
use crate::floats::DOUBT;
use crate::pool::Pool;
use crate::registry::Numbers;
use crate::solver::Solver;
use crate::statistic::Statistic;
use crate::table::Table;

/// The saddle point compares at most so many rivals for most likely, in at most so many seconds.
const MOST_RIVALS: usize = 64;
const MOST_SECONDS_FOR_RIVALS: f64 = 0.6;

/// The centre and spread of a pool's totals.
///
/// ```
/// let summary = "1d6+1d4".parse::<dicesum::Pool>()?.summary()?;
/// assert_eq!(summary.mean.to_f64(), 6.0);
/// assert_eq!(summary.median, 6);
/// assert_eq!(summary.most_likely, [5..=7]);
/// # Ok::<(), dicesum::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The average total.
    pub mean: Statistic,
    /// The average squared distance from the mean.
    pub variance: Statistic,
    /// The square root of the variance.
    pub standard_deviation: Statistic,
    /// The lowest total that at least half of all rolls do not exceed.
    pub median: i64,
    /// The totals with the most ways, as runs of consecutive ones, ascending.
    pub most_likely: Vec<RangeInclusive<i64>>,
    /// Always true: a median or most likely total that cannot be settled is an [`Error::TooClose`].
    pub is_certain: bool,
}

impl Summary {
    fn new(pool: &Pool, median: i64, modes: &Runs) -> Self {
        let (mean, variance) = Statistic::moments(pool);
        let (standard_deviation, most_likely) = (variance.square_root(), modes.totals(pool));
        Self { mean, variance, standard_deviation, median, most_likely, is_certain: true }
    }
}

impl Pool {
    /// The mean, variance, median and most likely totals, from the default [`Solver`].
    ///
    /// # Errors
    ///
    /// As for [`Solver::summary`]. Fair dice have none.
    pub fn summary(&self) -> Result<Summary, Error> {
        Solver::new().summary(self)
    }
}

impl Solver {
    /// The mean, variance, median and most likely totals. They are the same in any algorithm and
    /// numbers, so they are found in the quickest way: for fair dice, by formula.
    ///
    /// # Errors
    ///
    /// If it is past the limits, or too close to call within them.
    pub fn summary(&self, pool: &Pool) -> Result<Summary, Error> {
        self.quickest().summarise(pool, None)
    }

    /// The [`summary`](Self::summary) of a table's pool, from the table's own floats if it has any.
    ///
    /// # Errors
    ///
    /// As for [`summary`](Self::summary).
    pub fn summary_of(&self, table: &Table) -> Result<Summary, Error> {
        self.quickest().summarise(&table.pool, table.accurate_floats())
    }

    fn summarise(&self, pool: &Pool, known: Option<&FloatTable>) -> Result<Summary, Error> {
        if let Some(modes) = pool.sum().known_modes() {
            // Build the run directly: one huge die has too many most likely totals to visit.
            let modes = match pool.sum().without_stride().1 {
                1 => Runs(vec![modes.into_inner()]),
                stride => modes.step_by(usize::try_from(stride).unwrap_or(usize::MAX)).collect(),
            };
            return Ok(Summary::new(pool, self.median(pool, None)?, &modes));
        }
        let fresh = if known.is_some() {
            self.meter.add_estimate(self.settings.writing_cost(
                pool,
                Question::Summary,
                Numbers::Float,
            ));
            None
        } else {
            self.floats(pool, Question::Summary)?
        };
        if let Some(floats) = known.or(fresh.as_ref()) {
            let (modes, are_certain) = self.modes_by_floats(pool, floats);
            if are_certain {
                return Ok(Summary::new(pool, self.median(pool, Some(floats))?, &modes));
            }
            let exact = self.settings.estimate(pool, Question::Summary, Numbers::Exact).cost;
            let cost = exact + self.spent_on_floats(pool);
            self.settings.admit_close_call("most likely total", modes.totals(pool), cost)?;
            self.meter.add_estimate(exact);
        }
        drop(fresh);
        Ok(self.summarise_exactly(pool))
    }

    /// The time that a row of floats took, which the limit no longer has for exact numbers.
    pub(crate) fn spent_on_floats(&self, pool: &Pool) -> Cost {
        Cost::new(self.settings.estimate(pool, Question::Summary, Numbers::Float).cost.seconds, 0.0)
    }

    /// The offsets that may be the most likely, and whether they are sure to be.
    fn modes_by_floats(&self, pool: &Pool, floats: &FloatTable) -> (Runs, bool) {
        let most = floats.iter().fold(0.0, |most: f64, (_, chance)| most.max(chance.to_f64()));
        let threshold = Wide::from(most).times(&Wide::from(1.0 - DOUBT));
        let near_the_top = floats.iter().filter(|&(_, chance)| chance >= threshold);
        let modes: Runs = near_the_top.map(|(offset, _)| offset).collect();

        // A total and its mirror image are known to tie, so the lower stands for both.
        let (span, is_symmetric) = (pool.sum().span(), pool.sum().is_symmetric());
        let lower = |offset: u64| if is_symmetric { offset.min(span - offset) } else { offset };
        let rivals = modes.offsets().filter(|&offset| offset == lower(offset));
        let mut rivals = Vec::from_iter(rivals.take(MOST_RIVALS + 1));
        if rivals.len() > MOST_RIVALS {
            return (modes, false);
        } else if rivals.len() > 1 {
            self.drop_less_likely(pool, &mut rivals);
        }
        (modes.offsets().filter(|&at| rivals.contains(&lower(at))).collect(), rivals.len() == 1)
    }

    /// Takes from `rivals` each that long floats show to be less likely than another.
    fn drop_less_likely(&self, pool: &Pool, rivals: &mut Vec<u64>) {
        let seconds = self.settings.saddle_seconds(&[]).min(MOST_SECONDS_FOR_RIVALS);
        let mut engine = Engine::new(pool.sum(), seconds);
        let chance = |&at: &u64| engine.estimate(at..=at, |chance| chance.is_within(1e-35));
        let chances: Vec<Option<Estimate>> = rivals.iter().map(chance).collect();
        let is_beaten = |own: &Estimate| {
            chances.iter().flatten().any(|other| own.compare(other) == Some(Ordering::Less))
        };
        let mut beaten = chances.iter().map(|chance| chance.as_ref().is_some_and(is_beaten));
        rivals.retain(|_| beaten.next() == Some(false));
    }

    fn summarise_exactly(&self, pool: &Pool) -> Summary {
        let half = (pool.sum().rolls() + 1_u8) >> 1_u8;
        let (mut so_far, mut median) = (BigUint::ZERO, 0);
        let (mut most, mut modes) = (BigUint::ZERO, Runs::default());
        for (offset, ways) in all_ways(pool.sum(), &self.meter.progress) {
            if so_far < half {
                median = offset;
                so_far += &ways;
            }
            if ways > most {
                (most, modes) = (ways, Runs(vec![(offset, offset)]));
            } else if ways == most {
                modes.push(offset);
            }
        }
        Summary::new(pool, pool.total(median), &modes)
    }
}

/// Ascending offsets, as the first and last of each run of consecutive ones.
#[derive(Default)]
struct Runs(Vec<(u64, u64)>);

impl Runs {
    fn offsets(&self) -> impl Iterator<Item = u64> {
        self.0.iter().flat_map(|&(first, last)| first..=last)
    }

    fn totals(&self, pool: &Pool) -> Vec<RangeInclusive<i64>> {
        self.0.iter().map(|&(first, last)| pool.total(first)..=pool.total(last)).collect()
    }

    fn push(&mut self, offset: u64) {
        match self.0.last_mut() {
            Some((_, last)) if *last + 1 == offset => *last = offset,
            _ => self.0.push((offset, offset)),
        }
    }
}

impl FromIterator<u64> for Runs {
    fn from_iter<I: IntoIterator<Item = u64>>(offsets: I) -> Self {
        let mut runs = Self::default();
        offsets.into_iter().for_each(|offset| runs.push(offset));
        runs
    }
}
