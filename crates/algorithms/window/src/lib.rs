//! The sliding window: each entry from one subtraction, however many faces the dice have.
//!
//! # The idea
//!
//! When a die is added, each new entry is the sum of a *window* of *f* neighbours in the old row.
//! Turn the old row into running totals, its *prefix sums*. The sum of any window is then the
//! running total at its end, less the running total just before its start.
//!
//! # By hand
//!
//! To add the third of three four-sided dice, take from each running total the one four places
//! before it. So 12 is 13 − 1. The rest of the row mirrors this half.
//!
//! ```text
//! two dice        1  2  3   4   3  …
//! running totals  1  3  6  10  13  …
//! three dice      1  3  6  10  12  …
//! ```
//!
//! # The waste that it removes
//!
//! Neighbouring windows share *f* − 1 entries, and the rolling DP adds those up again for each.
//!
//! # Keeping the tails
//!
//! Past the middle of a row the running totals are close to 1 and the entries are tiny, so in
//! floats the subtraction would cancel every digit. This code stops at the middle and mirrors the
//! left half, where the entries are rising and nothing is lost. Running totals never fall, so no
//! entry can come out negative. The variant [`unmirrored`] slides on to the end, and shows the loss.
//!
//! # Cost
//!
//! The rows hold about *n*²*f*/2 entries, and mirroring leaves half of them to work out. Each takes
//! one addition and one subtraction instead of *f* additions. An exact entry is Θ(*n* log *f*) bits
//! long.
//!
//! | | time | space |
//! |---|---|---|
//! | float | Θ(*n*²*f*) | Θ(*nf*) |
//! | exact | Θ(*n*³*f* log *f*) | Θ(*n*²*f* log *f*) words |
//!
//! # Where it loses
//!
//! With floats and few faces. Each running total must wait for the one before it, while the
//! rolling DP's sums are independent, and its blocked variant does several at once.
//!
//! # Further reading
//!
//! Blelloch, "Prefix Sums and Their Applications" (1990). On cancellation, Goldberg, "What Every
//! Computer Scientist Should Know About Floating-Point Arithmetic" (1991).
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

mod unmirrored;

use dicesum_core::{Dice, Number, mirror};
pub use unmirrored::{noise_floor, unmirrored};

/// The row of `dice`, by prefix sums.
pub fn solve<N: Number>(dice: Dice) -> Vec<N> {
    let mut row = vec![N::one()];
    let mut prefix = Vec::new();
    for _ in 0..dice.count() {
        add_die(&mut row, dice.faces(), &mut prefix);
    }
    row
}

/// Turns `row` into the row for one more die. `prefix` is scratch space.
fn add_die<N: Number>(row: &mut Vec<N>, faces: usize, prefix: &mut Vec<N>) {
    let length = row.len() + faces - 1;
    // Keep only what the new left half draws on. A very short row is padded instead.
    row.resize(length.div_ceil(2), N::zero());

    // prefix[k] = row[0] + … + row[k]
    let mut running = N::zero();
    prefix.clear();
    prefix.extend(row.drain(..).map(|ways| {
        running += &ways;
        running.clone()
    }));

    // row[k − faces + 1] + … + row[k] = prefix[k] − prefix[k − faces]
    row.extend((0..prefix.len()).map(|k| {
        let mut window = prefix[k].clone();
        if k >= faces {
            window -= &prefix[k - faces];
        }
        window.per_face(faces)
    }));
    mirror(row, length);
}
