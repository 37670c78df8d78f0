//! A variant: the same additions, in an order that the processor can overlap.

use dicesum_core::{Dice, Number};

/// Away from the ends of a row, this many entries are summed side by side. The additions are the
/// same, but they do not wait for each other, so the processor can do several at once.
const BLOCK: usize = 16;

/// The row of `dice`, summing neighbouring entries side by side: the same additions in less time.
pub fn blocked<N: Number>(dice: Dice) -> Vec<N> {
    let faces = dice.faces();
    let mut row = vec![N::one()];
    let mut next = Vec::new();
    for _ in 0..dice.count() {
        add_die(&row, faces, &mut next);
        std::mem::swap(&mut row, &mut next);
    }
    row
}

/// Fills `next` with the row for one more die.
fn add_die<N: Number>(row: &[N], faces: usize, next: &mut Vec<N>) {
    next.clear();
    while next.len() < row.len() + faces - 1 {
        // Entry k is the sum of row[k − faces + 1] to row[k], as far as the row has them.
        let k = next.len();
        let first = k.saturating_sub(faces - 1);
        if k + 1 >= faces && k + BLOCK <= row.len() {
            next.extend(sums::<N, BLOCK>(&row[first..k + BLOCK], faces));
        } else {
            next.extend(sums::<N, 1>(&row[first..row.len().min(k + 1)], faces));
        }
    }
}

/// `WIDTH` neighbouring entries of the next row, from the stretch of this row that they draw on.
fn sums<N: Number, const WIDTH: usize>(stretch: &[N], faces: usize) -> [N; WIDTH] {
    let mut sums = std::array::from_fn(|_| N::zero());
    // One face of the new die adds `WIDTH` neighbours from the old row, one to each sum. The next
    // face adds the neighbours one place along.
    for one_face in stretch.windows(WIDTH) {
        for (sum, ways) in sums.iter_mut().zip(one_face) {
            *sum += ways;
        }
    }
    sums.map(|sum| sum.per_face(faces))
}
