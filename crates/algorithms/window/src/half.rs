//! A variant: use the symmetry of fair dice.

use dicesum_core::{Dice, Number, mirror};

use crate::slide;

/// The row of `dice`, sliding to the middle of each row and mirroring it: half the arithmetic.
pub fn half<N: Number>(dice: Dice) -> Vec<N> {
    let faces = dice.faces();
    let mut row = vec![N::one()];
    for _ in 0..dice.count() {
        let length = row.len() + faces - 1;
        row = slide(&row, faces, length.div_ceil(2));
        mirror(&mut row, length);
    }
    row
}
