//! Findings about the answers themselves, which are the same on any machine but for rounding.

mod accuracy;
mod breaking;
mod distributions;

pub(crate) use accuracy::accuracy;
pub(crate) use breaking::breaking_points;
use dicesum::registry::{self, Algorithm, FloatError, Numbers};
use dicesum_calls::{ratio, rolls};
use dicesum_core::{BigUint, Dice};
pub(crate) use distributions::distributions;
use num_bigint::BigInt;
use num_traits::Float;

const FACES: usize = 6;

/// The floats that are worth a look: each lesson's, and those of a variant that loses the tails
/// where its lesson keeps them. A control is only there to be timed.
fn float_methods() -> impl Iterator<Item = &'static Algorithm> {
    registry::algorithms().iter().filter(|algorithm| {
        let lesson = algorithm.variant_of.and_then(registry::find);
        let is_control = algorithm.control_for(Numbers::Float).is_some();
        lesson.is_none_or(|lesson| loses_tails(algorithm) && !loses_tails(lesson) && !is_control)
    })
}

fn loses_tails(algorithm: &Algorithm) -> bool {
    matches!(algorithm.float_error(dicesum_calls::dice(1, FACES)), FloatError::Absolute(_))
}

fn exact_ways(dice: Dice) -> Vec<BigUint> {
    dicesum_recurrence::solve(dice)
}

/// The relative error of each entry of `row`. Only the last division is rounded.
fn relative_errors(dice: Dice, row: &[f64]) -> Vec<f64> {
    let rolls = BigInt::from(rolls(dice));
    let error = |(given, ways): (&f64, BigUint)| {
        // given = ±mantissa / 2^shift, so multiply it and ways / rolls through by both divisors.
        let (mantissa, exponent, sign) = given.integer_decode();
        let expected = BigInt::from(ways) << exponent.unsigned_abs();
        let difference = BigInt::from(sign) * mantissa * &rolls - &expected;
        ratio(difference.magnitude(), expected.magnitude())
    };
    row.iter().zip(exact_ways(dice)).map(error).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use dicesum_calls::dice;

    #[test]
    fn relative_errors_are_exact() {
        // Two coins: ¼, ½ and ¼.
        assert_eq!(relative_errors(dice(2, 2), &[0.25, 0.0, -0.5]), [0.0, 1.0, 3.0]);
        // The float nearest to ⅓ is (2⁵⁴ − 1) / (3 × 2⁵⁴).
        assert_eq!(relative_errors(dice(1, 3), &[1.0 / 3.0; 3]), [0.5_f64.powi(54); 3]);
    }
}
