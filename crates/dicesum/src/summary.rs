//! A pool in a few numbers.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use dicesum_core::{BigUint, Cost, Number, Wide};
use dicesum_saddle::engine::{Engine, Estimate};
use dicesum_tuned::{FloatTable, all_ways};

use crate::error::Error;
use crate::estimate::Question;
use crate::pool::Pool;
use crate::registry::Numbers;
use crate::solver::{DOUBT, Solver};
use crate::statistic::Statistic;
use crate::table::Table;

/// Where floats cannot tell which total is most likely, the saddle point compares the candidates:
/// at most this many, for at most this long.
const MOST_CANDIDATES: usize = 64;
const MOST_SECONDS_TO_COMPARE: f64 = 0.6;

/// Ascending totals, as runs of consecutive ones.
type Runs = Vec<RangeInclusive<i64>>;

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
    fn new(pool: &Pool, median: i64, most_likely: Runs) -> Self {
        let (mean, variance) = Statistic::moments(pool);
        let standard_deviation = variance.square_root();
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

    /// Finds the most likely totals by formula, or else by floats, or else by exact numbers.
    /// `known` is the pool's row of floats, if the caller already has it.
    fn summarise(&self, pool: &Pool, known: Option<&FloatTable>) -> Result<Summary, Error> {
        if let Some(modes) = pool.sum().known_modes() {
            let modes = pool.total(*modes.start())..=pool.total(*modes.end());
            let modes = match pool.sum().without_stride().1 {
                // One huge die has too many most likely totals to visit.
                1 => vec![modes],
                stride => runs_of(modes.step_by(usize::try_from(stride).unwrap_or(usize::MAX))),
            };
            return Ok(Summary::new(pool, self.median(pool, None)?, modes));
        }
        let fresh = if known.is_some() {
            self.add_estimate(self.writing_cost(pool, Question::Summary, Numbers::Float));
            None
        } else {
            self.floats(pool, Question::Summary)?
        };
        if let Some(floats) = known.or(fresh.as_ref()) {
            let (modes, are_certain) = self.modes_by_floats(pool, floats);
            if are_certain {
                return Ok(Summary::new(pool, self.median(pool, Some(floats))?, modes));
            }
            let exact = self.estimate(pool, Question::Summary, Numbers::Exact).cost;
            self.admit_close_call("most likely total", modes, exact + self.spent_on_floats(pool))?;
            self.add_estimate(exact);
        }
        drop(fresh);
        Ok(self.summarise_exactly(pool))
    }

    /// The time that a row of floats took. If exact numbers follow, both must fit the one limit.
    pub(crate) fn spent_on_floats(&self, pool: &Pool) -> Cost {
        Cost::new(self.estimate(pool, Question::Summary, Numbers::Float).cost.seconds, 0.0)
    }

    /// The totals that may be the most likely, and whether they are sure to be.
    fn modes_by_floats(&self, pool: &Pool, floats: &FloatTable) -> (Runs, bool) {
        let most = floats.iter().fold(0.0, |most: f64, (_, chance)| most.max(chance.to_f64()));
        let threshold = Wide::from(most).times(&Wide::from(1.0 - DOUBT));
        let near_the_top = floats.iter().filter(|&(_, chance)| chance >= threshold);
        let modes = runs_of(near_the_top.map(|(offset, _)| pool.total(offset)));
        let totals = modes.iter().cloned().flatten();

        // In a symmetric row a total ties with its mirror image, so the lower stands for both.
        let (ends, is_symmetric) = (pool.lowest() + pool.highest(), pool.sum().is_symmetric());
        let lower = |total: i64| if is_symmetric { total.min(ends - total) } else { total };
        let candidates = totals.clone().filter(|&total| total == lower(total));
        let mut candidates = Vec::from_iter(candidates.take(MOST_CANDIDATES + 1));
        if candidates.len() > MOST_CANDIDATES {
            return (modes, false);
        } else if candidates.len() > 1 {
            self.drop_less_likely(pool, &mut candidates);
        }
        (runs_of(totals.filter(|&total| candidates.contains(&lower(total)))), candidates.len() == 1)
    }

    /// Takes from `candidates` each total that the saddle point, working to 35 digits, shows to be
    /// less likely than another.
    fn drop_less_likely(&self, pool: &Pool, candidates: &mut Vec<i64>) {
        let seconds = self.saddle_seconds(&[]).min(MOST_SECONDS_TO_COMPARE);
        let mut engine = Engine::new(pool.sum(), seconds);
        let offsets = candidates.iter().map(|total| total.abs_diff(pool.lowest()));
        let chance = |at: u64| engine.estimate(at..=at, |chance| chance.is_within(1e-35));
        let chances: Vec<Option<Estimate>> = offsets.map(chance).collect();
        let is_beaten = |own: &Estimate| {
            chances.iter().flatten().any(|other| own.compare(other) == Some(Ordering::Less))
        };
        let mut beaten = chances.iter().map(|chance| chance.as_ref().is_some_and(is_beaten));
        candidates.retain(|_| beaten.next() == Some(false));
    }

    /// Finds the median and the most likely totals together, in one pass over the exact ways.
    fn summarise_exactly(&self, pool: &Pool) -> Summary {
        let half = (pool.sum().rolls() + 1_u8) >> 1_u8;
        let (mut so_far, mut median) = (BigUint::ZERO, 0);
        let (mut most, mut modes) = (BigUint::ZERO, Runs::new());
        for (offset, ways) in all_ways(pool.sum(), &self.progress) {
            let total = pool.total(offset);
            if so_far < half {
                median = total;
                so_far += &ways;
            }
            if ways > most {
                (most, modes) = (ways, vec![total..=total]);
            } else if ways == most {
                push(&mut modes, total);
            }
        }
        Summary::new(pool, median, modes)
    }
}

fn runs_of(ascending: impl Iterator<Item = i64>) -> Runs {
    let mut runs = Runs::new();
    ascending.for_each(|total| push(&mut runs, total));
    runs
}

/// Adds a total that is above all those in `runs`.
fn push(runs: &mut Runs, total: i64) {
    match runs.last_mut() {
        Some(run) if run.end() + 1 == total => *run = *run.start()..=total,
        _ => runs.push(total..=total),
    }
}
