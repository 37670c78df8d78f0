//! A quantile in whole numbers: by bisection with single counts, or by one pass over the row.

use std::ops::RangeInclusive;

use dicesum_core::{BigUint, Cost};
use dicesum_tuned::{Progress, Sum, all_ways, stream_cost, ways_between, ways_between_cost};
use num_integer::Integer;

use crate::estimate::with_margin;
use crate::parse::Share;

/// A forecast of what [`quantile`] takes.
pub(super) fn cost(sum: &Sum, candidates: RangeInclusive<u64>) -> Cost {
    let (bisection, pass) = costs(sum, &candidates);
    let limbs = 1.0 + sum.bits() / 64.0;
    let rolls = Cost::new(10e-9 * limbs.powf(1.5), 100.0 * limbs);
    with_margin(rolls + if bisection.seconds < pass.seconds { bisection } else { pass })
}

fn costs(sum: &Sum, candidates: &RangeInclusive<u64>) -> (Cost, Cost) {
    // A count costs most where it is furthest from both ends.
    let hardest = (sum.span() / 2).clamp(*candidates.start(), *candidates.end());
    let count = ways_between_cost(sum, 0..=hardest);
    let counts = ((candidates.end() - candidates.start() + 1) as f64).log2().ceil();
    (Cost::new(counts * count.seconds, count.bytes), stream_cost(sum))
}

/// The offset of the quantile, which is known to be one of the `candidates`.
pub(super) fn quantile(
    sum: &Sum,
    share: &Share,
    candidates: RangeInclusive<u64>,
    progress: &Progress,
) -> u64 {
    let wanted = (sum.rolls() * &share.above).div_ceil(&share.below);
    let (bisection, pass) = costs(sum, &candidates);
    let (mut low, mut high) = candidates.into_inner();
    if pass.seconds <= bisection.seconds {
        let mut so_far = BigUint::ZERO;
        let reached = all_ways(sum, progress).find(|(_, ways)| {
            so_far += ways;
            so_far >= wanted
        });
        return reached.expect("all the rolls are at least any share of them").0;
    }
    while low < high {
        let middle = low.midpoint(high);
        if ways_between(sum, 0..=middle, progress) < wanted {
            low = middle + 1
        } else {
            high = middle
        }
    }
    low
}
