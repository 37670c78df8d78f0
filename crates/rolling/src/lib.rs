//! Rolling dynamic programming: add one die at a time, and keep two rows.
//!
//! # The idea
//!
//! Start from the row for no dice, which total 0 in one way. To add a die, make each new entry
//! the sum of the *f* entries of the old row that can reach it. Repeat *n* times.
//!
//! ```text
//! for each die:
//!     for each k:  next[k] = row[k] + row[k−1] + … + row[k−f+1]
//!     swap row and next
//! ```
//!
//! The code does just that, but sums 16 neighbouring entries side by side where it can.
//!
//! # The waste that it removes
//!
//! Memoized recursion finds out which answers it needs by asking, and pays for a call and a hash
//! lookup each time. But the order is known: row 1, then row 2, and so on. Filled in that order,
//! the answers lie side by side in an array, and a row can be dropped as soon as the next is done.
//!
//! Two variants change one thing each. [`full_table`] keeps every row, as textbooks do.
//! [`half_table`] computes half of each row and mirrors it.
//!
//! # Cost
//!
//! There are about *n*²*f*/2 entries, of *f* additions each. An exact entry is Θ(*n* log *f*)
//! bits long, which is why this "quadratic" algorithm is cubic with exact numbers. A count of
//! words shows that at once. A clock shows it only once the entries are so long that adding their
//! words outweighs allocating them, which takes thousands of dice.
//!
//! | | time | space | space of [`full_table`] |
//! |---|---|---|---|
//! | float | Θ(*n*²*f*²) | Θ(*nf*) | Θ(*n*²*f*) |
//! | exact | Θ(*n*³*f*² log *f*) | Θ(*n*²*f* log *f*) bits | Θ(*n*³*f* log *f*) bits |
//!
//! # Where it loses
//!
//! On dice with many faces: neighbouring entries share all but one of their *f* terms, and it adds
//! them up again. In `f64` the far tails turn subnormal at 396 six-sided dice, which is slow on
//! some processors, and reach zero at 416.
//!
//! ```
//! use dicesum_core::{BigUint, Dice};
//!
//! let ways: Vec<BigUint> = dicesum_rolling::solve(Dice::new(3, 6)?);
//! assert_eq!(ways[..8], [1_u8, 3, 6, 10, 15, 21, 25, 27].map(BigUint::from));
//! # Ok::<(), dicesum_core::DiceError>(())
//! ```

#![forbid(unsafe_code)]

use dicesum_core::{Dice, Number, mirror};

/// Away from the ends of a row, this many entries are summed side by side. The additions are the
/// same, but they do not wait for each other, so the processor can do several at once.
const BLOCK: usize = 16;

/// The row of `dice`, keeping only the last row and the one being filled.
pub fn solve<N: Number>(dice: Dice) -> Vec<N> {
    let faces = dice.faces();
    let mut row = vec![N::one()];
    let mut next = Vec::new();
    for _ in 0..dice.count() {
        add_die(&row, faces, row.len() + faces - 1, &mut next);
        std::mem::swap(&mut row, &mut next);
    }
    row
}

/// Fills `next` with the first `length` entries of the row for one more die.
fn add_die<N: Number>(row: &[N], faces: usize, length: usize, next: &mut Vec<N>) {
    next.clear();
    while next.len() < length {
        // Entry k is the sum of row[k − faces + 1] to row[k], as far as the row has them.
        let k = next.len();
        let first = k.saturating_sub(faces - 1);
        if k + 1 >= faces && k + BLOCK <= row.len().min(length) {
            next.extend(sums::<N, BLOCK>(&row[first..k + BLOCK], faces));
        } else {
            next.extend(sums::<N, 1>(&row[first..row.len().min(k + 1)], faces));
        }
    }
}

/// `WIDTH` neighbouring entries of the next row, from the stretch of this row that they draw on.
fn sums<N: Number, const WIDTH: usize>(stretch: &[N], faces: usize) -> [N; WIDTH] {
    let mut sums = std::array::from_fn(|_| N::zero());
    // Each window holds what one face of the new die adds to all of the sums.
    for one_face in stretch.windows(WIDTH) {
        for (sum, ways) in sums.iter_mut().zip(one_face) {
            *sum += ways;
        }
    }
    sums.map(|sum| sum.per_face(faces))
}

/// The row of `dice`, keeping every row on the way: the same time, and *n*/4 times the memory.
pub fn full_table<N: Number>(dice: Dice) -> Vec<N> {
    let faces = dice.faces();
    let mut table = vec![vec![N::one()]];
    for count in 0..dice.count() {
        let mut next = Vec::new();
        add_die(&table[count], faces, table[count].len() + faces - 1, &mut next);
        table.push(next);
    }
    table.swap_remove(dice.count())
}

/// The row of `dice`, computing the left half of each row and mirroring it: half the additions.
pub fn half_table<N: Number>(dice: Dice) -> Vec<N> {
    let faces = dice.faces();
    let mut row = vec![N::one()];
    let mut next = Vec::new();
    for _ in 0..dice.count() {
        let length = row.len() + faces - 1;
        add_die(&row, faces, length.div_ceil(2), &mut next);
        mirror(&mut next, length);
        std::mem::swap(&mut row, &mut next);
    }
    row
}
