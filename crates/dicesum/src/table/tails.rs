//! The at-least and at-most columns in floats.
//!
//! One minus a sum near 1 has no right digits, so each tail is summed from its own end. The rows
//! go upwards and the upper tail's sums go downwards; to avoid storing them all, a first pass
//! keeps one sum for each block of rows.

use dicesum_core::Wide;
use dicesum_tuned::FloatTable;

use crate::floats::RunningSum;

const BLOCK: usize = 1024;

/// Calls `visit` with the offset of every possible total, ascending, and the chances of exactly
/// that, at least that, and at most that.
pub(super) fn each<E>(
    floats: &FloatTable,
    mut visit: impl FnMut(u64, [Wide; 3]) -> Result<(), E>,
) -> Result<(), E> {
    let (mut above_blocks, mut above, mut left) = (Vec::new(), RunningSum::default(), 0);
    for (_, chance) in floats.iter().rev() {
        if left % BLOCK == 0 {
            above_blocks.push(above);
        }
        above.add(chance);
        left += 1;
    }

    let (mut entries, mut below) = (floats.iter(), RunningSum::default());
    let mut block = Vec::with_capacity(BLOCK);
    while let Some(mut above) = above_blocks.pop() {
        let length = left - above_blocks.len() * BLOCK;
        left -= length;
        block.extend(entries.by_ref().take(length).map(|entry| (entry, above, above)));
        for ((_, chance), more, at_least) in block.iter_mut().rev() {
            *more = above;
            above.add(*chance);
            *at_least = above;
        }
        for ((offset, chance), more, at_least) in block.drain(..) {
            let at_least = better(at_least, below);
            below.add(chance);
            visit(offset, [chance, at_least, better(below, more)])?;
        }
    }
    Ok(())
}

/// A tail, or one minus the rest if that is the smaller sum and so has the smaller error.
#[inline]
fn better(tail: RunningSum, rest: RunningSum) -> Wide {
    if rest.is_negligible() {
        return Wide::from(1.0);
    } else if tail.is_negligible() {
        return tail.value();
    }
    match rest.value().to_f64() {
        rest @ ..0.5 => Wide::from(1.0 - rest),
        _ => tail.value(),
    }
}
