//! The lowest total that a given share of all rolls do not exceed.
//!
//! Floats narrow it down, nearly always to one total. If the share is too close to a running sum
//! for them to tell, symmetry, longer floats or exact numbers settle it, or else it is refused.

mod exact;
mod search;

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use dicesum_core::precise::Precise;
use dicesum_core::{BigUint, Cost, Number};
use dicesum_saddle::engine::{Engine, Estimate};
use dicesum_tuned::{FloatTable, Sum};
use either::Either;

use crate::error::Error;
use crate::estimate::Question;
use crate::limits::UNNOTICED_SECONDS;
use crate::parse::Share;
use crate::pool::Pool;
use crate::registry::Numbers;
use crate::solver::{DOUBT, Solver};
use search::{Search, Trial};

/// A trial is one tail worked out by the saddle point. A search of a jagged row can take 130 of
/// them, and at this length each it ends within the minute.
const MOST_SECONDS_A_TRIAL: f64 = 0.4;

/// A search of a smooth row takes about this many trials.
const USUAL_TRIALS: f64 = 8.0;

/// The lowest total that a share of all rolls do not exceed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quantile {
    /// The total.
    pub total: i64,
    /// Always true: a quantile that cannot be settled is an [`Error::TooClose`].
    pub is_certain: bool,
}

impl Quantile {
    /// Always `None`, since it is always certain.
    pub fn caveat(&self) -> Option<&'static str> {
        None
    }
}

/// A share, seen from the nearer end of the row: 95% becomes an upper tail of 5%. Floats have a
/// relative error, so the smaller sum is the more accurate.
struct Tail {
    /// The smaller of the share and 1 − share.
    chance: Estimate,
    is_upper: bool,
    is_half: bool,
}

impl Solver {
    /// The lowest total that `share` of all rolls do not exceed. 0 gives the lowest possible total,
    /// and 1 the highest. Like a [`summary`](Self::summary), it is found in the quickest way.
    ///
    /// ```
    /// let quantile = dicesum::Solver::new().quantile(&"3d6".parse()?, &"95%".parse()?)?;
    /// assert_eq!(quantile.total, 15);
    /// # Ok::<(), dicesum::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it is past the limits, or too close to call within them.
    pub fn quantile(&self, pool: &Pool, share: &Share) -> Result<Quantile, Error> {
        let total = self.quickest().locate(pool, share, "quantile", None)?;
        Ok(Quantile { total, is_certain: true })
    }

    /// The quantile at a half, with the help of the pool's `floats` if they are at hand.
    pub(crate) fn median(&self, pool: &Pool, floats: Option<&FloatTable>) -> Result<i64, Error> {
        self.locate(pool, &"1/2".parse()?, "median", floats)
    }

    /// The quantile at `share`. A refusal calls it the `subject`. `known` is the pool's row of
    /// floats, if the caller already has it.
    fn locate(
        &self,
        pool: &Pool,
        share: &Share,
        subject: &'static str,
        known: Option<&FloatTable>,
    ) -> Result<i64, Error> {
        // From here on, offsets are in units of `stride`, the common step between totals.
        let (sum, stride) = pool.sum().without_stride();
        let (tail, mut spent) = (Tail::of(share), Cost::default());
        let mut candidates = by_symmetry(&sum, share);
        let mut is_narrowed = known.is_some();
        if let Some(floats) = known {
            narrow(&mut candidates, tail.by_table(floats, &sum, stride));
            spent = self.spent_on_floats(pool);
        }

        let exact = |candidates: &RangeInclusive<u64>| exact::cost(&sum, candidates.clone());
        let is_open = |candidates: &RangeInclusive<u64>| candidates.start() < candidates.end();
        // Unless exact numbers are quick, try the saddle point, and then a row of floats.
        if is_open(&candidates) && exact(&candidates).seconds > UNNOTICED_SECONDS {
            let (exact, allows) = (exact(&candidates), |cost| self.allows(cost));
            let table = self.estimate(pool, Question::Summary, Numbers::Float).cost;
            let others = if known.is_some() { &[exact][..] } else { &[exact, table] };
            let seconds = self.saddle_seconds(others);
            let mut found = tail.by_saddle_point(pool, &sum, stride, seconds);
            let prefers_exact = allows(exact) && (exact.seconds < table.seconds || !allows(table));
            if found.is_none() && known.is_none() && !prefers_exact {
                let floats = self.floats(pool, Question::Summary)?;
                found = floats.map(|floats| tail.by_table(&floats, &sum, stride));
                spent = self.spent_on_floats(pool);
            }
            is_narrowed |= found.is_some();
            found.into_iter().for_each(|found| narrow(&mut candidates, found));
        }

        let total = |offset: &u64| pool.total(offset * stride);
        if !is_open(&candidates) {
            return Ok(total(candidates.end()));
        } else if is_narrowed {
            let totals = total(candidates.start())..=total(candidates.end());
            self.admit_close_call(subject, vec![totals], exact(&candidates) + spent)?;
        } else if !self.allows(exact(&candidates)) {
            // Nothing came close, so refuse as for a whole row, which suggests a smaller pool.
            self.clone().numbers(Numbers::Exact).accept(pool, Question::Summary)?;
        }
        self.add_estimate(exact(&candidates));
        Ok(total(&exact::quantile(&sum, share, candidates, &self.progress)))
    }
}

fn narrow(candidates: &mut RangeInclusive<u64>, to: RangeInclusive<u64>) {
    *candidates = *candidates.start().max(to.start())..=*candidates.end().min(to.end());
}

/// The offsets that can hold the answer, as far as is known without any work.
fn by_symmetry(sum: &Sum, share: &Share) -> RangeInclusive<u64> {
    let (span, middle) = (sum.span(), sum.span() / 2);
    if share.above == BigUint::ZERO {
        0..=0
    } else if share.above == share.below {
        span..=span
    } else if &share.above * 2_u8 != share.below || !sum.is_symmetric() {
        0..=span
    } else if sum.is_fair() {
        // By symmetry half of all rolls are at or below the middle, and fair dice can roll it.
        middle..=middle
    } else {
        0..=middle
    }
}

impl Tail {
    fn of(share: &Share) -> Self {
        let rest = &share.below - &share.above;
        let chance = Estimate::exact((&rest).min(&share.above).clone(), share.below.clone());
        Self { chance, is_upper: rest < share.above, is_half: rest == share.above }
    }

    /// The offsets that can hold the answer, unless the saddle point fails or runs out of time.
    fn by_saddle_point(
        &self,
        pool: &Pool,
        sum: &Sum,
        stride: u64,
        seconds: f64,
    ) -> Option<RangeInclusive<u64>> {
        let (centre, spread) = pool.centre_and_spread();
        let end = if self.is_upper { pool.highest() } else { pool.lowest() };
        let (mean, deviation) = (centre.abs_diff(end) / stride, spread / stride as f64);

        let each = MOST_SECONDS_A_TRIAL.min(seconds / USUAL_TRIALS);
        let (mut engine, span) = (Engine::new(sum, seconds).with_each_within(each), sum.span());
        // The search counts `steps` inwards from the tail's own end of the row.
        let trial = |steps| {
            let offsets = if self.is_upper { span - steps..=span } else { 0..=steps };
            let found = engine.estimate(offsets, |found| found.compare(&self.chance).is_some())?;
            // If an upper tail holds exactly its chance, the totals below it hold the whole share.
            // The answer is then one of those, so the search must go further in.
            let reaches = |order: Ordering| order.is_gt() || order.is_eq() && !self.is_upper;
            let is_reached = found.compare(&self.chance).map(reaches);
            // If it is unsure only because it is rough, give up: a row of floats would do better.
            (is_reached.is_some() || found.is_within(DOUBT))
                .then(|| Trial { excess: found.log_ratio(&self.chance), is_reached })
        };
        let mut search = Search::new(trial, self.chance.to_wide(), span, mean, deviation);
        let (near, far) = (search.first_to_reach(true)?, search.first_to_reach(false)?);
        Some(if self.is_upper { span - far..=span - near } else { near..=far })
    }

    /// The offsets that can hold the answer, allowing for the error in `floats`.
    fn by_table(&self, floats: &FloatTable, sum: &Sum, stride: u64) -> RangeInclusive<u64> {
        if self.is_half && sum.is_symmetric() {
            let offsets = floats.iter().map(|(offset, _)| offset / stride);
            let median = offsets.take_while(|&offset| offset <= sum.span() / 2).last().unwrap_or(0);
            return median..=median;
        }
        let first_to_reach = |margin: f64| {
            let (wanted, mut so_far) =
                (self.chance.to_wide().times(&(1.0 + margin).into()), Precise::ZERO);
            let rising = floats.iter();
            let mut entries =
                if self.is_upper { Either::Left(rising.rev()) } else { Either::Right(rising) };
            let reached = entries.find(|&(_, chance)| {
                so_far += &Precise::from_wide(chance);
                so_far.to_wide() >= wanted
            });
            reached.expect("a tail is at most half of the row").0 / stride
        };
        let (near, far) = (first_to_reach(-DOUBT), first_to_reach(DOUBT));
        near.min(far)..=near.max(far)
    }
}
