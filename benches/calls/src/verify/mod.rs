//! A benchmark of a wrong answer is worthless, so every point's answer is checked.

mod identity;

use dicesum::registry::{self, Algorithm, Dice, FloatError, Numbers};
use dicesum_core::Cost;
use dicesum_report::results::Verification;
use serde::{Deserialize, Serialize};

use crate::entry::{Answer, Entry};

/// How an answer was found to be right.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checked {
    /// The stronger of the checks that it passed.
    pub by: Verification,
    /// For floats, the most that an entry is off as a share of itself, if that is known.
    pub relative_error: Option<f64>,
}

/// Relative bounds hold down to here, near the end of `f64`.
const SMALLEST_TRUSTED: f64 = 1e-290;

/// The most that checking against another algorithm may cost, by the registry's forecast.
pub(crate) const ALLOWANCE: Cost = Cost::new(0.25, 2.5e8);

/// The same once an answer has failed the identity. Only another algorithm can say at which total
/// it is wrong, and that is worth a longer wait.
const AMPLE: Cost = Cost::new(3.0, 2e9);

/// Checks `answer` against an identity, and entry by entry against another algorithm if one can
/// get this far. Returns the stronger of the checks made, or what is wrong.
pub(crate) fn verify(
    entry: Entry,
    dice: Dice,
    answer: &Answer,
    allowance: Cost,
) -> Result<Checked, String> {
    let (numbers, length) = match answer {
        Answer::Exact(row) => (Numbers::Exact, row.iter().len()),
        Answer::Float(row) => (Numbers::Float, row.iter().len()),
    };
    if length != dice.totals() {
        let (lowest, highest) = (dice.count(), dice.count() * dice.faces());
        let totals = dice.totals();
        return Err(format!(
            "it has {length} entries, and the totals from {lowest} to {highest} are {totals}"
        ));
    }
    let identity = identity_of(entry, dice, answer);
    let oracle = oracle(entry, dice, numbers, if identity.is_ok() { allowance } else { AMPLE });
    // The other algorithm may be the one that an edit has broken, and then it is no judge.
    let oracle = oracle.map(Entry::BuiltIn).map(|other| (other, other.solve(dice, numbers)));
    let oracle = oracle.filter(|(other, expected)| identity_of(*other, dice, expected).is_ok());

    let promised = match (numbers, entry.float_error(dice)) {
        (Numbers::Float, FloatError::Relative(share)) => Some(share),
        _ => None,
    };
    let mut measured = None;
    match (answer, &oracle) {
        (Answer::Exact(row), Some((other, Answer::Exact(expected)))) => {
            compare(dice, *other, row.iter(), expected.iter(), |given, true_| given == true_)?;
        }
        (Answer::Float(row), Some((other, Answer::Float(expected)))) => {
            let bounds = [entry.float_error(dice), other.float_error(dice)];
            compare(dice, *other, row.iter(), expected.iter(), |&a, &b| agree(a, b, bounds))?;
            let trusted = row.iter().zip(expected.iter()).filter(|it| it.1 >= SMALLEST_TRUSTED);
            measured = trusted.map(|(given, true_)| (given / true_ - 1.0).abs()).reduce(f64::max);
        }
        _ => {}
    }
    let identity = Verification::Identity(identity?.to_owned());
    Ok(Checked {
        by: oracle.map_or(identity, |(other, _)| Verification::Algorithm(other.name().to_owned())),
        // The gap between two answers holds the errors of both, so its own bound may be lower.
        relative_error: measured.into_iter().chain(promised).reduce(f64::min),
    })
}

fn identity_of(entry: Entry, dice: Dice, answer: &Answer) -> Result<&'static str, String> {
    match answer {
        Answer::Exact(row) => identity::exact(dice, row.iter()),
        Answer::Float(row) => identity::float(dice, row.iter(), entry.float_error(dice)),
    }
}

/// The algorithm to compare `entry` with: the cheapest within the `allowance` that is from another
/// lesson, and is accurate in the tails too.
fn oracle(
    entry: Entry,
    dice: Dice,
    numbers: Numbers,
    allowance: Cost,
) -> Option<&'static Algorithm> {
    let family = |algorithm: &Algorithm| algorithm.variant_of.unwrap_or(algorithm.name);
    let keeps_tails = |other: &Algorithm| {
        numbers == Numbers::Exact || matches!(other.float_error(dice), FloatError::Relative(_))
    };
    (registry::algorithms().iter())
        .filter(|other| {
            family(other) != entry.variant_of().unwrap_or(entry.name()) && keeps_tails(other)
        })
        .map(|other| (other, other.cost(dice, numbers)))
        .filter(|(_, cost)| cost.seconds <= allowance.seconds && cost.bytes <= allowance.bytes)
        .min_by(|(_, first), (_, second)| first.seconds.total_cmp(&second.seconds))
        .map(|(other, _)| other)
}

fn compare<N: std::fmt::Debug>(
    dice: Dice,
    oracle: Entry,
    given: impl Iterator<Item = N>,
    expected: impl Iterator<Item = N>,
    agree: impl Fn(&N, &N) -> bool,
) -> Result<(), String> {
    let mut pairs = (dice.count()..).zip(given.zip(expected));
    match pairs.find(|(_, (given, expected))| !agree(given, expected)) {
        None => Ok(()),
        Some((total, (given, expected))) => Err(format!(
            "for the total {total} it gives {given:?}, and {} gives {expected:?}",
            oracle.name()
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
mod tests;
