//! The sliding window: each entry from the one before it, however many faces the dice have.
//!
//! # The idea
//!
//! When a die is added, each new entry is the sum of a *window* of *f* neighbours in the old row.
//! Slide the window one place to the right, and only two of them change: one enters, and one leaves.
//!
//! ```text
//! for each die:
//!     for each k:  next[k] = next[k−1] + row[k] − row[k−f]
//!     row = next
//! ```
//!
//! # By hand
//!
//! Add the third of three four-sided dice. The first 12 is the 10 before it, with a 3 entering and
//! a 1 leaving.
//!
//! ```text
//! two dice, entering  1  2  3   4   3   2   1
//! two dice, leaving                 1   2   3  4  3  2
//! three dice          1  3  6  10  12  12  10  6  3  1
//! ```
//!
//! # The waste that it removes
//!
//! Neighbouring windows share *f* − 1 entries, and the rolling DP adds those up again for each.
//!
//! # Keeping the tails
//!
//! The window is one running sum, so in floats it carries every rounding error along. On the way
//! up to the peak that is harmless, since each entry is larger than those that left the errors. On
//! the way down, the errors made at the peak swamp the tiny entries. The row is symmetric, so at the
//! very end [`solve`] mirrors the left half of the answer over the right.
//!
//! Two variants change one thing each. [`unmirrored`](fn@unmirrored) leaves that copy out, and
//! shows the loss. [`half`](fn@half) stops at the middle of every row, which saves half of the work.
//!
//! # Cost
//!
//! The rows hold about *n*²*f*/2 entries, as the rolling DP's do. Each takes one addition and one
//! subtraction instead of *f* additions. An exact entry is Θ(*n* log *f*) bits long.
//!
//! | | time | space |
//! |---|---|---|
//! | float | Θ(*n*²*f*) | Θ(*nf*) |
//! | exact | Θ(*n*³*f* log *f*) | Θ(*n*²*f* log *f*) words |
//!
//! # Where it loses
//!
//! With floats and few faces. Each window must wait for the one before it, while the
//! rolling DP's sums are independent, and its blocked variant does several at once.
//!
//! # Further reading
//!
//! A window is the difference of two prefix sums: Blelloch, "Prefix Sums and Their Applications"
//! (1990). On cancellation, Goldberg, "What Every Computer Scientist Should Know About
//! Floating-Point Arithmetic" (1991).
//!
//! # Example
//!
//! ```
//! use dicesum_core::{BigUint, Dice};
//!
//! let ways: Vec<BigUint> = dicesum_window::solve(Dice::new(4, 10_000)?);
//! assert_eq!(ways[ways.len() / 2], BigUint::from(666_666_670_000_u64));
//! # Ok::<(), dicesum_core::DiceError>(())
//! ```

#![forbid(unsafe_code)]

mod half;
mod unmirrored;

use dicesum_core::{Dice, Number, mirror};
pub use half::half;
pub use unmirrored::{noise_floor, unmirrored};

/// The row of `dice`, by sliding a window along each row.
pub fn solve<N: Number>(dice: Dice) -> Vec<N> {
    let faces = dice.faces();
    let mut row = vec![N::one()];
    for _ in 0..dice.count() {
        row = slide(&row, faces, row.len() + faces - 1);
    }
    // In floats only the left half has kept its digits.
    row.truncate(dice.totals().div_ceil(2));
    mirror(&mut row, dice.totals());
    row
}

/// The first `length` entries of the row for one more die.
fn slide<N: Number>(row: &[N], faces: usize, length: usize) -> Vec<N> {
    let mut window = N::zero();
    let mut next = vec![N::zero(); length];
    for k in 0..length {
        if k < row.len() {
            window += &row[k];
        }
        if k >= faces {
            window -= &row[k - faces];
        }
        next[k] = window.clone().per_face(faces);
    }
    next
}
