//! A benchmark of a wrong answer is worthless, so every point's answer is checked.

mod identity;

use dicesum::registry::{self, Algorithm, Dice, FloatError, Numbers, Row};
use dicesum_core::BigUint;
use dicesum_report::results::Verification;

/// An algorithm's answer, in either kind of number.
pub(crate) enum Answer {
    Exact(Row<BigUint>),
    Float(Row<f64>),
}

/// Relative bounds hold down to here, near the end of `f64`.
const SMALLEST_TRUSTED: f64 = 1e-290;

/// The most that checking against another algorithm may cost, by the registry's forecast.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub(crate) seconds: f64,
    pub(crate) bytes: f64,
}

pub(crate) const ALLOWANCE: Allowance = Allowance { seconds: 0.25, bytes: 2.5e8 };

/// Checks `answer` against an identity, and entry by entry against another algorithm if one can
/// get this far. Returns the stronger of the checks made, or what is wrong.
pub(crate) fn verify(
    algorithm: &Algorithm,
    dice: Dice,
    answer: &Answer,
    allowance: Allowance,
) -> Result<Verification, String> {
    let (numbers, length) = match answer {
        Answer::Exact(row) => (Numbers::Exact, row.iter().len()),
        Answer::Float(row) => (Numbers::Float, row.iter().len()),
    };
    if length != dice.totals() {
        return Err(format!("it has {length} entries, not {}", dice.totals()));
    }
    let oracle = oracle(algorithm, dice, numbers, allowance);
    let identity = match answer {
        Answer::Exact(row) => {
            if let Some(other) = oracle {
                let expected = other.exact(dice);
                compare(dice, other, row.iter(), expected.iter(), |given, true_| given == true_)?;
            }
            identity::exact(dice, row.iter())?
        }
        Answer::Float(row) => {
            let bound = algorithm.float_error(dice);
            if let Some(other) = oracle {
                let (expected, bounds) = (other.float(dice), [bound, other.float_error(dice)]);
                compare(dice, other, row.iter(), expected.iter(), |&a, &b| agree(a, b, bounds))?;
            }
            identity::float(dice, row.iter(), bound)?
        }
    };
    Ok(match oracle {
        Some(other) => Verification::Algorithm(other.name.to_owned()),
        None => Verification::Identity(identity.to_owned()),
    })
}

/// The cheapest algorithm that shares no code with `algorithm` and keeps its tails.
fn oracle(
    algorithm: &Algorithm,
    dice: Dice,
    numbers: Numbers,
    allowance: Allowance,
) -> Option<&'static Algorithm> {
    let family = |algorithm: &Algorithm| algorithm.variant_of.unwrap_or(algorithm.name);
    let keeps_tails = |other: &Algorithm| {
        numbers == Numbers::Exact || matches!(other.float_error(dice), FloatError::Relative(_))
    };
    (registry::algorithms().iter())
        .filter(|other| family(other) != family(algorithm) && keeps_tails(other))
        .map(|other| (other, other.cost(dice, numbers)))
        .filter(|(_, cost)| cost.seconds <= allowance.seconds && cost.bytes <= allowance.bytes)
        .min_by(|(_, first), (_, second)| first.seconds.total_cmp(&second.seconds))
        .map(|(other, _)| other)
}

fn compare<N: std::fmt::Debug>(
    dice: Dice,
    oracle: &Algorithm,
    given: impl Iterator<Item = N>,
    expected: impl Iterator<Item = N>,
    agree: impl Fn(&N, &N) -> bool,
) -> Result<(), String> {
    let mut pairs = (dice.count()..).zip(given.zip(expected));
    match pairs.find(|(_, (given, expected))| !agree(given, expected)) {
        None => Ok(()),
        Some((total, (given, expected))) => Err(format!(
            "for the total {total} it gives {given:?}, and {} gives {expected:?}",
            oracle.name
        )),
    }
}

/// Whether two floats are as close as the bounds of their methods promise. NaN never is.
fn agree(given: f64, expected: f64, bounds: [FloatError; 2]) -> bool {
    let allowed = bounds.map(|bound| allowed_error(bound, expected));
    (given - expected).abs() <= allowed[0] + allowed[1]
}

/// How far an entry of about this size may be from the truth.
fn allowed_error(bound: FloatError, entry: f64) -> f64 {
    match bound {
        FloatError::Relative(_) if entry.abs() < SMALLEST_TRUSTED => SMALLEST_TRUSTED,
        FloatError::Relative(share) => share * entry.abs(),
        FloatError::Absolute(amount) => amount,
        _ => unreachable!("the benchmark must learn every kind of bound in the registry"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::size::dice;

    const AMPLE: Allowance = Allowance { seconds: 1.0, bytes: 1e9 };
    const NOTHING: Allowance = Allowance { seconds: 0.0, bytes: 0.0 };

    fn named(name: &str) -> &'static Algorithm {
        registry::find(name).unwrap()
    }

    fn answers(algorithm: &Algorithm, dice: Dice) -> [Answer; 2] {
        [Answer::Exact(algorithm.exact(dice)), Answer::Float(algorithm.float(dice))]
    }

    #[test]
    fn right_answers_pass_by_another_family_or_by_identity() {
        for algorithm in registry::algorithms() {
            for answer in answers(algorithm, dice(5, 6)) {
                let by_algorithm = verify(algorithm, dice(5, 6), &answer, AMPLE).unwrap();
                let Verification::Algorithm(other) = by_algorithm else { panic!("no oracle") };
                assert!(other != algorithm.name && Some(&*other) != algorithm.variant_of);
                let by_identity = verify(algorithm, dice(5, 6), &answer, NOTHING);
                assert!(matches!(by_identity, Ok(Verification::Identity(_))));
            }
        }
    }

    #[test]
    fn the_answer_to_another_question_fails_either_way() {
        // 4d4 and 6d3 both have 13 totals.
        for allowance in [AMPLE, NOTHING] {
            for answer in answers(named("window"), dice(6, 3)) {
                assert!(verify(named("window"), dice(4, 4), &answer, allowance).is_err());
                assert!(verify(named("window"), dice(5, 3), &answer, allowance).is_err());
            }
        }
    }

    #[test]
    fn lost_tails_pass_only_for_a_method_that_admits_to_losing_them() {
        let noisy = Answer::Float(named("fft").float(dice(100, 6)));
        for allowance in [AMPLE, NOTHING] {
            assert!(verify(named("fft"), dice(100, 6), &noisy, allowance).is_ok());
            assert!(verify(named("window"), dice(100, 6), &noisy, allowance).is_err());
        }
    }

    #[test]
    fn nan_agrees_with_nothing() {
        assert!(!agree(f64::NAN, 0.5, [FloatError::Absolute(1.0); 2]));
    }
}
