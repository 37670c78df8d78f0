//! The chances of a few ranges of totals, by the quickest way that is good enough.

use std::ops::RangeBounds;

use dicesum_core::BigUint;
use dicesum_saddle::engine::Engine;

use crate::counts;
use crate::distribution::Distribution;
use crate::error::Error;
use crate::estimate::{Plan, Question};
use crate::limits::UNNOTICED_SECONDS;
use crate::pool::{Offsets, Pool, Term};
use crate::probability::{Probability, Rolls};
use crate::registry::Numbers;
use crate::solver::Solver;
use crate::table::Column;

/// The longest that the saddle point is given for one range. Nearly all need under a millisecond.
const MOST_SECONDS_A_RANGE: f64 = 10.0;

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

impl Solver {
    /// The chance of each range of totals. It needs no table, so it reaches far larger pools than
    /// a [`Distribution`] does: in floats, the time hardly depends on the number of dice.
    ///
    /// ```
    /// let pool = "1000000000d6".parse()?;
    /// let chances = dicesum::Solver::new().chances(&pool, &[3_500_100_000..])?;
    /// assert_eq!(format!("{:.10}", chances[0]), "0.0320394184");
    /// # Ok::<(), dicesum::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`distribution`](Self::distribution).
    pub fn chances(
        &self,
        pool: &Pool,
        ranges: &[impl RangeBounds<i64>],
    ) -> Result<Vec<Probability>, Error> {
        self.check(pool)?;
        let ranges: Vec<_> = ranges.iter().map(|totals| pool.offsets(totals)).collect();
        let plan = self.choose(pool, Question::Chances(&ranges));
        if let Some(chances) = self.foregone(pool, &ranges, plan) {
            return Ok(chances);
        }
        let is_quick_exactly = plan.numbers == Numbers::Exact
            && plan.cost.seconds <= UNNOTICED_SECONDS
            && self.allows(plan.cost);
        if !is_quick_exactly
            && self.takes_saddle_point()
            && let Some(chances) = by_saddle_point(pool, &ranges, self.saddle_seconds(&[plan.cost]))
        {
            return Ok(chances);
        }
        self.by_counting(pool, &ranges).map_err(|mut error| {
            // If the settings ruled out the saddle point, the refusal should say whether it would
            // answer. No formula predicts that, so it is run briefly.
            if let Error::TooCostly(refusal) = &mut error
                && !self.takes_saddle_point()
                && by_saddle_point(pool, &ranges, UNNOTICED_SECONDS).is_some()
            {
                refusal.floats_would_work |= self.algorithm.is_none();
                refusal.default_would_work |= self.with_default_algorithm().takes_saddle_point();
            }
            error
        })
    }

    /// The chances that `pool` totals more than `other`, the same, and less. They come from the
    /// difference of the pools, which is mixed, so no teaching algorithm computes them.
    ///
    /// # Errors
    ///
    /// As for [`distribution`](Self::distribution), or if the difference can pass 10¹⁸.
    pub fn contest(&self, pool: &Pool, other: &Pool) -> Result<Contest, Error> {
        let difference = pool.minus(other).ok_or(Error::TooFarApart)?;
        let outcomes = [1..=i64::MAX, 0..=0, i64::MIN..=-1];
        let chances = self.with_default_algorithm().chances(&difference, &outcomes);
        let chances = chances.map_err(|mut error| {
            // The suggestion is a smaller difference. Split it back into the caller's two pools.
            if let Error::TooCostly(refusal) = &mut error
                && let Some(smaller) = refusal.smaller_pool.take()
            {
                let (ours, theirs) = smaller.terms().split_at(pool.terms().len());
                let theirs = theirs.iter().map(Term::opposite).collect();
                refusal.smaller_pool = Pool::new(ours.to_vec(), pool.constant().into());
                refusal.smaller_rival = Pool::new(theirs, other.constant().into());
            }
            error
        })?;
        let [win, tie, lose] = chances.try_into().expect("each range has one chance");
        Ok(Contest { win, tie, lose })
    }

    /// The chances from a whole row, or from an exact count of each range.
    fn by_counting(&self, pool: &Pool, ranges: &[Offsets]) -> Result<Vec<Probability>, Error> {
        let Some(entries) = self.entries(pool, Question::Chances(ranges))? else {
            let (rolls, ways) = (Rolls::of(pool), counts::ways(pool.sum(), ranges, &self.progress));
            return Ok(ways.into_iter().map(|ways| Probability::exact(ways, &rolls)).collect());
        };
        let distribution = Distribution::new(pool, entries);
        Ok(ranges.iter().map(|offsets| distribution.at_offsets(offsets.clone())).collect())
    }

    /// The chances, if each range holds every total or none, and so needs no work. `plan` is how
    /// they would be worked out otherwise.
    fn foregone(&self, pool: &Pool, ranges: &[Offsets], plan: Plan) -> Option<Vec<Probability>> {
        let is_allowed = self.allows(plan.cost);
        // If an algorithm was named, run it even though the answer is known.
        if is_allowed && self.algorithm.is_some() {
            return None;
        }
        // The ways for every total are the number of rolls, which may itself be too long to find.
        let is_countable = is_allowed && plan.numbers == Numbers::Exact;
        let is_float = self.numbers == Some(Numbers::Float);
        let chance = |range: &Offsets| match range {
            Some(range) if *range != (0..=pool.sum().span()) => None,
            _ if is_float => Some(Probability::float(f64::from(range.is_some()).into())),
            None => Some(Probability::exact(BigUint::ZERO, &Rolls::of(pool))),
            Some(_) if !is_countable && self.columns.contains(&Column::Ways) => None,
            Some(_) => Some(Probability::certain(is_countable.then(|| Rolls::of(pool)))),
        };
        ranges.iter().map(chance).collect()
    }

    fn takes_saddle_point(&self) -> bool {
        self.algorithm.is_none() && self.required_numbers() != Some(Numbers::Exact)
    }
}

fn by_saddle_point(pool: &Pool, ranges: &[Offsets], seconds: f64) -> Option<Vec<Probability>> {
    let each = MOST_SECONDS_A_RANGE.min(seconds / ranges.len() as f64);
    let mut engine = Engine::new(pool.sum(), seconds).with_each_within(each);
    let chance = |range: &Offsets| match range.clone() {
        Some(range) => engine.between(range),
        None => Some(0.0.into()),
    };
    ranges.iter().map(chance).map(|chance| chance.map(Probability::float)).collect()
}

impl Pool {
    /// The chances that this pool totals more than `other`, the same, and less.
    ///
    /// # Errors
    ///
    /// If that would take too long or too much memory.
    pub fn versus(&self, other: &Self) -> Result<Contest, Error> {
        Solver::new().contest(self, other)
    }
}
