//! Operation counts from formulas, since the kernels cannot run on `Counted` numbers.

use dicesum_core::{Dice, Operations};

use crate::float::MOST_FACES_IN_F64;
use crate::recurrence::Recurrence;
use crate::{FloatTable, Progress, Sum};

/// A model of the arithmetic in an [`ExactTable`](crate::ExactTable) of fair dice.
///
/// Each entry of the left half takes two operations a term, counting the division, over all its
/// words. The lengths come from the float table.
pub fn exact_operations(dice: Dice) -> Operations {
    let sum = Sum::from(dice);
    let last = sum.span() / 2;
    let per_entry = 2 * Recurrence::new(&sum, last).terms() as u64;
    let chances = FloatTable::new(&sum, &Progress::default()).expect("fair dice always resolve");
    let words = |k| 1 + ((sum.bits() + chances.get(k).parts().1 as f64) / 64.0) as u64;
    Operations::new(per_entry * last, per_entry * (1..=last).map(words).sum::<u64>())
}

/// A model of the arithmetic in a [`FloatTable`] of fair dice.
///
/// Each entry of the left half takes two operations for each face but one. With many faces it
/// takes about six, in floats of two words.
pub fn float_operations(dice: Dice) -> Operations {
    let (entries, faces) = ((dice.totals() as u64 - 1) / 2, dice.faces() as u64);
    if faces <= MOST_FACES_IN_F64 {
        Operations::new(2 * (faces - 1) * entries, 2 * (faces - 1) * entries)
    } else {
        Operations::new(6 * entries, 12 * entries)
    }
}
