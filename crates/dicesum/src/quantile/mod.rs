//! The lowest total that a given share of all rolls do not exceed.
//!
//! Floats narrow it down, nearly always to one total. If the share is too close to a running sum
//! for them to tell, symmetry or exact numbers settle it.

mod exact;
mod search;

use std::ops::RangeInclusive;

use dicesum_core::{BigUint, Number, Wide};
use dicesum_saddle::engine::Engine;
use dicesum_tuned::Sum;
use either::Either;

use crate::error::Error;
use crate::estimate::Question;
use crate::floats::{DOUBT, Floats, RunningSum};
use crate::limits::UNNOTICED_SECONDS;
use crate::pool::Pool;
use crate::probability::quotient;
use crate::registry::Numbers;
use crate::share::Share;
use crate::solver::Solver;
use crate::statistic::Statistic;
use search::Search;

/// The lowest total that a share of all rolls do not exceed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quantile {
    /// The total.
    pub total: i64,
    /// Whether the total is certain. False only when floats cannot settle a near tie and exact
    /// numbers are past the limits. That counts as a tie, and the true total may be higher.
    pub is_certain: bool,
}

impl Quantile {
    /// A sentence on what may be wrong with it, unless it is certain.
    pub fn caveat(&self) -> Option<&'static str> {
        (!self.is_certain).then_some(
            "the quantile is too close to call in floats, and is shown as a tie: the true total \
             may be higher",
        )
    }
}

/// The smaller of a share and 1 − share. Floats sum that tail, because it has the smaller error.
struct Tail {
    chance: Wide,
    is_upper: bool,
}

impl Solver {
    /// The lowest total that `share` of all rolls do not exceed. 0 gives the lowest possible total,
    /// and 1 the highest. Like a [`summary`](Self::summary), it is found in the quickest way.
    ///
    /// ```
    /// let quantile = dicesum::Solver::new().quantile(&"3d6".parse()?, &"95%".parse()?)?;
    /// assert_eq!((quantile.total, quantile.is_certain), (15, true));
    /// # Ok::<(), dicesum::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it is past the limits.
    pub fn quantile(&self, pool: &Pool, share: &Share) -> Result<Quantile, Error> {
        // From here on, offsets are in units of `stride`, the common step between totals.
        let (sum, stride) = pool.sum().without_stride();
        let found =
            |offset, is_certain| Quantile { total: pool.total(offset * stride), is_certain };
        let (mut low, mut high) = by_symmetry(&sum, share).into_inner();
        let mut is_narrowed = false;
        if low < high
            && exact::cost(&sum, low..=high).seconds > UNNOTICED_SECONDS
            && let Some(narrowed) = self.by_floats(pool, &sum, stride, &Tail::of(share))?
        {
            (low, high) = (low.max(*narrowed.start()), high.min(*narrowed.end()));
            is_narrowed = true;
        }
        if low >= high {
            return Ok(found(high, true));
        }
        let cost = exact::cost(&sum, low..=high);
        if self.settings.allows(cost) {
            self.meter.add_estimate(cost);
        } else if is_narrowed {
            return Ok(found(low, false));
        } else {
            self.quickest().numbers(Numbers::Exact).accept(pool, Question::Summary)?;
        }
        Ok(found(exact::quantile(&sum, share, low..=high, &self.meter), true))
    }

    /// The range of offsets that floats narrow the answer down to, or `None` if exact numbers
    /// should be used instead.
    fn by_floats(
        &self,
        pool: &Pool,
        sum: &Sum,
        stride: u64,
        tail: &Tail,
    ) -> Result<Option<RangeInclusive<u64>>, Error> {
        let quickest = self.quickest();
        let table = quickest.settings.estimate(pool, Question::Summary, Numbers::Float).cost;
        let exact = exact::cost(sum, 0..=sum.span());
        let seconds = self.settings.saddle_seconds(&[table, exact]);
        if let Some(narrowed) = tail.by_saddle_point(pool, sum, stride, seconds) {
            return Ok(Some(narrowed));
        }
        let allows = |cost| self.settings.allows(cost);
        if allows(exact) && (exact.seconds < table.seconds || !allows(table)) {
            return Ok(None);
        }
        let floats = quickest.floats(pool, Question::Summary)?;
        Ok(floats.map(|floats| tail.by_table(&floats, stride)))
    }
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
    } else if sum.fair_modes().is_some() {
        // By symmetry half of all rolls are at or below the middle, and fair dice can roll it.
        middle..=middle
    } else {
        0..=middle
    }
}

impl Tail {
    fn of(share: &Share) -> Self {
        let rest = &share.below - &share.above;
        let chance = quotient((&rest).min(&share.above), &share.below);
        Self { chance, is_upper: rest < share.above }
    }

    fn by_saddle_point(
        &self,
        pool: &Pool,
        sum: &Sum,
        stride: u64,
        seconds: f64,
    ) -> Option<RangeInclusive<u64>> {
        let (mean, variance) = Statistic::moments(pool);
        let end = if self.is_upper { pool.highest() } else { pool.lowest() };
        let mean = (mean.to_f64() - end as f64).abs() / stride as f64;
        let deviation = variance.to_f64().sqrt() / stride as f64;

        let (mut engine, span) = (Engine::new(sum, seconds), sum.span());
        let from_the_end =
            |steps| engine.between(if self.is_upper { span - steps..=span } else { 0..=steps });
        let mut search = Search::new(from_the_end, self.chance, span, mean, deviation);
        let (near, far) = (search.first_to_reach(-DOUBT)?, search.first_to_reach(DOUBT)?);
        Some(if self.is_upper { span - far..=span - near } else { near..=far })
    }

    fn by_table(&self, floats: &Floats, stride: u64) -> RangeInclusive<u64> {
        let first_to_reach = |margin: f64| {
            let (wanted, mut so_far) =
                (self.chance.times(&(1.0 + margin).into()), RunningSum::default());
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
