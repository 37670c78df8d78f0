//! A denominator that many numerators share.

use std::sync::OnceLock;

use dicesum_core::BigUint;
use num_integer::Integer;

use super::estimate::Estimate;
use super::natural::Natural;

/// A positive number, with what it takes to divide by it and to cancel against it.
#[derive(Clone, Debug)]
pub(crate) struct Denominator {
    pub(crate) value: Natural,
    reciprocal: Estimate,
    /// Numbers that between them have every prime factor of the value.
    bases: Vec<u64>,
    /// The same primes, packed into as few words as will hold them.
    packed: OnceLock<Vec<u64>>,
}

impl Denominator {
    pub(crate) fn new(value: &BigUint, bases: impl IntoIterator<Item = u64>) -> Self {
        let value = Natural::from(value);
        let reciprocal = Estimate::of(&value).reciprocal();
        Self { value, reciprocal, bases: bases.into_iter().collect(), packed: OnceLock::new() }
    }

    /// `numerator` divided by this denominator, or `None` if `numerator` is zero.
    pub(super) fn estimate(&self, numerator: &Natural) -> Option<Estimate> {
        (!numerator.is_zero()).then(|| Estimate::of(numerator).times(self.reciprocal))
    }

    /// The number with these ASCII `digits`, divided by this denominator, to about 15 digits.
    pub(crate) fn share(&self, digits: &[u8]) -> f64 {
        let (head, rest) = digits.split_at(digits.len().min(38));
        let above = head.iter().fold(0, |above, digit| 10 * above + u128::from(digit - b'0'));
        let (below, dropped) = self.value.leading();
        above as f64 / below as f64 * 10_f64.powf(rest.len() as f64 - dropped as f64)
    }

    /// Appends `numerator` over this in lowest terms, with no `/1`.
    ///
    /// Euclid's algorithm would take time quadratic in the digits. But the number of rolls is a
    /// product of the dice's weights, so any common factor is made of their primes. Multiplying
    /// those together into one word lets a single pass over the digits test for all of them.
    pub(crate) fn write_fraction(&self, numerator: &Natural, out: &mut Vec<u8>) {
        if numerator.is_zero() || *numerator == self.value {
            return out.push(if numerator.is_zero() { b'0' } else { b'1' });
        }
        let (mut above, mut below) = (numerator.clone(), self.value.clone());
        for &word in self.packed.get_or_init(|| pack_primes(&self.bases)) {
            let mut common = word;
            loop {
                // Dividing adds no primes, so each round need only try those that the last one found.
                common = highest_power(common);
                for number in [&above, &below] {
                    if common > 1 {
                        common = common.gcd(&number.remainder(common));
                    }
                }
                if common == 1 {
                    break;
                }
                above.divide(common);
                below.divide(common);
            }
        }
        above.write(out);
        if below.leading() != (1, 0) {
            out.push(b'/');
            below.write(out);
        }
    }
}

/// A few words above 1 that between them have the prime factors of `bases`, and no others.
pub(crate) fn pack_primes(bases: &[u64]) -> Vec<u64> {
    let mut words: Vec<u64> = Vec::new();
    for &base in bases {
        // This is `base` without the primes that some word already has.
        let new = words.iter().fold(base, |mut new, word| {
            while let common @ 2.. = new.gcd(&(word % new)) {
                new /= common;
            }
            new
        });
        match words.last_mut() {
            Some(last) if last.checked_mul(new).is_some() => *last *= new,
            _ => words.extend((new > 1).then_some(new)),
        }
    }
    words
}

/// The highest power of `base`, which is above 1, that fits a word.
fn highest_power(base: u64) -> u64 {
    base.pow(u64::MAX.ilog(base))
}
