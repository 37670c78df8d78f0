//! The at-least and at-most columns in floats.
//!
//! Cutting the totals just above one of them leaves two tails, which add up to 1. One minus a sum
//! near 1 has no right digits, so it is always the smaller tail that is summed, from its own end.
//! The sums have 106 bits, so that millions of additions lose no accuracy.

use std::{iter, mem};

use dicesum_core::precise::Precise;
use dicesum_core::{Number, Wide};
use dicesum_tuned::FloatTable;

/// The totals are visited upwards, but the upper tail is summed downwards. Storing every sum would
/// double the memory, so a first pass keeps one for each block of this many totals.
const BLOCK: usize = 1024;

/// Calls `visit` with the offset of every possible total, ascending, and the chances of exactly
/// that, at least that, and at most that.
pub(super) fn each<E>(
    floats: &FloatTable,
    mut visit: impl FnMut(u64, [Wide; 3]) -> Result<(), E>,
) -> Result<(), E> {
    // From the top down to the median: each block's last offset, and the sum of all above that.
    let (mut blocks, mut above, mut median) = (Vec::new(), Precise::ZERO, 0);
    for (index, (offset, chance)) in floats.iter().rev().enumerate() {
        if above.to_wide().to_f64() >= 0.5 {
            break;
        } else if index % BLOCK == 0 {
            blocks.push((offset, above));
        }
        (above, median) = (above + Precise::from_wide(chance), offset);
    }

    // The chance of more than one total is the next one's at-least.
    let mut at_least = Wide::one();
    let mut visit = |(offset, chance), at_most, more| {
        visit(offset, [chance, mem::replace(&mut at_least, more), at_most])
    };
    let one_minus = |tail: Wide| Wide::from(1.0 - tail.to_f64());
    let (mut entries, mut below) = (floats.iter().peekable(), Precise::ZERO);
    while let Some(entry) = entries.next_if(|&(offset, _)| offset < median) {
        below += &Precise::from_wide(entry.1);
        visit(entry, below.to_wide(), one_minus(below.to_wide()))?;
    }
    for (last, mut above) in blocks.into_iter().rev() {
        let block = iter::from_fn(|| entries.next_if(|&(offset, _)| offset <= last));
        let mut block: Vec<_> = block.map(|entry| (entry, Wide::zero())).collect();
        for ((_, chance), more) in block.iter_mut().rev() {
            (*more, above) = (above.to_wide(), above + Precise::from_wide(*chance));
        }
        block.into_iter().try_for_each(|(entry, more)| visit(entry, one_minus(more), more))?;
    }
    Ok(())
}
