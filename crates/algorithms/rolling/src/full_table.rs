//! A variant: keep every row.

use dicesum_core::{Dice, Number};

use crate::entry;

/// The row of `dice`, keeping every row on the way.
///
/// It does the same additions. Its *n* rows average half the length of the last, so it holds *n*/4
/// times as many entries as the lesson's two rows.
pub fn full_table<N: Number>(dice: Dice) -> Vec<N> {
    let faces = dice.faces();
    let mut table = vec![vec![N::one()]];
    for count in 0..dice.count() {
        let row = &table[count];
        table.push((0..row.len() + faces - 1).map(|k| entry(row, k, faces)).collect());
    }
    table.swap_remove(dice.count())
}
