//! Each float method against the exact answer.

use dicesum::registry::{self, FloatError, Numbers};
use dicesum_report::results::{Accuracy, ErrorProfile};

use super::{FACES, exact_ways, ratio, relative_errors, rolls, unmirrored_window};

/// Enough for the tails to lie far below any noise floor, and well within the range of `f64`.
const DICE: usize = 100;

pub(crate) fn accuracy() -> Accuracy {
    let dice = crate::plan::dice(DICE, FACES);
    let profile = |method: &str, probabilities: Vec<f64>, noise_floor| ErrorProfile {
        method: method.to_owned(),
        relative_errors: relative_errors(dice, &probabilities),
        probabilities,
        noise_floor,
    };
    let within_reach = |algorithm: &&registry::Algorithm| {
        algorithm.variant_of.is_none() && algorithm.cost(dice, Numbers::Float).seconds < 1.0
    };
    let registered = registry::algorithms().iter().filter(within_reach).map(|algorithm| {
        let noise_floor = match algorithm.float_error(dice) {
            FloatError::Absolute(amount) => Some(amount),
            _ => None,
        };
        profile(algorithm.name, algorithm.float(dice).into_vec(), noise_floor)
    });
    let unmirrored = profile("unmirrored-window", unmirrored_window(dice), None);
    Accuracy {
        n: DICE as u64,
        faces: FACES as u64,
        exact: exact_ways(dice).iter().map(|ways| ratio(ways, &rolls(dice))).collect(),
        profiles: registered.chain([unmirrored]).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_transform_and_the_unmirrored_window_lose_a_tail() {
        let accuracy = accuracy();
        assert!((accuracy.exact[0] * 6_f64.powi(100) - 1.0).abs() < 1e-14);
        let worst =
            |profile: &ErrorProfile| profile.relative_errors.iter().copied().fold(0.0, f64::max);
        let lossy = accuracy.profiles.iter().filter(|profile| worst(profile) > 1e-12);
        let lossy: Vec<&str> = lossy.map(|profile| &*profile.method).collect();
        assert_eq!(lossy, ["fft", "unmirrored-window"]);
    }
}
