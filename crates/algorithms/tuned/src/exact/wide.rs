//! The ways for a range of totals when a few dice are very wide, from the row of the others.

use dicesum_core::{BigUint, Cost};
use num_bigint::BigInt;

use super::{all_ways, stream_cost, words};
use crate::{Progress, Split, Sum};

/// The way to split `sum`, if it has wide dice. Past these sizes, other methods are quicker.
pub(super) fn split(sum: &Sum) -> Option<Split> {
    Split::new(sum, 20_000.0, 200)
}

pub(super) fn cost(split: &Split) -> Cost {
    let (terms, order) = (split.most_terms(), split.fair_dice() as f64 + 1.0);
    let dice: f64 = split.wide.dice().map(|(_, count)| count as f64).sum();
    let words = words(&split.rest) + words(&split.wide);
    let products = terms * (dice + 4.0 * order) + split.rest.totals() * order * order;
    let nanoseconds = products * (120.0 + 3.0 * words) + terms * words * words;
    stream_cost(&split.rest) + Cost::new(nanoseconds * 1e-9, 3.0 * terms * (60.0 + 8.0 * words))
}

/// The ways up to `last`, less the ways below `first`.
pub(super) fn ways_between(split: &Split, first: u64, last: u64, progress: &Progress) -> BigUint {
    let mut asked = Vec::new();
    for (power, coefficient) in split.numerator() {
        asked.extend(first.checked_sub(power + 1).map(|offset| (offset, -&coefficient)));
        asked.extend(last.checked_sub(power).map(|offset| (offset, coefficient)));
    }
    asked.sort_unstable_by_key(|&(offset, _)| offset);
    let mut asked = asked.into_iter().peekable();

    // The running sum of the row, the running sum of that, and so on, as far as the offset `at`.
    let (mut sums, mut at) = (vec![BigInt::ZERO; split.fair_dice() + 1], 0);
    let mut total = BigInt::ZERO;
    for (offset, ways) in all_ways(&split.rest, progress).take_while(|&(offset, _)| offset <= last)
    {
        while let Some((place, coefficient)) = asked.next_if(|&(place, _)| place < offset) {
            total += coefficient * carried(&sums, place - at);
        }
        let ways = BigInt::from(ways);
        for order in (0..sums.len()).rev() {
            sums[order] = carried(&sums[..=order], offset - at) + &ways;
        }
        at = offset;
    }
    asked.for_each(|(place, coefficient)| total += coefficient * carried(&sums, place - at));
    total.try_into().expect("a number of ways is not negative")
}

/// What the last of the running `sums` becomes, `steps` places on, if the row is zero there.
fn carried(sums: &[BigInt], steps: u64) -> BigInt {
    let mut weight = BigInt::from(1);
    let term = |(sum, lower): (&BigInt, u64)| {
        let term = sum * &weight;
        weight = &weight * (steps + lower) / (lower + 1);
        term
    };
    sums.iter().rev().zip(0..).map(term).sum()
}
