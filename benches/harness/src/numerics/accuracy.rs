//! Each float method against the exact answer.

use dicesum::registry::{Algorithm, FloatError, Numbers};
use dicesum_report::results::{Accuracy, ErrorProfile};

use super::{FACES, exact_ways, float_methods, ratio, relative_errors, rolls};

/// Enough for the tails to lie far below any noise floor, and well within the range of `f64`.
const DICE: usize = 100;

pub(crate) fn accuracy() -> Accuracy {
    let dice = dicesum_calls::dice(DICE, FACES);
    let within_reach = |algorithm: &&Algorithm| algorithm.cost(dice, Numbers::Float).seconds < 1.0;
    let profile = |algorithm: &Algorithm| {
        let probabilities = algorithm.float(dice).into_vec();
        ErrorProfile {
            method: algorithm.name.to_owned(),
            relative_errors: relative_errors(dice, &probabilities),
            probabilities,
            noise_floor: match algorithm.float_error(dice) {
                FloatError::Absolute(amount) => Some(amount),
                _ => None,
            },
        }
    };
    Accuracy {
        n: DICE as u64,
        faces: FACES as u64,
        exact: exact_ways(dice).iter().map(|ways| ratio(ways, &rolls(dice))).collect(),
        profiles: float_methods().filter(within_reach).map(profile).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_methods_that_lose_a_tail_are_those_that_admit_to_a_noise_floor() {
        let accuracy = accuracy();
        assert!((accuracy.exact[0] * 6_f64.powi(100) - 1.0).abs() < 1e-14);
        for profile in &accuracy.profiles {
            let loses_a_tail = profile.relative_errors.iter().any(|&error| error > 1e-12);
            assert_eq!(loses_a_tail, profile.noise_floor.is_some(), "{}", profile.method);
        }
        assert!(accuracy.profiles.iter().any(|profile| profile.noise_floor.is_some()));
    }
}
