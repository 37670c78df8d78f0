//! The ways for one total or one range, without the rest of the row.

use std::ops::{Range, RangeInclusive};

use dicesum_core::{BigUint, Cost};

use super::series::Series;
use super::table::is_better_listed;
use super::{Entries, ExactTable, from_words, wide, words};
use crate::die::Die;
use crate::{Progress, Split, Sum};

/// A way to count a range.
enum Method {
    /// Inclusion and exclusion, for so many fair dice of so many faces.
    Series(u64, u64),
    /// List the few totals that are possible.
    Listed,
    /// Take out the wide dice.
    Apart(Split),
    /// Run the recurrence from the lowest total to the end of the range.
    FromBelow,
    /// The same from the highest total, with the dice turned over.
    FromAbove,
    /// Run it from both ends, and take what is outside the range from all the rolls.
    Outside,
}

/// A forecast of what [`ways_between`] takes.
pub fn ways_between_cost(sum: &Sum, offsets: RangeInclusive<u64>) -> Cost {
    let (sum, stride) = sum.without_stride();
    indices(&sum, stride, &offsets)
        .map_or(Cost::default(), |(first, last)| plan(&sum, first, last).0)
}

/// The ways for all the totals in a range of offsets together.
pub fn ways_between(sum: &Sum, offsets: RangeInclusive<u64>, progress: &Progress) -> BigUint {
    let (sum, stride) = sum.without_stride();
    let Some((first, last)) = indices(&sum, stride, &offsets) else { return BigUint::ZERO };
    let from_below = |range| by_recurrence(&sum, range, progress);
    let from_above = |range| by_recurrence(&sum.reflected(), range, progress) * sum.common_factor();
    match plan(&sum, first, last).1 {
        Method::Series(count, faces) => {
            fair_ways_between(count, faces, first, last, progress) * sum.common_factor()
        }
        Method::Listed => ExactTable::new(&sum, progress).between(first..=last),
        Method::Apart(split) => {
            wide::ways_between(&split, first, last, progress) * sum.common_factor()
        }
        Method::FromBelow => from_below(first..last + 1),
        Method::FromAbove => from_above(sum.span() - last..sum.span() - first + 1),
        Method::Outside => sum.rolls() - from_below(0..first) - from_above(0..sum.span() - last),
    }
}

/// The quickest method, and its cost.
fn plan(sum: &Sum, first: u64, last: u64) -> (Cost, Method) {
    let long_numbers = 40.0 * (sum.bits() / 64.0).powf(1.5);
    if let Some((&Die::Fair(faces), count)) = sum.only_die() {
        let series = Series::new(count, faces, last.min(sum.span() / 2), count);
        let factors =
            series.terms() as f64 * (faces.min(count) + 1) as f64 + faces.min(count) as f64;
        let nanoseconds = 20.0 * factors * (factors + 2.0).log2() + long_numbers;
        let seconds = nanoseconds * if first == last { 1e-9 } else { 2e-9 };
        return (Cost::new(seconds, 90.0 * sum.bits()), Method::Series(count, faces));
    }
    let (reflected, span) = (sum.reflected(), sum.span());
    let outside = Entries::cost(sum, first) + Entries::cost(&reflected, span - last);
    let methods = [
        Some((Entries::cost(sum, last), Method::FromBelow)),
        Some((Entries::cost(&reflected, span - first), Method::FromAbove)),
        Some((outside + Cost::new(long_numbers * 1e-9, 0.0), Method::Outside)),
        is_better_listed(sum).then(|| (ExactTable::cost(sum), Method::Listed)),
        wide::split(sum).map(|split| (wide::cost(&split), Method::Apart(split))),
    ];
    let quickest = methods.into_iter().flatten().min_by(|a, b| a.0.seconds.total_cmp(&b.0.seconds));
    quickest.expect("the recurrence takes any dice")
}

fn by_recurrence(sum: &Sum, range: Range<u64>, progress: &Progress) -> BigUint {
    let mut entries = Entries::new(sum, range.end.saturating_sub(1));
    let mut ways = vec![0; words(sum) as usize + 1];
    for k in 0..range.end {
        let entry = entries.advance();
        if k >= range.start {
            add(&mut ways, entry);
        }
        progress.set(k + 1, range.end);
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

/// [`Method::Series`]. The series is short near the low end, so a range that passes the middle is
/// counted as all the rolls less its two tails.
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
