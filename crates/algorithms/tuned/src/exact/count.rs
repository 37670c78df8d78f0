//! The ways for one total or one range, without the rest of the row.

use std::ops::RangeInclusive;

use dicesum_core::{BigUint, Cost};

use super::series::Series;
use super::table::is_better_listed;
use super::{Entries, ExactTable, from_words, words};
use crate::die::Die;
use crate::{Progress, Sum};

/// A forecast of what [`ways_between`] takes.
pub fn ways_between_cost(sum: &Sum, offsets: RangeInclusive<u64>) -> Cost {
    if is_better_listed(sum) {
        return ExactTable::cost(sum);
    }
    let (sum, stride) = sum.without_stride();
    let Some((first, last)) = indices(&sum, stride, &offsets) else { return Cost::default() };
    let Some((&Die::Fair(faces), count)) = sum.only_die() else { return Entries::cost(&sum, last) };

    let series = Series::new(count, faces, last.min(sum.span() / 2), count);
    let factors = series.terms() as f64 * (faces.min(count) + 1) as f64 + faces.min(count) as f64;
    let long_numbers = 40.0 * (sum.bits() / 64.0).powf(1.5);
    let nanoseconds = 20.0 * factors * (factors + 2.0).log2() + long_numbers;
    Cost::new(nanoseconds * if first == last { 1e-9 } else { 2e-9 }, 90.0 * sum.bits())
}

/// The ways for all the totals in a range of offsets together.
pub fn ways_between(sum: &Sum, offsets: RangeInclusive<u64>, progress: &Progress) -> BigUint {
    if is_better_listed(sum) {
        let table = ExactTable::new(sum, progress);
        return table.iter().filter(|(at, _)| offsets.contains(at)).map(|(_, ways)| ways).sum();
    }
    let (sum, stride) = sum.without_stride();
    let Some((first, last)) = indices(&sum, stride, &offsets) else { return BigUint::ZERO };
    if let Some((&Die::Fair(faces), count)) = sum.only_die() {
        return fair_ways_between(count, faces, first, last, progress) * sum.product(|_| 1);
    }
    let mut entries = Entries::new(&sum, last);
    let mut ways = vec![0; words(&sum) as usize + 1];
    for k in 0..=last {
        let entry = entries.advance();
        if k >= first {
            add(&mut ways, entry);
        }
        progress.set(k, last);
    }
    from_words(&ways)
}

/// Adds to a `sum` that has room for it. Making a `BigUint` of each entry would take longer than
/// the recurrence does.
fn add(sum: &mut [u64], entry: &[u64]) {
    let (low, high) = sum.split_at_mut(entry.len());
    let mut carry = 0;
    let mut add_word = |word: &mut u64, added: u64| {
        let both = u128::from(*word) + u128::from(added) + carry;
        (*word, carry) = (both as u64, both >> 64);
    };
    low.iter_mut().zip(entry).for_each(|(word, &added)| add_word(word, added));
    high.iter_mut().for_each(|word| add_word(word, 0));
}

/// The first and last entries in the range, mirrored to the nearer end if the row is symmetric.
fn indices(sum: &Sum, stride: u64, offsets: &RangeInclusive<u64>) -> Option<(u64, u64)> {
    let (first, last) =
        (offsets.start().div_ceil(stride), (offsets.end() / stride).min(sum.span()));
    if first > last {
        None
    } else if sum.is_symmetric() && sum.span() - first < last {
        Some((sum.span() - last, sum.span() - first))
    } else {
        Some((first, last))
    }
}

fn fair_ways_between(
    count: u64,
    faces: u64,
    first: u64,
    last: u64,
    progress: &Progress,
) -> BigUint {
    if first == last {
        return Series::new(count, faces, first, count - 1).sum(progress);
    }
    let span = count * (faces - 1);
    let below = |end: u64| match end {
        0 => BigUint::ZERO,
        _ => Series::new(count, faces, end - 1, count).sum(progress),
    };
    if last <= span / 2 {
        return below(last + 1) - below(first);
    }
    num_traits::Pow::pow(BigUint::from(faces), count) - below(first) - below(span - last)
}
