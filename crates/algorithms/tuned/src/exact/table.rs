//! Every total's ways, held in memory.

use std::ops::RangeInclusive;

use dicesum_core::{BigUint, Cost};

use super::blocks::Blocks;
use super::{Entries, first_entry, from_words, words};
use crate::list::{self, List};
use crate::parts::{self, Entry};
use crate::{Progress, Sum};

/// The exact ways for every total of a [`Sum`].
#[derive(Clone, Debug)]
pub struct ExactTable(Layout);

#[derive(Clone, Debug)]
enum Layout {
    Packed(Packed),
    Listed(List<BigUint>),
    /// Another algorithm's row, with an entry for every offset.
    Given(Vec<BigUint>),
}

impl From<Vec<BigUint>> for ExactTable {
    fn from(row: Vec<BigUint>) -> Self {
        Self(Layout::Given(row))
    }
}

/// An entry for every `stride`-th offset. Of a symmetric row, only the left half.
#[derive(Clone, Debug)]
struct Packed {
    kept: Blocks,
    stride: u64,
    /// The index of the whole row's last entry.
    last: u64,
}

impl ExactTable {
    /// A forecast of what [`new`](Self::new) takes.
    pub fn cost(sum: &Sum) -> Cost {
        let (packed, listed) = (Packed::cost(sum), listed_cost(sum));
        if listed.seconds < packed.seconds { listed } else { packed }
    }

    /// Computes the table. Nothing limits the time or memory: see [`cost`](Self::cost).
    pub fn new(sum: &Sum, progress: &Progress) -> Self {
        Self(if is_better_listed(sum) {
            Layout::Listed(list(sum, progress))
        } else {
            Layout::Packed(Packed::new(sum, progress))
        })
    }

    /// The ways for the total at `offset`, which are zero if it is impossible.
    pub fn ways(&self, offset: u64) -> BigUint {
        self.between(offset..=offset)
    }

    /// The ways for all the totals in a range of offsets together.
    pub fn between(&self, offsets: RangeInclusive<u64>) -> BigUint {
        match &self.0 {
            Layout::Packed(row) => {
                let last = row.last.min(offsets.end() / row.stride);
                (offsets.start().div_ceil(row.stride)..=last).map(|k| row.get(k)).sum()
            }
            Layout::Listed(list) => list::within(list, offsets).sum(),
            Layout::Given(row) => offsets.map_while(|offset| row.get(offset as usize)).sum(),
        }
    }

    /// The offset and ways of every possible total, ascending.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u64, BigUint)> {
        let length = match &self.0 {
            Layout::Packed(packed) => packed.last + 1,
            Layout::Listed(list) => list.len() as u64,
            Layout::Given(row) => row.len() as u64,
        };
        let entry = |index: u64| match &self.0 {
            Layout::Packed(packed) => (index * packed.stride, packed.get(index)),
            Layout::Listed(list) => list[index as usize].clone(),
            Layout::Given(row) => (index, row[index as usize].clone()),
        };
        (0..length).map(entry).filter(|(_, ways)| *ways != BigUint::ZERO)
    }
}

impl Packed {
    /// The index of the last entry that must be computed.
    fn last_kept(sum: &Sum) -> u64 {
        if sum.is_symmetric() { sum.span() / 2 } else { sum.span() }
    }

    fn cost(sum: &Sum) -> Cost {
        let (sum, _) = sum.without_stride();
        let last = Self::last_kept(&sum);
        let bytes = (last + 1) as f64 * 8.0 * (words(&sum) + 1.0);
        Entries::cost(&sum, last) + Cost::new(bytes * 0.4e-9, bytes)
    }

    fn new(sum: &Sum, progress: &Progress) -> Self {
        let (sum, stride) = sum.without_stride();
        let count = Self::last_kept(&sum) + 1;
        let mut entries = Entries::new(&sum, count - 1);
        let kept = Blocks::fill(count as usize, words(&sum) as usize, |push| {
            for k in 1..=count {
                push(entries.advance());
                progress.set(k, count);
            }
        });
        Self { kept, stride, last: sum.span() }
    }

    /// The entry at index `k` of the whole row.
    fn get(&self, k: u64) -> BigUint {
        let index = if k < self.kept.len() as u64 { k } else { self.last - k };
        from_words(self.kept.get(index as usize))
    }
}

/// Whether `sum` has so few possible totals that listing them beats running the recurrence.
pub(super) fn is_better_listed(sum: &Sum) -> bool {
    !sum.is_fair() && listed_cost(sum).seconds < Packed::cost(sum).seconds
}

fn listed_cost(sum: &Sum) -> Cost {
    if sum.is_fair() {
        return Cost::new(f64::INFINITY, f64::INFINITY);
    }
    let words = words(sum);
    let entry = Entry {
        bytes: 48.0 + 8.0 * words,
        seconds_to_scale: (20.0 + 2.0 * words) * 1e-9,
        seconds_to_multiply: (40.0 + words + (0.2 * words).min(2.0 * words.sqrt()) * words) * 1e-9,
    };
    parts::cost(sum, entry, ExactTable::cost)
}

/// The row as a list: of one kind of die directly, and of several by convolving their parts.
pub(super) fn list(sum: &Sum, progress: &Progress) -> List<BigUint> {
    if let Some((die, count)) = sum.only_die() {
        return list::of_one_kind(die, count, first_entry(sum), sum.span());
    }
    parts::split(sum).iter().fold(vec![(0, sum.common_factor())], |so_far, part| {
        let part = ExactTable::new(part, progress).iter().collect();
        list::convolve(&so_far, &part, sum.span(), sum.totals(), progress)
    })
}
