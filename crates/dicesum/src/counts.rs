//! The exact ways for a few ranges of totals, without keeping a table.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dicesum_core::{BigUint, Cost};
use dicesum_tuned::{Progress, Sum, all_ways, stream_cost, ways_between, ways_between_cost};

use crate::pool::Offsets;

/// A forecast of what [`ways`] takes.
pub(crate) fn cost(sum: &Sum, ranges: &[Offsets]) -> Cost {
    plan(sum, ranges).0
}

/// The ways for each range.
pub(crate) fn ways(sum: &Sum, ranges: &[Offsets], progress: &Progress) -> Vec<BigUint> {
    let (_, in_one_pass) = plan(sum, ranges);
    let below = in_one_pass.then(|| ways_below_each_end(sum, ranges, progress));
    let count = |range: RangeInclusive<u64>| match &below {
        Some(below) => &below[&(range.end() + 1)] - &below[range.start()],
        None => ways_between(sum, range, progress),
    };
    ranges.iter().map(|range| range.clone().map(count).unwrap_or_default()).collect()
}

/// The cost, and whether one pass over the row beats counting each range on its own.
fn plan(sum: &Sum, ranges: &[Offsets]) -> (Cost, bool) {
    let costs = ranges.iter().flatten().map(|range| ways_between_cost(sum, range.clone()));
    let apart = costs.fold(Cost::default(), |all, one| {
        Cost::new(all.seconds + one.seconds, all.bytes.max(one.bytes))
    });
    let together = stream_cost(sum);
    if ranges.len() > 1 && together.seconds < apart.seconds {
        (together, true)
    } else {
        (apart, false)
    }
}

/// The ways for all the offsets below each place where a range starts or has just ended.
fn ways_below_each_end(
    sum: &Sum,
    ranges: &[Offsets],
    progress: &Progress,
) -> BTreeMap<u64, BigUint> {
    let ends = ranges.iter().flatten().flat_map(|range| [*range.start(), range.end() + 1]);
    let mut below: BTreeMap<u64, BigUint> = ends.map(|end| (end, BigUint::ZERO)).collect();
    let (mut row, mut so_far) = (all_ways(sum, progress).peekable(), BigUint::ZERO);
    for (end, slot) in &mut below {
        while let Some((_, ways)) = row.next_if(|(offset, _)| offset < end) {
            so_far += ways;
        }
        slot.clone_from(&so_far);
    }
    below
}
