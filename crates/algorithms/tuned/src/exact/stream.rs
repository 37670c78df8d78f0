//! Every total's ways, one after another, without keeping them.
//!
//! The exact recurrence holds past the middle of the row, so a stream needs no mirror, and keeps
//! only the few entries that its terms look back to.

use std::sync::mpsc;

use dicesum_core::{BigUint, Cost};

use super::decimal::{self, Decimal};
use super::limbs::{Limbs, Radix};
use super::table::{is_better_listed, list};
use super::{Entries, ExactTable, from_words, words};
use crate::recurrence::{Recurrence, Run};
use crate::{Progress, Sum};

/// Limbs pass between threads in batches of this many, which fit in a core's own cache.
const BATCH_LIMBS: usize = 1 << 14;

/// A forecast of what [`all_ways`] or [`each_decimal`] takes, apart from the visits.
pub fn stream_cost(sum: &Sum) -> Cost {
    let listed = is_better_listed(sum);
    let (dense, _) = sum.without_stride();
    let in_decimal = !listed && Decimal::can_run(&Recurrence::new(&dense, dense.span()));
    let per_entry = if in_decimal { 2.0 * words(sum) } else { 30.0 * words(sum).powf(1.5) };
    let entries = if listed { ExactTable::cost(sum) } else { Entries::cost(&dense, dense.span()) };
    entries + Cost::new(sum.totals() * per_entry * 1e-9, 0.0)
}

/// The offset and ways of every possible total, ascending.
pub fn all_ways<'a>(
    sum: &Sum,
    progress: &'a Progress,
) -> Box<dyn Iterator<Item = (u64, BigUint)> + 'a> {
    if is_better_listed(sum) {
        return Box::new(list(sum, progress).into_iter());
    }
    let (sum, stride) = sum.without_stride();
    let mut entries = Entries::new(&sum, sum.span());
    Box::new((0..=sum.span()).filter_map(move |k| {
        progress.set(k, sum.span());
        let words = entries.advance();
        (!words.is_empty()).then(|| (k * stride, from_words(words)))
    }))
}

/// Calls `visit` with each of [`all_ways`] in ASCII digits, many times faster than converting them.
///
/// If the current rayon pool has more than one thread, a second thread runs the recurrence while
/// this one writes out digits.
///
/// # Errors
///
/// It stops at the first error from `visit`, and returns it.
pub fn each_decimal<E>(
    sum: &Sum,
    mut visit: impl FnMut(u64, &[u8]) -> Result<(), E>,
) -> Result<(), E> {
    let (dense, stride) = sum.without_stride();
    let run = if is_better_listed(sum) { None } else { Limbs::start(&dense, dense.span()) };
    let Some(run) = run else {
        return all_ways(sum, &Progress::default())
            .try_for_each(|(offset, ways)| visit(offset, ways.to_string().as_bytes()));
    };
    let mut batches = batches(run, dense.span());
    let mut buffer = Vec::new();
    let print = |batch: Batch| {
        let mut rest = &batch.limbs[..];
        batch.entries.into_iter().try_for_each(|(k, length)| {
            let limbs = rest.split_off(..length).expect("the batch holds every entry's limbs");
            visit(k * stride, decimal::digits(limbs, &mut buffer))
        })
    };

    let is_long = sum.totals() * words(sum) > 8.0 * BATCH_LIMBS as f64;
    if !is_long || rayon::current_num_threads() == 1 {
        return batches.try_for_each(print);
    }
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(8);
        // After an error the receiver is dropped, so the next send fails and the thread ends.
        scope.spawn(move || batches.try_for_each(|batch| sender.send(batch)));
        receiver.into_iter().try_for_each(print)
    })
}

/// Consecutive entries that are not zero.
struct Batch {
    limbs: Vec<i64>,
    /// Each entry's index in the row, and its number of limbs.
    entries: Vec<(u64, usize)>,
}

fn batches(mut run: Run<Limbs<Decimal>>, last: u64) -> impl Iterator<Item = Batch> {
    let mut indices = 0..=last;
    std::iter::from_fn(move || {
        let mut batch = Batch { limbs: Vec::with_capacity(2 * BATCH_LIMBS), entries: Vec::new() };
        for k in indices.by_ref() {
            let slot = run.advance();
            let limbs = run.store.get(slot);
            if !limbs.is_empty() {
                batch.limbs.extend_from_slice(limbs);
                batch.entries.push((k, limbs.len()));
            }
            if batch.limbs.len() >= BATCH_LIMBS {
                break;
            }
        }
        (!batch.entries.is_empty()).then_some(batch)
    })
}
