//! Transform, power, inverse, modulo primes: the number-theoretic transform.

use dicesum_core::{BigUint, Dice};

use crate::prime::{PRIME_BITS, Prime};

/// The exact ways for every total of `dice`.
///
/// No entry exceeds *f*ⁿ, so its remainders modulo primes whose product exceeds *f*ⁿ determine it.
pub fn ways(dice: Dice) -> Vec<BigUint> {
    let primes: Vec<Prime> = Prime::all().take(primes_needed(dice)).collect();
    let product: BigUint = primes.iter().map(|prime| prime.value).product();

    // The Chinese remainder theorem. `others` is a multiple of every prime but one, so adding
    // multiples of it sets that prime's remainder and leaves the rest alone. Adding it `correction`
    // times raises that remainder by exactly 1.
    let mut row = vec![BigUint::ZERO; dice.totals()];
    for prime in primes {
        let others = &product / prime.value;
        let remainder = u64::try_from(&others % prime.value).expect("it is below the prime");
        let correction = prime.inverse(remainder);
        for (ways, wanted) in row.iter_mut().zip(ways_modulo(dice, prime)) {
            *ways += &others * prime.multiply(wanted, correction);
        }
    }
    row.into_iter().map(|ways| ways % &product).collect()
}

/// The row of `dice` modulo one prime, padded with zeros.
fn ways_modulo(dice: Dice, prime: Prime) -> Vec<u64> {
    let length = transform_length(dice);
    let root = prime.root_of_unity(length);
    let mut values = vec![0; length];
    values[..dice.faces()].fill(1);

    transform(&mut values, root, prime);
    let per_length = prime.inverse(length as u64);
    for value in &mut values {
        *value = prime.multiply(prime.power(*value, dice.count() as u64), per_length);
    }
    // The inverse is the same transform, run with the reciprocal root and divided by the length.
    transform(&mut values, prime.inverse(root), prime);
    values
}

/// Replaces a polynomial's coefficients with its values at 1, `root`, `root`², and so on.
///
/// Split the polynomial into even and odd powers, P(x) = E(x²) + x·O(x²). Then
/// P(−x) = E(x²) − x·O(x²), so two transforms of half the length give every value.
fn transform(values: &mut [u64], root: u64, prime: Prime) {
    let length = values.len();
    let next_power = |&power: &u64| Some(prime.multiply(power, root));
    let powers: Vec<u64> = std::iter::successors(Some(1), next_power).take(length / 2).collect();

    // Splitting into even and odd again and again leaves the entries in bit-reversed order.
    for index in 1..length {
        let reversed = index.reverse_bits() >> (usize::BITS - length.ilog2());
        if index < reversed {
            values.swap(index, reversed);
        }
    }
    for half in (0..length.ilog2()).map(|level| 1 << level) {
        for block in values.chunks_mut(2 * half) {
            let (evens, odds) = block.split_at_mut(half);
            let points = powers.iter().step_by(length / (2 * half));
            for ((even, odd), &x) in evens.iter_mut().zip(odds).zip(points) {
                let x_odd = prime.multiply(x, *odd);
                (*even, *odd) = (prime.add(*even, x_odd), prime.subtract(*even, x_odd));
            }
        }
    }
}

/// The shortest power of two that holds the die and the answer.
pub(crate) fn transform_length(dice: Dice) -> usize {
    dice.totals().max(dice.faces()).next_power_of_two()
}

/// How many primes make a product above *f*ⁿ. The spare bit covers the logarithm's rounding.
pub(crate) fn primes_needed(dice: Dice) -> usize {
    let bits = dice.count() as f64 * (dice.faces() as f64).log2() + 1.0;
    (bits / f64::from(PRIME_BITS)).ceil() as usize
}
