//! A pool in a few numbers.

use std::convert::Infallible;
use std::ops::RangeInclusive;

use dicesum_core::{BigUint, Number, Wide};

use crate::floats::{DOUBT, Floats, RunningSum};
use crate::meter::Meter;
use crate::pool::Pool;
use crate::statistic::Statistic;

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
    /// Whether the median and the most likely totals are certain. It is false only when floats
    /// cannot settle a near tie and exact numbers are past the limits. It then counts as a tie.
    pub is_certain: bool,
}

impl Summary {
    fn new(pool: &Pool, median: u64, modes: Runs, is_certain: bool) -> Self {
        let (mean, variance) = Statistic::moments(pool);
        let totals = |(first, last)| pool.total(first)..=pool.total(last);
        Self {
            mean,
            standard_deviation: variance.square_root(),
            variance,
            median: pool.total(median),
            most_likely: modes.0.into_iter().map(totals).collect(),
            is_certain,
        }
    }

    /// The summary by formula, if every die is fair.
    pub(crate) fn of_fair(pool: &Pool) -> Option<Self> {
        let modes = pool.sum().fair_modes()?;
        let (first, count) = (modes.clone().next()?, modes.len() as u64);
        let stride = modes.clone().nth(1).map_or(1, |second| second - first);
        // Build the run directly: one huge die has too many most likely totals to visit.
        let runs =
            if stride == 1 { Runs(vec![(first, first + count - 1)]) } else { modes.collect() };
        Some(Self::new(pool, first + (count - 1) / 2 * stride, runs, true))
    }

    pub(crate) fn of_exact(pool: &Pool, meter: &Meter) -> Self {
        let half = (pool.sum().rolls() + 1_u8) >> 1_u8;
        let (mut so_far, mut median) = (BigUint::ZERO, 0);
        let (mut most, mut modes) = (BigUint::ZERO, Runs::default());
        let Ok(()) = dicesum_tuned::each_ways(pool.sum(), |offset, ways| {
            meter.set_row(offset, pool.sum().span());
            if so_far < half {
                median = offset;
                so_far += &ways;
            }
            if ways > most {
                (most, modes) = (ways, Runs(vec![(offset, offset)]));
            } else if ways == most {
                modes.push(offset);
            }
            Ok::<(), Infallible>(())
        });
        Self::new(pool, median, modes, true)
    }

    pub(crate) fn of_floats(pool: &Pool, floats: &Floats) -> Self {
        let (span, is_symmetric) = (pool.sum().span(), pool.sum().is_symmetric());
        let (median, median_is_certain) = if is_symmetric {
            let lower_half = floats.iter().take_while(|&(offset, _)| offset <= span / 2);
            (lower_half.last().map_or(0, |(offset, _)| offset), true)
        } else {
            let mut so_far = RunningSum::default();
            let mut at_most = floats.iter().map(|(offset, chance)| {
                so_far.add(chance);
                (offset, so_far.value().to_f64())
            });
            let (offset, share) =
                at_most.find(|&(_, share)| share > 0.5 - DOUBT).unwrap_or((span, 1.0));
            (offset, share > 0.5 + DOUBT)
        };

        let most = floats.iter().fold(0.0, |most: f64, (_, chance)| most.max(chance.to_f64()));
        let threshold = Wide::from(most).times(&Wide::from(1.0 - DOUBT));
        let mut rivals = 0;
        let near_the_top = floats.iter().filter(|&(_, chance)| chance >= threshold);
        // A total and its mirror image are known to tie.
        let modes = near_the_top
            .map(|(offset, _)| offset)
            .inspect(|&offset| rivals += u64::from(!is_symmetric || offset <= span / 2))
            .collect();
        Self::new(pool, median, modes, median_is_certain && rivals == 1)
    }
}

/// Ascending offsets, as the first and last of each run of consecutive ones.
#[derive(Default)]
struct Runs(Vec<(u64, u64)>);

impl Runs {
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
