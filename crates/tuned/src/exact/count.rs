//! The ways for one total or one range, without the rest of the row.
//!
//! For fair dice of one kind, inclusion–exclusion gives a closed form. Count the ways as if a die
//! could show any number, then correct for the `j` dice that went past their last face:
//!
//! ```text
//! ways(k) = Σⱼ (−1)ʲ · C(n, j) · C(k − f·j + r, r)
//! ```
//!
//! With r = n − 1 this counts the offset `k`, and with r = n every offset up to `k`. Each term is
//! the last times a ratio of small numbers, and such a series can be summed by *binary splitting*:
//! sum each half as one fraction, and join the two with a few long multiplications.

use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicU64, Ordering};

use dicesum_core::{BigUint, Cost};
use num_bigint::BigInt;

use super::multiply::multiply;
use super::table::is_better_listed;
use super::{Entries, ExactTable, from_words};
use crate::sum::Die;
use crate::{Progress, Sum};

/// With fewer terms than this, a half of the series is not worth another thread.
const FEWEST_SHARED_TERMS: u64 = 512;

/// A forecast of what [`ways_between`] takes.
pub fn ways_between_cost(sum: &Sum, offsets: RangeInclusive<u64>) -> Cost {
    if is_better_listed(sum) {
        return ExactTable::cost(sum);
    }
    let (sum, stride) = sum.without_stride();
    let Some((first, last)) = indices(&sum, stride, &offsets) else { return Cost::default() };
    let Some((&Die::Fair(faces), count)) = sum.only_die() else { return Entries::cost(&sum, last) };

    let series = Series::new(count, faces, last.min(sum.span() / 2), count);
    let factors = series.terms() as f64 * (faces.min(count) + 1) as f64 + faces.min(count) as f64;
    let long_numbers = 40.0 * (sum.bits() / 64.0).powf(1.5);
    let nanoseconds = 20.0 * factors * (factors + 2.0).log2() + long_numbers;
    Cost::new(nanoseconds * if first == last { 1e-9 } else { 2e-9 }, 60.0 * sum.bits())
}

/// The ways for all the totals in a range of offsets together.
pub fn ways_between(sum: &Sum, offsets: RangeInclusive<u64>, progress: &Progress) -> BigUint {
    if is_better_listed(sum) {
        let table = ExactTable::new(sum, progress);
        return table.iter().filter(|(at, _)| offsets.contains(at)).map(|(_, ways)| ways).sum();
    }
    let (sum, stride) = sum.without_stride();
    let Some((first, last)) = indices(&sum, stride, &offsets) else { return BigUint::ZERO };
    if let Some((&Die::Fair(faces), count)) = sum.only_die() {
        return fair_ways_between(count, faces, first, last, progress) * sum.product(|_| 1);
    }
    let mut entries = Entries::new(&sum, last);
    let mut ways = BigUint::ZERO;
    for k in 0..=last {
        let entry = entries.advance();
        if k >= first {
            ways += from_words(entry);
        }
        progress.set(k, last);
    }
    ways
}

/// The first and last entries in the range, mirrored to the nearer end if the row is symmetric.
fn indices(sum: &Sum, stride: u64, offsets: &RangeInclusive<u64>) -> Option<(u64, u64)> {
    let (first, last) =
        (offsets.start().div_ceil(stride), (offsets.end() / stride).min(sum.span()));
    if first > last {
        None
    } else if sum.is_symmetric() && sum.span() - first < last {
        Some((sum.span() - last, sum.span() - first))
    } else {
        Some((first, last))
    }
}

fn fair_ways_between(
    count: u64,
    faces: u64,
    first: u64,
    last: u64,
    progress: &Progress,
) -> BigUint {
    if first == last {
        return Series::new(count, faces, first, count - 1).sum(progress);
    }
    let span = count * (faces - 1);
    let below = |end: u64| match end {
        0 => BigUint::ZERO,
        _ => Series::new(count, faces, end - 1, count).sum(progress),
    };
    if last <= span / 2 {
        return below(last + 1) - below(first);
    }
    num_traits::Pow::pow(BigUint::from(faces), count) - below(first) - below(span - last)
}

/// The inclusion–exclusion series, read from its last term back to its first.
struct Series {
    count: u64,
    faces: u64,
    k: u64,
    r: u64,
    /// Enough bits to hold the largest term and some to spare. Longer numbers are cut to this.
    precision: u64,
    steps_done: AtomicU64,
}

/// Some consecutive steps of the series, as fractions of the term just before them.
struct Stretch {
    /// Over the denominator, the last of their terms.
    last: BigInt,
    /// Over the denominator, the sum of their terms.
    sum: BigInt,
    denominator: BigInt,
}

impl Series {
    fn new(count: u64, faces: u64, k: u64, r: u64) -> Self {
        // C(n, j) is at most 2ⁿ, and C(k + r, r) is at most (k + r)^(k + r) / (kᵏ·rʳ).
        let part = |x: u64| x as f64 * ((k + r + 1) as f64 / (x + 1) as f64).log2();
        let precision = count + (part(k) + part(r)) as u64 + 256;
        Self { count, faces, k, r, precision, steps_done: AtomicU64::new(0) }
    }

    /// How many terms there are after the one for j = 0.
    fn terms(&self) -> u64 {
        self.k / self.faces
    }

    fn sum(&self, progress: &Progress) -> BigUint {
        let (j, rest) = (self.terms(), self.k % self.faces);
        let all = self.stretch(0..j, progress);
        let binomials = [(self.count, j), (rest + self.r, self.r)];
        let (mut above, mut below) = (all.sum + &all.denominator, all.denominator);
        for (n, chosen) in binomials.map(|(n, chosen)| (n, chosen.min(n - chosen))) {
            above = multiply(&above, &product(n - chosen + 1..n + 1));
            below = multiply(&below, &product(1..chosen + 1));
        }
        // The quotient is whole but for the bits that were cut, and only its own length matters.
        let (above, below) = (above.into_parts().1, below.into_parts().1);
        let spare = below.bits().saturating_sub(above.bits().saturating_sub(below.bits()) + 64);
        let (above, below) = (above >> spare, below >> spare);
        (above + (&below >> 1_u8)) / below
    }

    fn stretch(&self, steps: Range<u64>, progress: &Progress) -> Stretch {
        let length = steps.end - steps.start;
        match length {
            0 => return Stretch { last: BigInt::ONE, sum: BigInt::ZERO, denominator: BigInt::ONE },
            1 => return self.step(steps.start),
            _ => {}
        }
        let middle = steps.start + length / 2;
        let early = || self.stretch(steps.start..middle, progress);
        let late = || self.stretch(middle..steps.end, progress);
        let is_long = length >= FEWEST_SHARED_TERMS;
        let (early, late) = if is_long { rayon::join(early, late) } else { (early(), late()) };
        if is_long && length < 2 * FEWEST_SHARED_TERMS {
            progress.set(self.steps_done.fetch_add(length, Ordering::Relaxed), self.terms());
        }

        let last = multiply(&early.last, &late.last);
        let sum = multiply(&early.sum, &late.denominator) + multiply(&early.last, &late.sum);
        let denominator = multiply(&early.denominator, &late.denominator);
        let spare = last.bits().min(denominator.bits()).saturating_sub(self.precision);
        Stretch { last: last >> spare, sum: sum >> spare, denominator: denominator >> spare }
    }

    /// The ratio of the term for j − 1 to the term for j.
    fn step(&self, step: u64) -> Stretch {
        let j = self.terms() - step;
        let rest = self.k - self.faces * j;
        // C(rest + f + r, r) / C(rest + r, r), once the common factors have cancelled.
        let (fewer, more) = (self.faces.min(self.r), self.faces.max(self.r));
        let last = -product(rest + more + 1..rest + more + fewer + 1) * j;
        let denominator = product(rest + 1..rest + fewer + 1) * (self.count - j + 1);
        Stretch { sum: last.clone(), last, denominator }
    }
}

/// The product of a range, by halves, so that the long multiplications are few and balanced.
fn product(factors: Range<u64>) -> BigInt {
    let middle = factors.start.midpoint(factors.end);
    if factors.end - factors.start <= 16 {
        return factors.product();
    }
    multiply(&product(factors.start..middle), &product(middle..factors.end))
}
