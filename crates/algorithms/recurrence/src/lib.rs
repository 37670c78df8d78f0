//! The recurrence: each entry of the answer from three earlier entries of the same answer.
//!
//! # The idea
//!
//! The row of *n* dice lists the coefficients of a polynomial,
//! *P* = (1 + *x* + … + *x*^(*f*−1))ⁿ = ((1 − *x*^*f*) / (1 − *x*))ⁿ. A logarithm brings the power down.
//! Differentiate that, and clear the fractions:
//!
//! ```text
//!                ln P = n·ln(1 − x^f) − n·ln(1 − x)
//!              P′ / P = n / (1 − x) − nf·x^(f−1) / (1 − x^f)
//! (1 − x)(1 − x^f)·P′ = n·(1 − f·x^(f−1) + (f−1)·x^f)·P
//! ```
//!
//! Call the coefficients `a[k]`, the ways to total *n* + *k*. Then `a[0]` is 1, anything before it is
//! 0, and *P*′ has `k·a[k]` in front of *x*^(*k*−1). So the two sides' terms in *x*^(*k*−1) are:
//!
//! ```text
//! left:   k·a[k] − (k−1)·a[k−1] − (k−f)·a[k−f] + (k−f−1)·a[k−f−1]
//! right:               n·a[k−1] −    nf·a[k−f] +  n(f−1)·a[k−f−1]
//! ```
//!
//! They are equal, so each entry follows from three before it:
//!
//! ```text
//! k·a[k] = (n+k−1)·a[k−1] − (nf+f−k)·a[k−f] + (n(f−1)+f+1−k)·a[k−f−1]
//! ```
//!
//! # By hand
//!
//! For three four-sided dice that is `k·a[k] = (k+2)·a[k−1] − (16−k)·a[k−4] + (14−k)·a[k−5]`:
//!
//! ```text
//! a[1] = 3·1 / 1 = 3      a[4] = (6·10 − 12·1) / 4 = 12
//! a[2] = 4·3 / 2 = 6      a[5] = (7·12 − 11·3 + 9·1) / 5 = 12
//! a[3] = 5·6 / 3 = 10
//! ```
//!
//! # The waste that it removes
//!
//! Computing numbers that are not in the answer. The DP builds a row for every smaller number of
//! dice, and the transform makes log *n* passes over its row. The recurrence writes each entry
//! once, so no algorithm that lists every total can be in a lower growth class.
//!
//! # Cost
//!
//! There are about *nf* entries, at six operations for each in the left half. With exact numbers
//! every operation has one operand of a single word, so it costs the Θ(*n* log *f*) bits of the other.
//!
//! | | time | space |
//! |---|---|---|
//! | float | Θ(*nf*) | Θ(*nf*) |
//! | exact | Θ(*n*²*f* log *f*) | Θ(*n*²*f* log *f*) words |
//!
//! # Where it loses
//!
//! Each entry waits for the last, so neither threads nor vector instructions help. And it
//! subtracts: in floats the relative error grows with *n*, to about 10⁻¹¹ at ten thousand dice,
//! and past the middle it would swamp the answer, which is why the right half is mirrored.
//!
//! # Further reading
//!
//! Wilf, *generatingfunctionology*, which teaches this way of turning a power into a recurrence.
//! Knuth, *The Art of Computer Programming*, section 4.7, has it for any die.
//!
//! # Example
//!
//! ```
//! use dicesum_core::{BigUint, Dice};
//!
//! let ways: Vec<BigUint> = dicesum_recurrence::solve(Dice::new(30, 6)?);
//! assert_eq!(ways[75].to_string(), "9378595792117360310832");
//! # Ok::<(), dicesum_core::DiceError>(())
//! ```

#![forbid(unsafe_code)]

use dicesum_core::{Dice, Number, Wide, mirror};

/// The row of `dice`, by the three-term recurrence.
///
/// For floats call [`probabilities`]. In plain `f64` the first entry, *f*⁻ⁿ, soon rounds to zero,
/// and every other entry is a multiple of it.
pub fn solve<N: Number>(dice: Dice) -> Vec<N> {
    let (n, f) = (dice.count(), dice.faces());
    let mut row = Vec::with_capacity(dice.totals());
    // The lowest total has one roll, of all 1s. Its probability is 1/f for each die.
    row.push((0..n).fold(N::one(), |all_ones, _| all_ones.per_face(f)));
    for k in 1..dice.totals().div_ceil(2) {
        let mut sum = row[k - 1].times_whole(n + k - 1);
        // Add before subtracting: a number of ways cannot go below zero, even for a moment.
        if k > f {
            sum += &row[k - f - 1].times_whole(n * (f - 1) + f + 1 - k);
        }
        if k >= f {
            sum -= &row[k - f].times_whole(n * f + f - k);
        }
        row.push(sum.over_whole(k));
    }
    mirror(&mut row, dice.totals());
    row
}

/// The probabilities of `dice`, worked out in [`Wide`] floats and rounded to `f64` at the end.
///
/// ```
/// let chances = dicesum_recurrence::probabilities(dicesum_core::Dice::new(10_000, 6)?);
/// assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-9);
/// # Ok::<(), dicesum_core::DiceError>(())
/// ```
pub fn probabilities(dice: Dice) -> Vec<f64> {
    solve(dice).into_iter().map(Wide::to_f64).collect()
}
