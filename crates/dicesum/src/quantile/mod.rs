//! The lowest total that a given share of all rolls do not exceed.
//!
//! Floats narrow it down, nearly always to one total. If the share is too close to a running sum
//! for them to tell, symmetry, longer floats or exact numbers settle it, or else it is refused.

mod exact;
mod search;

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use dicesum_core::{BigUint, Cost, Number};
use dicesum_saddle::engine::{Engine, Estimate};
use dicesum_tuned::{FloatTable, Sum};
use either::Either;

use crate::error::Error;
use crate::estimate::Question;
use crate::floats::{DOUBT, RunningSum};
use crate::limits::UNNOTICED_SECONDS;
use crate::pool::Pool;
use crate::registry::Numbers;
use crate::share::Share;
use crate::solver::Solver;
use search::{Search, Trial};

/// A search of a jagged row can take 130 trials. At this length each, it ends within the minute.
const MOST_SECONDS_A_TRIAL: f64 = 0.4;

/// A search of a smooth row takes about so many.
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

/// The smaller of a share and 1 − share. Floats sum that tail, because it has the smaller error.
struct Tail {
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
        if is_open(&candidates) && exact(&candidates).seconds > UNNOTICED_SECONDS {
            let (exact, allows) = (exact(&candidates), |cost| self.settings.allows(cost));
            let table = self.settings.estimate(pool, Question::Summary, Numbers::Float).cost;
            let others = if known.is_some() { &[exact][..] } else { &[exact, table] };
            let seconds = self.settings.saddle_seconds(others);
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
            self.settings.admit_close_call(subject, vec![totals], exact(&candidates) + spent)?;
        } else if !self.settings.allows(exact(&candidates)) {
            self.clone().numbers(Numbers::Exact).accept(pool, Question::Summary)?;
        }
        self.meter.add_estimate(exact(&candidates));
        Ok(total(&exact::quantile(&sum, share, candidates, &self.meter.progress)))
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
        let trial = |steps| {
            let offsets = if self.is_upper { span - steps..=span } else { 0..=steps };
            let found = engine.estimate(offsets, |found| found.compare(&self.chance).is_some())?;
            // From above, a tail that only equals the chance leaves the whole share below it.
            let reaches = |order: Ordering| order.is_gt() || order.is_eq() && !self.is_upper;
            let is_reached = found.compare(&self.chance).map(reaches);
            // A rough estimate that is unsure would leave candidates that a table can rule out.
            (is_reached.is_some() || found.is_within(DOUBT))
                .then(|| Trial { excess: found.log_ratio(&self.chance), is_reached })
        };
        let mut search = Search::new(trial, self.chance.to_wide(), span, mean, deviation);
        let (near, far) = (search.first_to_reach(true)?, search.first_to_reach(false)?);
        Some(if self.is_upper { span - far..=span - near } else { near..=far })
    }

    fn by_table(&self, floats: &FloatTable, sum: &Sum, stride: u64) -> RangeInclusive<u64> {
        if self.is_half && sum.is_symmetric() {
            let offsets = floats.iter().map(|(offset, _)| offset / stride);
            let median = offsets.take_while(|&offset| offset <= sum.span() / 2).last().unwrap_or(0);
            return median..=median;
        }
        let first_to_reach = |margin: f64| {
            let (wanted, mut so_far) =
                (self.chance.to_wide().times(&(1.0 + margin).into()), RunningSum::default());
            let rising = floats.iter();
            let mut entries =
                if self.is_upper { Either::Left(rising.rev()) } else { Either::Right(rising) };
            let reached = entries.find(|&(_, chance)| {
                so_far.add(chance);
                so_far.value() >= wanted
            });
            reached.expect("a tail is at most half of the row").0 / stride
        };
        let (near, far) = (first_to_reach(-DOUBT), first_to_reach(DOUBT));
        near.min(far)..=near.max(far)
    }
}
