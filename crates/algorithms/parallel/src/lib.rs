//! Parallel convolution: combine whole handfuls of dice, on every core.
//!
//! # The idea
//!
//! Given the rows of two handfuls, the row of both together is their *convolution*: to total
//! *k*, one handful totals *i* and the other *k* − *i*, for some *i*. Convolving a row with itself
//! doubles the dice, so *n* dice take only log₂ *n* such squarings.
//!
//! # By hand
//!
//! Three four-sided dice are one die doubled, and one more. Each entry multiplies one row by the
//! other, run backwards:
//!
//! ```text
//! (1 1 1 1) ∗ (1 1 1 1)        =  1 2 3  4  3  2  1           3 = 1·1 + 1·1 + 1·1
//! (1 2 3 4 3 2 1) ∗ (1 1 1 1)  =  1 3 6 10 12 12 10 6 3 1     6 = 1·1 + 2·1 + 3·1
//! ```
//!
//! # The waste that it removes
//!
//! Idle cores. The DP makes *n* short steps, each waiting for the last, and none is worth
//! sharing out. Squaring makes a few long steps whose entries do not depend on each other, so
//! rayon can hand them to different threads. Each entry is still summed by one thread, in one
//! order, so even the float result is the same at any number of threads.
//!
//! # Cost
//!
//! The last squaring multiplies each of about *nf*/2 entries by every other: (*nf*/2)² products.
//! Each earlier one takes a quarter of the next, so they add only a third. The exact factors are
//! *b* = Θ(*n* log *f*) bits long. Write *M*(*b*) for the cost of multiplying two of them. It grows as
//! *b*² up to 32 words, which the factors reach at about 1,600 six-sided dice. Past that, num-bigint
//! uses Karatsuba's method, at *b*^1.58, and then Toom's, at *b*^1.46.
//!
//! | | time on *p* threads | space |
//! |---|---|---|
//! | float | Θ(*n*²*f*²/*p*) | Θ(*nf*) |
//! | exact | Θ(*n*²*f*²·*M*(*b*)/*p*), so Θ(*n*⁴) at first | Θ(*n*²*f* log *f*) words |
//!
//! # Where it loses
//!
//! Cores divide the time by a constant and leave its growth alone. With few dice, waking the
//! threads costs more than the work. With exact numbers it multiplies where the DP only adds, and
//! falls further behind as *n* grows. With floats each squaring doubles the relative error, which
//! ends near *n* × 10⁻¹⁶. And from 396 six-sided dice some products are *subnormal*: below about
//! 10⁻³⁰⁸, where some processors slow down. The variant [`flushed`](fn@flushed) avoids those
//! products, to measure their cost.
//!
//! # Further reading
//!
//! Graham, Knuth and Patashnik, *Concrete Mathematics*, the chapter on generating functions. On
//! raising to a power by squaring, Knuth, *The Art of Computer Programming*, section 4.6.3.
//!
//! # Example
//!
//! ```
//! use dicesum_core::{BigUint, Dice};
//!
//! let ways: Vec<BigUint> = dicesum_parallel::solve(Dice::new(11, 6)?);
//! assert_eq!(ways.iter().max(), Some(&BigUint::from(25_090_131_u32)));
//! # Ok::<(), dicesum_core::DiceError>(())
//! ```

#![forbid(unsafe_code)]

mod flushed;

use dicesum_core::{Dice, Number};
pub use flushed::flushed;
use rayon::prelude::*;

/// The row of `dice`, by squaring, on the threads of the current rayon pool.
pub fn solve<N: Number>(dice: Dice) -> Vec<N> {
    if dice.count() == 0 {
        return vec![N::one()];
    }
    let die = vec![N::one().per_face(dice.faces()); dice.faces()];
    power(&die, dice.count())
}

/// The row of `count` ≥ 1 dice: square the row of half of them, and add a die if `count` is odd.
fn power<N: Number>(die: &[N], count: usize) -> Vec<N> {
    if count == 1 {
        return die.to_vec();
    }
    let half = power(die, count / 2);
    let doubled = convolve(&half, &half);
    if count % 2 == 1 { convolve(&doubled, die) } else { doubled }
}

/// The row of two handfuls rolled together.
fn convolve<N: Number>(left: &[N], right: &[N]) -> Vec<N> {
    let entry = |k: usize| {
        let first = k.saturating_sub(right.len() - 1);
        let last = k.min(left.len() - 1);
        let mut sum = N::zero();
        for i in first..=last {
            sum += &left[i].times(&right[k - i]);
        }
        sum
    };
    // Entries near the middle cost far more than those at the ends. Small tasks even that out.
    (0..left.len() + right.len() - 1).into_par_iter().with_max_len(64).map(entry).collect()
}
