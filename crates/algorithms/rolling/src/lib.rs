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
//!     row = next
//! ```
//!
//! # By hand
//!
//! For three four-sided dice, each entry is the sum of four from the row before: the one above it,
//! and the three to the left of that. So the first 12 is 2 + 3 + 4 + 3.
//!
//! ```text
//! no dice     1
//! one die     1  1  1   1
//! two dice    1  2  3   4   3   2   1
//! three dice  1  3  6  10  12  12  10  6  3  1
//! ```
//!
//! # In plain integers
//!
//! ```
//! let (count, faces) = (3, 4);
//! let mut row: Vec<u64> = vec![1];
//! for _ in 0..count {
//!     let mut next = vec![0; row.len() + faces - 1];
//!     for k in 0..next.len() {
//!         next[k] = row[k.saturating_sub(faces - 1)..row.len().min(k + 1)].iter().sum();
//!     }
//!     row = next;
//! }
//! assert_eq!(row, [1, 3, 6, 10, 12, 12, 10, 6, 3, 1]);
//! ```
//!
//! # The waste that it removes
//!
//! Memoized recursion finds out which answers it needs by asking, and pays for a call and a hash
//! lookup each time. But the order is known: row 1, then row 2, and so on. Filled in that order,
//! the answers lie side by side in an array, and a row can be dropped as soon as the next is done.
//!
//! Three variants change one thing each. [`full_table`] keeps every row. [`half_table`] computes
//! half of each row and mirrors it. [`blocked`] sums 16 entries side by side.
//!
//! # Cost
//!
//! The rows make a triangle, *n* high and about *nf* wide, so there are about *n*²*f*/2 entries, of
//! *f* additions each. An exact entry is Θ(*n* log *f*) bits long, which is why this "quadratic"
//! algorithm is cubic with exact numbers. Counting word operations shows this at once. Timing shows
//! it only from about a thousand dice, when adding an entry's words costs more than allocating it.
//!
//! | | time | space | space of [`full_table`] |
//! |---|---|---|---|
//! | float | Θ(*n*²*f*²) | Θ(*nf*) | Θ(*n*²*f*) |
//! | exact | Θ(*n*³*f*² log *f*) | Θ(*n*²*f* log *f*) words | Θ(*n*³*f* log *f*) words |
//!
//! # Where it loses
//!
//! On dice with many faces: neighbouring entries share all but one of their *f* terms, and it adds
//! them up again. And in `f64` it loses the far tails. At 396 six-sided dice they turn *subnormal*:
//! below about 10⁻³⁰⁸, where floats lose digits and some processors slow down. At 416 they are zero.
//!
//! # Further reading
//!
//! Dasgupta, Papadimitriou and Vazirani, *Algorithms* (2006), the chapter on dynamic programming.
//!
//! # Example
//!
//! ```
//! use dicesum_core::{BigUint, Dice};
//!
//! let ways: Vec<BigUint> = dicesum_rolling::solve(Dice::new(3, 6)?);
//! assert_eq!(ways[..8], [1_u8, 3, 6, 10, 15, 21, 25, 27].map(BigUint::from));
//! # Ok::<(), dicesum_core::DiceError>(())
//! ```

#![forbid(unsafe_code)]

mod blocked;
mod full_table;
mod half_table;

pub use blocked::blocked;
use dicesum_core::{Dice, Number};
pub use full_table::full_table;
pub use half_table::half_table;

/// The row of `dice`, one die at a time.
pub fn solve<N: Number>(dice: Dice) -> Vec<N> {
    let faces = dice.faces();
    let mut row = vec![N::one()];
    for _ in 0..dice.count() {
        let next = (0..row.len() + faces - 1).map(|k| entry(&row, k, faces)).collect();
        row = next;
    }
    row
}

/// `row[k] + row[k − 1] + … + row[k − faces + 1]`, as far as the row has them.
fn entry<N: Number>(row: &[N], k: usize, faces: usize) -> N {
    let mut sum = N::zero();
    for ways in &row[k.saturating_sub(faces - 1)..row.len().min(k + 1)] {
        sum += ways;
    }
    sum.per_face(faces)
}
