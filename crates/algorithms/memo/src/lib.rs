//! Memoized recursion: never answer the same question twice.
//!
//! # The idea
//!
//! The recursion is the naive one. The last die shows one of *f* faces, and the others must make
//! up the rest of the total:
//!
//! ```text
//! ways(n, s) = ways(n−1, s−1) + ways(n−1, s−2) + … + ways(n−1, s−f)
//! ```
//!
//! # By hand
//!
//! In how many ways can three four-sided dice total 6?
//!
//! ```text
//! ways(3, 6) = ways(2, 5) + ways(2, 4) + ways(2, 3) + ways(2, 2) = 4 + 3 + 2 + 1 = 10
//! ```
//!
//! The next total asks three of those questions again, and finds them in the cache:
//!
//! ```text
//! ways(3, 7) = ways(2, 6) + ways(2, 5) + ways(2, 4) + ways(2, 3) = 3 + 4 + 3 + 2 = 12
//! ```
//!
//! # In plain integers
//!
//! ```
//! use std::collections::HashMap;
//!
//! fn ways(count: i64, faces: i64, total: i64, cache: &mut HashMap<(i64, i64), u64>) -> u64 {
//!     if count == 0 {
//!         return if total == 0 { 1 } else { 0 };
//!     }
//!     if let Some(&known) = cache.get(&(count, total)) {
//!         return known;
//!     }
//!     let answer = (1..=faces).map(|face| ways(count - 1, faces, total - face, cache)).sum();
//!     cache.insert((count, total), answer);
//!     answer
//! }
//!
//! assert_eq!(ways(3, 4, 7, &mut HashMap::new()), 12);
//! ```
//!
//! # The waste that it removes
//!
//! Rolling 1 then 2 leaves the same question as rolling 2 then 1, and naive recursion answers it
//! both times. Among its *f*ⁿ calls there are only about *n*²*f*/2 different questions. Writing
//! each answer in a cache folds the call tree into a graph of that size.
//!
//! # Cost
//!
//! With *i* dice there are about *if* totals to ask about, which makes *f*(1 + 2 + … + *n*), or about
//! *n*²*f*/2, questions in all. Each takes *f* additions. An exact answer is below *f*ⁿ, so it is up to
//! *n* log₂ *f* bits long, and adding two takes time in proportion.
//!
//! | | time | space |
//! |---|---|---|
//! | float | Θ(*n*²*f*²) | Θ(*n*²*f*) |
//! | exact | Θ(*n*³*f*² log *f*) | Θ(*n*³*f* log *f*) words |
//!
//! # Where it loses
//!
//! Every addition pays for a call and a hash lookup, and the cache keeps every answer for ever.
//! Once the cache outgrows the processor's caches, lookups slow down too, so the time grows faster
//! than the operation count. The variant [`in_order`](fn@in_order) tests that explanation.
//!
//! The first question also goes *n* calls deep before anything is known. Thousands of dice would
//! overflow an ordinary stack, so [`solve`] asks for a larger one, as a Python program would raise
//! its recursion limit.
//!
//! # Further reading
//!
//! Cormen, Leiserson, Rivest and Stein, *Introduction to Algorithms*, the chapter on dynamic
//! programming.
//!
//! # Example
//!
//! ```
//! use dicesum_core::{BigUint, Dice};
//!
//! let ways: Vec<BigUint> = dicesum_memo::solve(Dice::new(20, 6)?);
//! assert_eq!(ways[70 - 20], BigUint::from(189_456_975_899_496_u64));
//! # Ok::<(), dicesum_core::DiceError>(())
//! ```

#![forbid(unsafe_code)]

mod in_order;

use std::collections::HashMap;

use dicesum_core::{Dice, Number, with_stack_for};
pub use in_order::in_order;

/// Answers so far, by number of dice and total.
type Cache<N> = HashMap<(usize, usize), N>;

/// The row of `dice`, by recursion with a cache.
pub fn solve<N: Number>(dice: Dice) -> Vec<N> {
    let (count, faces, mut cache) = (dice.depth(), dice.faces(), Cache::new());
    with_stack_for(count, || {
        (count..=count * faces).map(|total| ways(count, faces, total, &mut cache)).collect()
    })
}

/// The ways for `count` dice to show `total`, or in floats the probability that they do.
fn ways<N: Number>(count: usize, faces: usize, total: usize, cache: &mut Cache<N>) -> N {
    if total < count || total > count * faces {
        return N::zero();
    }
    if count == 0 {
        return N::one();
    }
    if let Some(known) = cache.get(&(count, total)) {
        return known.clone();
    }
    let mut sum = N::zero();
    for face in 1..=faces.min(total) {
        sum += &ways(count - 1, faces, total - face, cache);
    }
    let answer = sum.per_face(faces);
    cache.insert((count, total), answer.clone());
    answer
}
