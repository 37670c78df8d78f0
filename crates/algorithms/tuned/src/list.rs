//! Rows as lists of their possible totals, and the products of such rows.
//!
//! A list is a polynomial without its zero terms. Only positive terms are ever added, so nothing
//! cancels, and floats keep their digits whatever the row's shape.

use std::cmp::Reverse;
use std::collections::binary_heap::{BinaryHeap, PeekMut};
use std::ops::{Div, RangeInclusive};

use dicesum_core::Number;

use crate::{Die, Progress, Sum};

/// Offsets with their entries, ascending, and without the impossible ones.
pub type List<N> = Vec<(u64, N)>;

/// The list of `count` of one die, up to the offset `last`, given its `first` entry.
///
/// Call a die *raised* if it shows any face but its lowest. By the binomial theorem, the row is
/// the sum over r of the ways to choose r raised dice, times the row of r such dice.
pub fn of_one_kind<N>(die: &Die, count: u64, first: N, last: u64) -> List<N>
where
    N: Number + From<u64> + Div<Output = N>,
{
    let higher = die.faces().skip(1).take_while(|&(offset, _)| offset <= last);
    let higher = Vec::from_iter(higher.map(|(offset, weight)| (offset, N::from(weight))));
    let most = Sum::of([(die.clone(), count)]).totals().min(last as f64 + 1.0);
    let (lowest, unwatched) = (N::from(die.face(0).1), Progress::default());

    let (mut all, mut choices, mut row) = (vec![(0, first.clone())], first, vec![(0, N::one())]);
    if last >= count * die.span() {
        // The memory of a whole row is forecast, and growing by doubling could pass the forecast.
        all.reserve_exact(handfuls(die.face_count(), count).min(2.0 * most) as usize + 1);
    }
    for raised in 1..=most_raised(die, count, last) {
        choices = choices.times(&(count - raised + 1).into()) / lowest.times(&raised.into());
        row = convolve(&row, &higher, last, most, &unwatched);
        // Merging leaves at most `most` entries, and so room for the new ones.
        if (all.len() + row.len()) as f64 > 2.0 * most {
            merge_equal_totals(&mut all);
        }
        all.extend(row.iter().map(|(offset, ways)| (*offset, ways.times(&choices))));
    }
    merge_equal_totals(&mut all);
    all.shrink_to_fit();
    all
}

/// How many of `count` dice can be raised at once without the total passing `last`.
pub fn most_raised(die: &Die, count: u64, last: u64) -> u64 {
    count.min(last / die.face(1).0)
}

/// How many different handfuls `count` dice of so many `faces` can show, in any order.
pub fn handfuls(faces: u64, count: u64) -> f64 {
    let (fewer, more) = (count.min(faces - 1), count.max(faces - 1));
    // Each factor is at least 2, so after a thousand the count is past any limit and can stop.
    (1..=fewer.min(1000)).fold(1.0, |ways, i| ways * (more + i) as f64 / i as f64)
}

fn merge_equal_totals<N: Number>(list: &mut List<N>) {
    list.sort_unstable_by_key(|&(offset, _)| offset);
    list.dedup_by(|(offset, ways), (kept_offset, kept)| {
        let is_equal = offset == kept_offset;
        if is_equal {
            *kept += ways;
        }
        is_equal
    });
}

/// The list of two handfuls rolled together, up to the offset `last`. It is known to have at
/// `most` so many entries.
///
/// Each entry of the shorter list shifts a copy of the longer, and a heap merges the copies.
pub fn convolve<N: Number>(
    left: &List<N>,
    right: &List<N>,
    last: u64,
    most: f64,
    progress: &Progress,
) -> List<N> {
    let (short, long) = if left.len() <= right.len() { (left, right) } else { (right, left) };
    let cursor = |i: usize, j: usize| {
        let offset = short[i].0 + long.get(j)?.0;
        (offset <= last).then_some(Reverse((offset, i, j)))
    };
    let mut heap: BinaryHeap<_> = (0..short.len()).filter_map(|i| cursor(i, 0)).collect();
    // Growing by doubling could reserve twice the memory that was forecast.
    let mut merged =
        List::<N>::with_capacity(most.min(short.len() as f64 * long.len() as f64) as usize);
    while let Some(mut lowest) = heap.peek_mut() {
        let Reverse((offset, i, j)) = *lowest;
        match cursor(i, j + 1) {
            Some(next) => *lowest = next,
            None => drop(PeekMut::pop(lowest)),
        }
        let product = short[i].1.times(&long[j].1);
        match merged.last_mut() {
            Some((newest, sum)) if *newest == offset => *sum += &product,
            _ => merged.push((offset, product)),
        }
        if i == 0 {
            progress.set(j as u64, long.len() as u64);
        }
    }
    merged
}

/// The entries of those `offsets` that are possible.
pub fn within<N>(list: &List<N>, offsets: RangeInclusive<u64>) -> impl Iterator<Item = &N> {
    let from_first = &list[list.partition_point(|(at, _)| at < offsets.start())..];
    from_first.iter().take_while(move |(at, _)| at <= offsets.end()).map(|(_, entry)| entry)
}
