//! Rows as lists of possible totals, for dice with wide gaps between their faces.
//!
//! `10d{1,2,1000000}` spans ten million totals and can show 66 of them. A recurrence would visit
//! all ten million. Here each kind of die is solved alone, and the lists are convolved. Only
//! positive terms are added, so this is also safe in floats whatever the row's shape.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;
use std::ops::RangeInclusive;

use dicesum_core::{Cost, Number};

use crate::Progress;
use crate::die::Die;
use crate::sum::Sum;

/// Offsets with their entries, ascending, and without the impossible ones.
pub(crate) type List<N> = Vec<(u64, N)>;

/// The memory and time that one entry of a list costs, for one kind of number.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) bytes: f64,
    pub(crate) seconds_to_scale: f64,
    pub(crate) seconds_to_multiply: f64,
}

/// The fair dice together and each listed die alone, those with the fewest totals first. A sum
/// that is all one part gives nothing.
pub(crate) fn split(sum: &Sum) -> Vec<Sum> {
    let owned = sum.dice().map(|(die, count)| (die.clone(), count));
    let (fair, listed): (Vec<_>, Vec<_>) = owned.partition(|(die, _)| matches!(die, Die::Fair(_)));
    let mut parts: Vec<Sum> = listed.into_iter().map(|dice| Sum::of([dice])).collect();
    parts.extend((!fair.is_empty()).then(|| Sum::of(fair)));
    if parts.len() < 2 {
        return Vec::new();
    }
    parts.sort_by_cached_key(|part| part.totals() as u64);
    parts
}

impl Sum {
    /// An upper bound on the number of possible totals. It is exact for fair dice.
    pub fn totals(&self) -> f64 {
        // Totals cannot outnumber the steps in the span, or the combinations of faces.
        let steps = self.without_stride().0.span() as f64 + 1.0;
        match self.only_die() {
            Some((die, count)) => steps.min(handfuls(die, count)),
            None if self.is_fair() => steps,
            None => steps.min(split(self).iter().map(Self::totals).product()),
        }
    }
}

/// How many different handfuls `count` dice can show, ignoring the order of the dice.
pub(crate) fn handfuls(die: &Die, count: u64) -> f64 {
    let dividers = die.face_count() - 1;
    let (fewer, more) = (count.min(dividers), count.max(dividers));
    // Each factor is at least 2, so after a thousand the count is past any limit and can stop.
    (1..=fewer.min(1000)).fold(1.0, |ways, i| ways * (more + i) as f64 / i as f64)
}

/// The cost of solving `sum` as a list, given the cost of solving each of its parts.
pub(crate) fn cost(sum: &Sum, entry: Entry, solve: impl Fn(&Sum) -> Cost) -> Cost {
    const SECONDS_TO_SORT: f64 = 130e-9;
    if let Some((die, count)) = sum.only_die() {
        let each = SECONDS_TO_SORT + 2.0 * entry.seconds_to_scale + entry.seconds_to_multiply;
        return Cost::new(handfuls(die, count) * each, 3.0 * sum.totals() * entry.bytes);
    }
    let parts = split(sum);
    if parts.is_empty() {
        return Cost::new(f64::INFINITY, f64::INFINITY);
    }
    let most = sum.totals();
    let (mut cost, mut length) = (Cost::new(0.0, 3.0 * most * entry.bytes), 1.0_f64);
    for part in &parts {
        let products = length * part.totals();
        let in_heap = SECONDS_TO_SORT / 16.0 * (1.0 + length.min(part.totals()).log2());
        cost =
            cost + solve(part) + Cost::new(products * (in_heap + entry.seconds_to_multiply), 0.0);
        length = products.min(most);
    }
    cost
}

/// The ways for `count` of one die, each times `unit`, by the multinomial theorem: one term for
/// each handful.
pub(crate) fn enumerate<N: Number + From<u64>>(die: &Die, count: u64, unit: N) -> List<N> {
    let top_weight = N::from(die.face(die.face_count() - 1).1);
    let top_powers = successors(Some(N::one()), |power| Some(power.times(&top_weight)));
    let top_powers = top_powers.take(count as usize + 1).collect();
    // Equal totals are merged whenever this is full, which leaves at least half of it free.
    let room = handfuls(die, count).min(2.0 * Sum::of([(die.clone(), count)]).totals());
    let mut search = Handfuls { die, top_powers, found: Vec::with_capacity(room as usize + 2) };
    search.deal(0, count, 0, &unit);
    merge_equal_totals(&mut search.found);
    search.found.shrink_to_fit();
    search.found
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

struct Handfuls<'a, N> {
    die: &'a Die,
    /// The ways for 0, 1, 2… dice all to show the highest face.
    top_powers: Vec<N>,
    found: List<N>,
}

impl<N: Number + From<u64>> Handfuls<'_, N> {
    /// Assigns `left` dice to the faces from `first` up. The dice already assigned total `offset`,
    /// in `ways` ways.
    fn deal(&mut self, first: u64, left: u64, offset: u64, ways: &N) {
        if self.found.len() == self.found.capacity() {
            merge_equal_totals(&mut self.found);
        }
        let all_highest = ways.times(&self.top_powers[left as usize]);
        self.found.push((offset + left * self.die.span(), all_highest));
        if left == 0 {
            return;
        }
        for index in first..self.die.face_count() - 1 {
            let (face, weight) = self.die.face(index);
            let mut ways = ways.clone();
            for used in 1..=left {
                let choices = N::from(left - used + 1).times(&N::from(weight));
                ways = ways.times(&choices).over_whole(used as usize);
                self.deal(index + 1, left - used, offset + used * face, &ways);
            }
        }
    }
}

/// The list of two handfuls rolled together, which has at `most` so many entries.
///
/// Each entry of the shorter list shifts a copy of the longer, and a heap merges the copies.
pub(crate) fn convolve<N: Number>(
    left: List<N>,
    right: List<N>,
    most: f64,
    progress: &Progress,
) -> List<N> {
    let (short, long) = if left.len() <= right.len() { (left, right) } else { (right, left) };
    let cursor = |i: usize, j: usize| Some(Reverse((short[i].0 + long.get(j)?.0, i, j)));
    let mut heap: BinaryHeap<_> = (0..short.len()).filter_map(|i| cursor(i, 0)).collect();
    // Growing by doubling could reserve twice the memory that was forecast.
    let mut merged =
        List::<N>::with_capacity(most.min(short.len() as f64 * long.len() as f64) as usize);
    while let Some(Reverse((offset, i, j))) = heap.pop() {
        heap.extend(cursor(i, j + 1));
        let product = short[i].1.times(&long[j].1);
        match merged.last_mut() {
            Some((last, sum)) if *last == offset => *sum += &product,
            _ => merged.push((offset, product)),
        }
        if i == 0 {
            progress.set(j as u64, long.len() as u64);
        }
    }
    merged
}

/// The entries of those `offsets` that are possible.
pub(crate) fn within<N>(list: &List<N>, offsets: RangeInclusive<u64>) -> impl Iterator<Item = &N> {
    let from_first = &list[list.partition_point(|(at, _)| at < offsets.start())..];
    from_first.iter().take_while(move |(at, _)| at <= offsets.end()).map(|(_, entry)| entry)
}
