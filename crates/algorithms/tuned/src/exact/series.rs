//! One count of fair dice of one kind, by inclusion–exclusion.
//!
//! Count the ways as if a die could show any number, then correct for the `j` dice that went
//! past their last face:
//!
//! ```text
//! ways(k) = Σⱼ (−1)ʲ · C(n, j) · C(k − f·j + r, r)
//! ```
//!
//! With r = n − 1 this counts the offset `k`, and with r = n every offset up to `k`. Each term is
//! the last times a ratio of small numbers, and such a series can be summed by *binary splitting*:
//! sum each half as one fraction, and join the two with a few long multiplications.
//!
//! Half the length of those fractions is small primes, which occur about equally above and below.
//! So each term is split into its small primes, which make a short number, and the rest. Only the
//! rest goes into the long products.

use std::iter::{repeat_n, successors};
use std::ops::Range;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering};

use dicesum_core::BigUint;
use num_bigint::BigInt;

use super::multiply::{multiply, quotient, sums_of_products};
use crate::Progress;

/// With fewer terms than this, a half of the series is not worth another thread.
const FEWEST_SHARED_TERMS: u64 = 512;

/// Up to this many small factors, multiplying by each in turn beats splitting them in halves.
const MOST_FACTORS_IN_TURN: u64 = 128;

/// The small primes are taken out of stretches of up to this many factors.
const MOST_FACTORS_UNCANCELLED: u64 = 512;

static SMALL_PRIMES: LazyLock<Vec<u64>> =
    LazyLock::new(|| (2..512).filter(|&n| (2..=u64::isqrt(n)).all(|by| n % by != 0)).collect());

/// The inclusion–exclusion series, read from its last term back to its first. A *step* goes from
/// one term to the next in that order, so step 0 starts at the highest j.
pub(super) struct Series {
    count: u64,
    faces: u64,
    k: u64,
    r: u64,
    /// Enough bits to hold the largest term and some to spare. A longer fraction loses low bits
    /// from both its top and its bottom, which changes the sum by far less than 1.
    precision: u64,
    steps_done: AtomicU64,
}

/// Some consecutive steps of the series, as fractions of the term just before them. After
/// cancelling, both that term and `last` have had their small primes removed.
struct Stretch {
    /// The last of their terms is this over `denominator`.
    last: BigInt,
    /// The sum of their terms is this over `denominator`.
    sum: BigInt,
    denominator: BigInt,
}

impl Series {
    pub(super) fn new(count: u64, faces: u64, k: u64, r: u64) -> Self {
        // C(n, j) is at most 2ⁿ, and C(k + r, r) is at most (k + r)^(k + r) / (kᵏ·rʳ).
        let part = |x: u64| x as f64 * ((k + r + 1) as f64 / (x + 1) as f64).log2();
        let precision = count + (part(k) + part(r)) as u64 + 256;
        Self { count, faces, k, r, precision, steps_done: AtomicU64::new(0) }
    }

    /// How many terms there are after the one for j = 0.
    pub(super) fn terms(&self) -> u64 {
        self.k / self.faces
    }

    pub(super) fn sum(&self, progress: &Progress) -> BigUint {
        let (j, rest) = (self.terms(), self.k % self.faces);
        // The series is in units of its last term, C(n, j) · C(rest + r, r).
        let last_term = || {
            let binomials = [(self.count, j), (rest + self.r, self.r)];
            let binomials = binomials.map(|(n, chosen)| (n, chosen.min(n - chosen)));
            let [a, b] = binomials.map(|(n, chosen)| product(n - chosen + 1..n + 1));
            let [c, d] = binomials.map(|(_, chosen)| product(1..chosen + 1));
            let (above, below) = (multiply(&a, &b), multiply(&c, &d));
            let spare = below.bits().saturating_sub(self.precision);
            (above >> spare, below >> spare)
        };
        // With fewer dice than faces, `in_turn` has already cancelled most factors another way.
        let cancels = self.faces <= self.r && j * self.faces > MOST_FACTORS_UNCANCELLED;
        let series = || self.stretch(0..j, cancels, progress);
        let is_long = j >= FEWEST_SHARED_TERMS;
        let (all, (above, below)) = side_by_side(is_long, series, last_term);
        let denominator = all.denominator;
        let whole = if cancels { denominator * self.small_part(0) } else { denominator };
        let (above, below) = side_by_side(
            is_long,
            || multiply(&above, &(all.sum + &whole)),
            || multiply(&below, &whole),
        );
        // Cutting bits made the quotient slightly inexact, so find eight more bits and round.
        let finer = quotient(&(above << 8_u8), &below).into_parts().1;
        (finer + 128_u8) >> 8_u8
    }

    /// Binary splitting over `steps`. If it `cancels`, the small primes are taken out.
    fn stretch(&self, steps: Range<u64>, cancels: bool, progress: &Progress) -> Stretch {
        let length = steps.end - steps.start;
        let is_within = |factors| length <= 1 || length * self.faces.min(self.r) <= factors;
        if cancels && is_within(MOST_FACTORS_UNCANCELLED) {
            return self.cancel(steps.clone(), self.stretch(steps, false, progress));
        } else if is_within(MOST_FACTORS_IN_TURN) {
            return self.in_turn(steps);
        }
        let middle = steps.start + length / 2;
        let early = || self.stretch(steps.start..middle, cancels, progress);
        let late = || self.stretch(middle..steps.end, cancels, progress);
        let is_long = length >= FEWEST_SHARED_TERMS;
        let (early, late) = side_by_side(is_long, early, late);
        if is_long && length < 2 * FEWEST_SHARED_TERMS {
            progress.set(self.steps_done.fetch_add(length, Ordering::Relaxed), self.terms());
        }

        // last = last·last′, sum = sum·denominator′ + last·sum′, and the denominators multiply.
        let factors =
            [&early.last, &early.sum, &early.denominator, &late.last, &late.sum, &late.denominator];
        let [last, sum, denominator] =
            sums_of_products(factors, [&[(0, 3)], &[(1, 5), (0, 4)], &[(2, 5)]]);
        // `cancel` divides exactly, so the stretches that it is given must not be cut.
        let kept = if is_within(MOST_FACTORS_UNCANCELLED) { u64::MAX } else { self.precision };
        let spare = last.bits().min(denominator.bits()).saturating_sub(kept);
        Stretch { last: last >> spare, sum: sum >> spare, denominator: denominator >> spare }
    }

    /// The term before `step` is n!/r! times the first of these factorials, over the other three.
    fn factorials(&self, step: u64) -> [u64; 4] {
        let j = self.terms() - step;
        let rest = self.k - self.faces * j;
        [rest + self.r, rest, j, self.count - j]
    }

    /// The small primes of the term before `step`.
    fn small_part(&self, step: u64) -> BigInt {
        let [top, rest, j, others] = self.factorials(step);
        small_part_of(&[self.count, top], &[self.r, rest, j, others])
    }

    /// `stretch`, which covers `steps`, without the small primes.
    fn cancel(&self, steps: Range<u64>, stretch: Stretch) -> Stretch {
        let [start, end] = [steps.start, steps.end].map(|step| self.factorials(step));
        let above = small_part_of(&[end[0], start[2]], &[start[0], end[2]]);
        let below = small_part_of(&[end[1], end[3]], &[start[1], start[3]]);
        Stretch {
            last: stretch.last / above,
            sum: stretch.sum * self.small_part(steps.start) / &below,
            denominator: stretch.denominator / below,
        }
    }

    /// A short stretch, one step after another.
    fn in_turn(&self, steps: Range<u64>) -> Stretch {
        let (mut last, mut sum, mut denominator) = (BigInt::ONE, BigInt::ZERO, BigInt::ONE);
        let (fewer, more) = (self.faces.min(self.r), self.faces.max(self.r));
        for step in steps {
            // The term for j − 1 over the term for j is −j / (n − j + 1), times
            // C(rest + f + r, r) / C(rest + r, r), in which all but `fewer` factors cancel.
            let j = self.terms() - step;
            let rest = self.k - self.faces * j;
            scale([&mut last], j, rest + more + 1..rest + more + fewer + 1);
            scale([&mut sum, &mut denominator], self.count - j + 1, rest + 1..rest + fewer + 1);
            last = -last;
            sum += &last;
        }
        Stretch { last, sum, denominator }
    }
}

/// The small primes of a whole number that is the factorials of `above` over those of `below`.
fn small_part_of(above: &[u64], below: &[u64]) -> BigInt {
    let powers = SMALL_PRIMES.iter().flat_map(|&prime| {
        // Legendre's formula: n! holds a prime n/p + n/p² + … times.
        let shares =
            |&n: &u64| successors(Some(n / prime), move |&n| (n >= prime).then(|| n / prime));
        let times = |factorials: &[u64]| factorials.iter().flat_map(shares).sum::<u64>();
        repeat_n(prime, (times(above) - times(below)) as usize)
    });
    let mut product = BigInt::ONE;
    pack(powers, |word| product *= word);
    product
}

/// Does two things, on two threads if they are `long` enough to be worth it.
fn side_by_side<A: Send, B: Send>(
    long: bool,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if long { rayon::join(first, second) } else { (first(), second()) }
}

/// Multiplies each of `numbers` by `first` and by all of `factors`, a full word at a time.
fn scale<const N: usize>(mut numbers: [&mut BigInt; N], first: u64, mut factors: Range<u64>) {
    if factors.end - factors.start > MOST_FACTORS_IN_TURN {
        let long = product(std::mem::take(&mut factors));
        numbers.iter_mut().for_each(|number| **number *= &long);
    }
    pack(factors.chain([first]), |word| numbers.iter_mut().for_each(|number| **number *= word));
}

/// Multiplies `factors` together into full words, and passes each word to `visit`.
fn pack(factors: impl Iterator<Item = u64>, mut visit: impl FnMut(u64)) {
    let join = |word: u64, factor| {
        word.checked_mul(factor).unwrap_or_else(|| {
            visit(word);
            factor
        })
    };
    let word = factors.fold(1, join);
    visit(word);
}

/// The product of a range, by halves, so that the long multiplications are few and balanced.
fn product(factors: Range<u64>) -> BigInt {
    let middle = factors.start.midpoint(factors.end);
    if factors.end - factors.start <= MOST_FACTORS_IN_TURN {
        let mut product = BigInt::ONE;
        scale([&mut product], 1, factors);
        return product;
    }
    multiply(&product(factors.start..middle), &product(middle..factors.end))
}
