//! A variant: use the symmetry of fair dice.

use dicesum_core::{Dice, Number, mirror};

use crate::entry;

/// The row of `dice`, computing the left half of each row and mirroring it: half the additions.
pub fn half_table<N: Number>(dice: Dice) -> Vec<N> {
    let faces = dice.faces();
    let mut row = vec![N::one()];
    for _ in 0..dice.count() {
        let length = row.len() + faces - 1;
        row = (0..length.div_ceil(2)).map(|k| entry(&row, k, faces)).collect();
        mirror(&mut row, length);
    }
    row
}
