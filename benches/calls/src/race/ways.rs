//! Four ways to find the chance of one total. The fifth, the saddle point, is a crate.

use std::f64::consts::TAU;

use dicesum_core::{BigUint, Dice};
use num_bigint::BigInt;

use crate::size::{ratio, rolls};

/// How many times the simulation rolls the dice.
pub(super) const TRIALS: u32 = 10_000;

/// The chance of `total`, looked up in the whole row.
pub(super) fn whole_table(dice: Dice, total: usize) -> f64 {
    dicesum_recurrence::probabilities(dice)[total - dice.count()]
}

/// The chance of `total`, by inclusion and exclusion, in exact numbers.
///
/// The terms alternate in sign and dwarf their sum, so in floats they would cancel every digit.
pub(super) fn inclusion_exclusion(dice: Dice, total: usize) -> f64 {
    let (n, f, spare) = (dice.count(), dice.faces(), total - dice.count());
    // Term j shares the spare pips among n dice, after j chosen dice have each taken f too many:
    // C(n, j) · C(spare − j·f + n − 1, n − 1). Each term is the last one times a ratio.
    let mut term = (1..n).fold(BigUint::ONE, |ways, i| ways * (spare + i) / i);
    let mut ways = BigInt::from(term.clone());
    for j in 1..=spare / f {
        for left in (spare - j * f + 1..=spare - (j - 1) * f).rev() {
            term = term * left / (left + n - 1);
        }
        term = term * (n + 1 - j) / j;
        ways += if j % 2 == 0 { BigInt::from(term.clone()) } else { -BigInt::from(term.clone()) };
    }
    ratio(ways.magnitude(), &rolls(dice))
}

/// The share of ten thousand random rolls that come to `total`.
pub(super) fn simulation(dice: Dice, total: usize) -> f64 {
    let mut random = fastrand::Rng::with_seed(6);
    let mut roll = || (0..dice.count()).map(|_| random.usize(1..=dice.faces())).sum::<usize>();
    (0..TRIALS).filter(|_| roll() == total).count() as f64 / f64::from(TRIALS)
}

/// The height at `total` of the normal curve that has the dice's mean and variance.
pub(super) fn normal_curve(dice: Dice, total: usize) -> f64 {
    let (n, f) = (dice.count() as f64, dice.faces() as f64);
    let (mean, variance) = (n * (f + 1.0) / 2.0, n * (f * f - 1.0) / 12.0);
    (-(total as f64 - mean).powi(2) / (2.0 * variance)).exp() / (TAU * variance).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::size::dice;

    #[test]
    fn inclusion_and_exclusion_give_every_total_of_the_example() {
        for (total, ways) in (3..).zip([1, 3, 6, 10, 12, 12, 10, 6, 3, 1]) {
            assert_eq!(inclusion_exclusion(dice(3, 4), total), f64::from(ways) / 64.0);
        }
    }
}
