//! Naive recursion: make every roll, and tally the totals.
//!
//! # The idea
//!
//! Pick a face for the first die. For each pick, pick a face for the second, and so on. When no
//! dice are left you hold one complete roll, so add one to the tally of its total. This is the
//! definition of the problem written as code, which makes it the oracle for everything faster.
//!
//! [`by_total`](fn@by_total) asks the other way round: in how many ways can *n* dice total *s*? The last die
//! shows one of *f* faces, and the others must make up the rest:
//!
//! ```text
//! ways(n, s) = ways(n−1, s−1) + ways(n−1, s−2) + … + ways(n−1, s−f)
//! ```
//!
//! It is no faster. But each call is now a question, *n* and *s*, and the same questions come up
//! again and again. The next lesson makes use of that.
//!
//! # By hand
//!
//! Every lesson works the same example: three four-sided dice. Their 64 rolls run from 1+1+1 to
//! 4+4+4. The total 4 comes up three times, as 1+1+2, 1+2+1 and 2+1+1, and the whole tally is:
//!
//! ```text
//! total   3  4  5   6   7   8   9  10  11  12
//! ways    1  3  6  10  12  12  10   6   3   1
//! ```
//!
//! # In plain integers
//!
//! ```
//! fn roll(dice_left: usize, faces: usize, total: usize, tally: &mut [u64]) {
//!     if dice_left == 0 {
//!         tally[total] += 1;
//!         return;
//!     }
//!     for face in 1..=faces {
//!         roll(dice_left - 1, faces, total + face, tally);
//!     }
//! }
//!
//! let mut tally = [0; 13];
//! roll(3, 4, 0, &mut tally);
//! assert_eq!(tally[3..], [1, 3, 6, 10, 12, 12, 10, 6, 3, 1]);
//! ```
//!
//! # Reading the code
//!
//! That is the whole algorithm. But the faster ones soon outgrow `u64`, at 27 six-sided dice, so
//! the crates leave the type of number open.
//!
//! Every lesson returns a *row*, with one entry for each total, lowest first. It is written over a
//! [`Number`]: with `BigUint` the entries are ways, and with `f64` they are probabilities. The one
//! difference is [`Number::per_face`], which divides a probability by *f* and leaves ways alone.
//!
//! # Cost
//!
//! Each die multiplies the rolls by *f*, so the tree of picks has *f*ⁿ leaves, at one addition
//! each. All the levels above the leaves together have fewer picks than that.
//!
//! | | time | space |
//! |---|---|---|
//! | float | Θ(*f*ⁿ) | Θ(*nf*) |
//! | exact | Θ(*f*ⁿ) | Θ(*nf*) words |
//!
//! A tally only ever grows by one, and would take centuries to outgrow a machine word, so exact
//! numbers cost a constant factor here. `by_total` visits each roll once too, but tries every
//! face on the way to it, so it takes up to *f* times as long.
//!
//! # Where it loses
//!
//! Everywhere past a handful of dice: each extra die multiplies the time by *f*.
//!
//! # Further reading
//!
//! Erickson, *Algorithms* (2019), the chapter on backtracking.
//!
//! # Example
//!
//! ```
//! use dicesum_core::{BigUint, Dice};
//!
//! let ways: Vec<BigUint> = dicesum_naive::solve(Dice::new(2, 3)?);
//! assert_eq!(ways, [1_u8, 2, 3, 2, 1].map(BigUint::from));
//! # Ok::<(), dicesum_core::DiceError>(())
//! ```

#![forbid(unsafe_code)]

mod by_total;

pub use by_total::by_total;
use dicesum_core::{Dice, Number};

/// The row of `dice`, from a tally of all *f*ⁿ rolls.
pub fn solve<N: Number>(dice: Dice) -> Vec<N> {
    let mut tally = vec![N::zero(); dice.totals()];
    roll(dice.depth(), dice.faces(), 0, &mut tally);
    // A tally is already a number of ways. A probability must be divided by f for each die.
    let scale = |ways: N| (0..dice.depth()).fold(ways, |entry, _| entry.per_face(dice.faces()));
    tally.into_iter().map(scale).collect()
}

/// Rolls the remaining dice in every way. Faces count from 0, so `total` is an index.
fn roll<N: Number>(dice_left: usize, faces: usize, total: usize, tally: &mut [N]) {
    if dice_left == 0 {
        tally[total] += &N::one();
        return;
    }
    for face in 0..faces {
        roll(dice_left - 1, faces, total + face, tally);
    }
}
