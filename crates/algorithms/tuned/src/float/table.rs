//! Every total's probability, held in memory.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering};

use dicesum_core::precise::Precise;
use dicesum_core::{Cost, Number, Wide};

use super::fair::HalfRow;
use super::{Unresolved, all_lowest, edge, middle};
use crate::list::{self, List};
use crate::parts::{self, Entry};
use crate::{Progress, Sum};

/// The probability of every total of a [`Sum`], each within a relative 10⁻¹².
#[derive(Clone, Debug)]
pub struct FloatTable {
    layout: Layout,
    /// The layout's index `k` stands for the offset `k` × `stride`.
    stride: u64,
}

#[derive(Clone, Debug)]
enum Layout {
    Mirrored(HalfRow),
    Listed(List<Wide>),
    /// Another algorithm's row, with an entry for every offset, and only as accurate as that is.
    Given(Vec<f64>),
}

impl From<Vec<f64>> for FloatTable {
    fn from(row: Vec<f64>) -> Self {
        Self { layout: Layout::Given(row), stride: 1 }
    }
}

impl FloatTable {
    /// A forecast of what [`new`](Self::new) takes.
    pub fn cost(sum: &Sum) -> Cost {
        let (sum, _) = sum.without_stride();
        if sum.is_fair() {
            return HalfRow::cost(&sum);
        }
        let (whole, by_parts) = (whole_cost(&sum), parts_cost(&sum));
        if by_parts.seconds < whole.seconds {
            by_parts
        } else if is_second_resort(by_parts) {
            Cost::new(whole.seconds, whole.bytes.max(by_parts.bytes))
        } else {
            whole
        }
    }

    /// Computes the table. Nothing limits the time or memory: see [`cost`](Self::cost).
    ///
    /// # Errors
    ///
    /// If some entry's error cannot be bounded.
    pub fn new(sum: &Sum, progress: &Progress) -> Result<Self, Unresolved> {
        let (sum, stride) = sum.without_stride();
        if sum.is_fair() {
            return Ok(Self { layout: Layout::Mirrored(HalfRow::new(&sum, progress)?), stride });
        }
        let cost = parts_cost(&sum);
        let list = if cost.seconds < whole_cost(&sum).seconds {
            by_parts(&sum, progress)
        } else if is_second_resort(cost) {
            as_a_whole(&sum, progress).or_else(|_| by_parts(&sum, progress))
        } else {
            as_a_whole(&sum, progress)
        };
        Ok(Self { layout: Layout::Listed(list?), stride })
    }

    /// The probability of the total at `offset`, which is zero if it is impossible.
    pub fn get(&self, offset: u64) -> Wide {
        match &self.layout {
            Layout::Mirrored(row) if self.stride == 1 => row.get(offset),
            _ => self.between(offset..=offset),
        }
    }

    /// The probability of all the totals in a range of offsets together.
    pub fn between(&self, offsets: RangeInclusive<u64>) -> Wide {
        let (first, last) = (offsets.start().div_ceil(self.stride), offsets.end() / self.stride);
        let sum = match &self.layout {
            Layout::Mirrored(row) => row.between(first, last.min(row.last)),
            Layout::Listed(list) => list::within(list, first..=last)
                .fold(Precise::ZERO, |sum, &chance| sum + Precise::from_wide(chance)),
            Layout::Given(row) => (first..=last)
                .map_while(|k| row.get(k as usize))
                .fold(Precise::ZERO, |sum, &chance| sum + chance.into()),
        };
        // Rounding must not take a probability above 1.
        if sum.exponent() >= 0 { Wide::one() } else { sum.to_wide() }
    }

    /// The offset and probability of every possible total, ascending.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u64, Wide)> {
        let length = match &self.layout {
            Layout::Mirrored(row) => row.last + 1,
            Layout::Listed(list) => list.len() as u64,
            Layout::Given(row) => row.len() as u64,
        };
        let mut run = 0;
        let entry = move |index: u64| match &self.layout {
            Layout::Mirrored(row) => (index, row.get_near(index, &mut run)),
            Layout::Listed(list) => list[index as usize],
            Layout::Given(row) => (index, row[index as usize].into()),
        };
        (0..length).map(entry).map(|(k, chance)| (k * self.stride, chance))
    }
}

/// Whether listing is cheap enough to be the fallback if the transforms fail. They seldom fail, so
/// the forecast of time leaves the fallback out, which is why it must be quick.
fn is_second_resort(cost: Cost) -> bool {
    cost.seconds < 20.0 && cost.bytes < 2e9
}

fn whole_cost(sum: &Sum) -> Cost {
    let entries = sum.span() as f64;
    let transforms = entries * (170.0 + 25.0 * sum.dice().len() as f64) * 1e-9;
    edge::cost(sum, sum.span()) + Cost::new(transforms, 40.0 * entries)
}

/// Works in from both ends at once: by the recurrence as far as it holds, and then by transforms.
///
/// A row is most jagged near its ends, so a failure comes early. It stops the other side too.
fn as_a_whole(sum: &Sum, progress: &Progress) -> Result<List<Wide>, Unresolved> {
    let (length, has_failed) = (sum.span() + 1, AtomicBool::new(false));
    let half = |sum: &Sum, entries: u64, progress: &Progress| {
        let is_wanted = |done: u64| {
            progress.set(done, entries);
            !has_failed.load(Ordering::Relaxed)
        };
        let edge = edge::trusted_entries(sum, entries, is_wanted);
        let inner = middle::entries(sum, edge.len() as u64..entries, is_wanted);
        has_failed.fetch_or(inner.is_err(), Ordering::Relaxed);
        Ok(edge.into_iter().chain(inner?))
    };
    let (low, high) = rayon::join(
        || half(sum, length / 2, progress),
        || half(&sum.reflected(), length - length / 2, &Progress::default()),
    );
    let row = low?.chain(high?.rev());
    let mut list = Vec::with_capacity(length as usize);
    list.extend((0..).zip(row).filter(|&(_, chance)| chance != Wide::zero()));
    Ok(list)
}

fn parts_cost(sum: &Sum) -> Cost {
    let entry = Entry { bytes: 32.0, seconds_to_scale: 20e-9, seconds_to_multiply: 15e-9 };
    parts::cost(sum, entry, FloatTable::cost)
}

/// The row as a list: of one kind of die directly, and of several by convolving their parts.
fn by_parts(sum: &Sum, progress: &Progress) -> Result<List<Wide>, Unresolved> {
    let list = if let Some((die, count)) = sum.only_die() {
        list::of_one_kind(die, count, all_lowest(sum), sum.span())
    } else {
        parts::split(sum).iter().try_fold(vec![(0, Precise::ONE)], |so_far, part| {
            let precise = |(offset, chance)| (offset, Precise::from_wide(chance));
            let part = FloatTable::new(part, progress)?.iter().map(precise).collect();
            Ok(list::convolve(&so_far, &part, sum.span(), sum.totals(), progress))
        })?
    };
    Ok(list.into_iter().map(|(k, chance)| (k, chance.to_wide())).collect())
}
