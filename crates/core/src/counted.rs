//! A number that counts the arithmetic done on it.

use std::cell::Cell;
use std::ops::{AddAssign, SubAssign};

use num_bigint::BigUint;
use num_complex::Complex64;

use crate::{Number, Wide};

/// How much arithmetic a computation did. The figures are the same on every machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Operations {
    /// Additions, subtractions, multiplications and divisions of whole entries.
    pub arithmetic: u64,
    /// The same work in 64-bit words, as done by hand: the longer operand's length for an
    /// addition or subtraction, and the product of the lengths for the other two. A float is one
    /// word long, and a complex one is two.
    pub words: u64,
}

impl Operations {
    /// Figures that come from a formula, for work that [`Counted`] cannot see.
    pub const fn new(arithmetic: u64, words: u64) -> Self {
        Self { arithmetic, words }
    }
}

thread_local! {
    static DONE: Cell<Operations> = const { Cell::new(Operations::new(0, 0)) };
}

/// Runs `work`, and returns the arithmetic that it did on [`Counted`] numbers on this thread.
///
/// Parallel code must be run inside a pool of one thread to be counted in full.
///
/// ```
/// use dicesum_core::{Counted, Number, count_operations};
///
/// let operations = count_operations(|| {
///     let mut sum = Counted::<f64>::zero();
///     sum += &Counted::one();
///     sum.per_face(6)
/// });
/// assert_eq!(operations.arithmetic, 2);
/// ```
pub fn count_operations<T>(work: impl FnOnce() -> T) -> Operations {
    let before = DONE.get();
    work();
    let after = DONE.get();
    Operations::new(after.arithmetic - before.arithmetic, after.words - before.words)
}

pub(crate) fn add_to_count(more: Operations) {
    let done = DONE.get();
    DONE.set(Operations::new(done.arithmetic + more.arithmetic, done.words + more.words));
}

fn record(words: u64) {
    add_to_count(Operations::new(1, words));
}

/// A [`Number`] that reports each operation to [`count_operations`].
#[derive(Clone, Debug)]
pub struct Counted<N>(N);

mod sealed {
    /// The facts about a number type that [`Counted`](super::Counted) needs to count its work.
    pub trait Measured: crate::Number {
        /// Whether `per_face` does any arithmetic.
        const IS_PROBABILITY: bool = true;

        fn words(&self) -> u64 {
            1
        }
    }
}
use sealed::Measured;

impl Measured for f64 {}

impl Measured for Wide {}

impl Measured for Complex64 {
    fn words(&self) -> u64 {
        2
    }
}

impl Measured for BigUint {
    const IS_PROBABILITY: bool = false;

    fn words(&self) -> u64 {
        self.bits().div_ceil(64).max(1)
    }
}

impl From<Complex64> for Counted<Complex64> {
    fn from(value: Complex64) -> Self {
        Self(value)
    }
}

impl<N: Measured> AddAssign<&Self> for Counted<N> {
    fn add_assign(&mut self, other: &Self) {
        record(self.0.words().max(other.0.words()));
        self.0 += &other.0;
    }
}

impl<N: Measured> SubAssign<&Self> for Counted<N> {
    fn sub_assign(&mut self, other: &Self) {
        record(self.0.words().max(other.0.words()));
        self.0 -= &other.0;
    }
}

impl<N: Measured> Number for Counted<N> {
    fn zero() -> Self {
        Self(N::zero())
    }

    fn one() -> Self {
        Self(N::one())
    }

    fn per_face(self, faces: usize) -> Self {
        if N::IS_PROBABILITY {
            record(1);
        }
        Self(self.0.per_face(faces))
    }

    fn times(&self, other: &Self) -> Self {
        record(self.0.words() * other.0.words());
        Self(self.0.times(&other.0))
    }

    fn times_whole(&self, factor: usize) -> Self {
        record(self.0.words());
        Self(self.0.times_whole(factor))
    }

    fn over_whole(self, divisor: usize) -> Self {
        record(self.0.words());
        Self(self.0.over_whole(divisor))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_numbers_cost_their_length_in_words() {
        let three_words = Counted(BigUint::ONE << 128_u32);
        let operations = count_operations(|| {
            let mut five_words = three_words.times(&three_words); // 9
            five_words += &three_words; // 5
            five_words -= &three_words; // 5
            five_words.times_whole(2).over_whole(2).per_face(6) // 5, 5 and nothing
        });
        assert_eq!(operations, Operations::new(5, 29));
    }

    #[test]
    fn each_count_starts_afresh_and_leaves_the_arithmetic_alone() {
        let mut number = Counted(5.0);
        for left in [4.0, 3.0] {
            assert_eq!(count_operations(|| number -= &Counted::one()), Operations::new(1, 1));
            assert_eq!(number.0, left);
        }
    }
}
