//! Checks that need no second answer.
//!
//! A row lists the coefficients of (1 + *x* + … + *x*^(*f*−1))ⁿ. So put a number in for *x*, and
//! evaluate both sides.

use dicesum::registry::{Dice, FloatError};
use dicesum_core::BigUint;

use super::allowed_error;

/// 2⁶¹ − 1.
const PRIME: u64 = (1 << 61) - 1;
/// The value put in for *x*. Any number unrelated to the dice will do.
const X: u64 = 1_414_213_562_373_095_048;

/// Evaluates modulo a prime. A wrong row of *L* entries passes for at most *L* of the 2⁶¹ values
/// of *x*, unless each of its errors is a multiple of the prime.
pub(super) fn exact(
    dice: Dice,
    row: impl DoubleEndedIterator<Item = BigUint>,
) -> Result<&'static str, String> {
    let modulo = |number: u128| (number % u128::from(PRIME)) as u64;
    let horner = |sum: u64, term: u64| modulo(u128::from(sum) * u128::from(X) + u128::from(term));
    let remainder = |ways: BigUint| {
        let words = ways.iter_u64_digits().rev();
        // Modulo the prime, 2⁶⁴ is 8 and 2⁶¹ is 1, so long numbers need no division.
        let fold = |number: u128| (number & u128::from(PRIME)) + (number >> 61);
        modulo(words.fold(0, |rest, word| fold(8 * rest + u128::from(word))))
    };
    let given = row.rev().map(remainder).fold(0, horner);
    let die = std::iter::repeat_n(1, dice.faces()).fold(0, horner);
    let expected = BigUint::from(die).modpow(&dice.count().into(), &PRIME.into());
    if expected == given.into() {
        Ok("the generating polynomial modulo a prime")
    } else {
        Err("its entries are not the coefficients of the die's polynomial to the power n".into())
    }
}

/// Evaluates at *x* = e^*t*. Each *t* gives most weight to the totals a certain number of standard
/// deviations from the mean, so together they reach far into both tails.
pub(super) fn float(
    dice: Dice,
    row: impl Iterator<Item = f64>,
    bound: FloatError,
) -> Result<&'static str, String> {
    let deviations: &[f64] = match bound {
        FloatError::Relative(_) => &[0.0, -1.0, 1.0, -5.0, 5.0, -12.0, 12.0, -24.0, 24.0],
        // The tails are noise, so only the plain sum can be asked for.
        _ => &[0.0],
    };
    let (count, faces) = (dice.count() as f64, dice.faces() as f64);
    let standard_deviation = (count * (faces * faces - 1.0) / 12.0).sqrt().max(1.0);
    let middle = (dice.totals() - 1) as f64 / 2.0;
    let tilts: Vec<(f64, f64)> = (deviations.iter())
        .map(|deviations| deviations / standard_deviation)
        .map(|t| (t, count * log_mean_growth(dice.faces(), t)))
        .collect();

    // For each tilt, the weighted sum, which should be 1, and how far off it may be.
    let mut sums = vec![(0.0, 1e-12); tilts.len()];
    for (index, chance) in row.enumerate().filter(|&(_, chance)| chance != 0.0) {
        for (&(t, log_expected), (sum, allowed)) in tilts.iter().zip(&mut sums) {
            let weight = (t * (index as f64 - middle) - log_expected).exp();
            *sum += weight * chance;
            *allowed += weight * allowed_error(bound, chance) + f64::EPSILON;
        }
    }
    let holds = |&(sum, allowed): &(f64, f64)| (sum - 1.0).abs() <= allowed && allowed < 1e-3;
    match sums.iter().position(|sum| !holds(sum)) {
        None => Ok("the moment generating function"),
        Some(tilt) => Err(format!(
            "weighted towards {} standard deviations from the mean, its entries add up to {}, not 1",
            deviations[tilt], sums[tilt].0
        )),
    }
}

/// The logarithm of the mean of e^(*t* × (face − mean face)) over one die.
fn log_mean_growth(faces: usize, t: f64) -> f64 {
    // Opposite faces pair up into cosh y = 1 + 2 sinh²(y/2), which keeps its digits for a tiny t.
    let middle = (faces - 1) as f64 / 2.0;
    let excess = (0..faces).map(|face| 2.0 * (t * (face as f64 - middle) / 2.0).sinh().powi(2));
    (excess.sum::<f64>() / faces as f64).ln_1p()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::size::dice;

    #[test]
    fn one_way_moved_between_two_long_counts_is_caught() {
        let mut row: Vec<BigUint> = dicesum_rolling::solve(dice(90, 6));
        assert!(exact(dice(90, 6), row.iter().cloned()).is_ok());
        row[200] += 1_u8;
        row[201] -= 1_u8;
        assert!(exact(dice(90, 6), row.into_iter()).is_err());
    }

    #[test]
    fn a_fault_in_a_far_tail_is_caught() {
        let bound = FloatError::Relative(1e-11);
        let right: Vec<f64> = dicesum_rolling::solve(dice(1000, 6));
        assert!(float(dice(1000, 6), right.iter().copied(), bound).is_ok());
        // 12 standard deviations above the mean, where the probability is about 10⁻³⁴.
        for fault in [1.0001, 0.0, f64::NAN, f64::INFINITY] {
            let mut row = right.clone();
            row[3150] *= fault;
            assert!(float(dice(1000, 6), row.into_iter(), bound).is_err(), "{fault}");
        }
        assert!(float(dice(1000, 6), right.iter().map(|_| 0.0), bound).is_err());
    }
}
