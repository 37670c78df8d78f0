//! The race for the chance of one total, which can be found far sooner than the whole row.

mod ways;

use dicesum::registry::{Class, Dice, Numbers};
use dicesum::{Pool, Solver};
use dicesum_core::Cost;
use dicesum_report::results::Verification;
use serde::{Deserialize, Serialize};

use crate::verify::Checked;

/// Up to this many dice the true chance comes from exact numbers, and past it from the library's
/// floats.
const MOST_EXACT_DICE: usize = 1 << 14;

/// One way to find the chance of one total.
#[derive(Debug)]
pub struct Way {
    /// Its name in results.
    pub name: &'static str,
    /// The idea, in a line.
    pub idea: &'static str,
    /// The class of its time in theory.
    pub class: Class,
    /// Files under the workspace's root, and functions in them.
    pub source: &'static [(&'static str, &'static [&'static str])],
    pub(crate) chance: fn(Dice, usize) -> f64,
    /// About what one call would take.
    pub forecast: fn(Dice) -> Cost,
    /// The most that its relative error should be, given the number of dice and the true chance.
    allowed: fn(f64, f64) -> f64,
}

const HERE: &str = "benches/calls/src/race/ways.rs";

/// Every way that is raced.
pub static WAYS: [Way; 5] = [
    Way {
        name: "whole-table",
        idea: "Make the whole row by the recurrence, and look the total up.",
        class: Class::Linear,
        source: &[(HERE, &["whole_table"])],
        chance: ways::whole_table,
        forecast: |dice| Cost::new(15e-9 * dice.totals() as f64, 24.0 * dice.totals() as f64),
        allowed: |n, _| 1e-14 * n.powf(1.25),
    },
    Way {
        name: "inclusion-exclusion",
        idea: "Count the ways exactly, as an alternating sum of binomial coefficients.",
        class: Class::Quadratic,
        source: &[(HERE, &["inclusion_exclusion"])],
        chance: ways::inclusion_exclusion,
        forecast: |dice| Cost::new(1e-9 * (dice.count() as f64 + 100.0).powi(2), 1e6),
        allowed: |_, _| 1e-12,
    },
    Way {
        name: "simulation",
        idea: "Roll the dice ten thousand times, and see how often the total comes up.",
        class: Class::Linear,
        source: &[(HERE, &["simulation"])],
        chance: ways::simulation,
        forecast: |dice| Cost::new(2e-9 * f64::from(ways::TRIALS) * dice.count() as f64, 0.0),
        // Six standard deviations of the number of hits, and two hits more.
        allowed: |_, chance| {
            let hits = chance * f64::from(ways::TRIALS);
            6.0 / hits.sqrt() + 2.0 / hits
        },
    },
    Way {
        name: "normal-curve",
        idea: "Read the height of the bell curve that has the same mean and variance.",
        class: Class::Constant,
        source: &[(HERE, &["normal_curve"])],
        chance: ways::normal_curve,
        forecast: |_| Cost::new(2e-8, 0.0),
        // The first term that it leaves out is about 25/n, five standard deviations from the mean.
        allowed: |n, _| (60.0 / n).exp_m1() + 1e-12,
    },
    Way {
        name: "saddle-point",
        idea: "Load the dice towards the total, and take a few dozen terms of its transform.",
        class: Class::Constant,
        source: &[
            ("crates/algorithms/saddle/src/lib.rs", &["probability"]),
            ("crates/algorithms/saddle/src/die.rs", &["saddle_point", "log_of_die"]),
        ],
        chance: dicesum_saddle::probability,
        forecast: |_| Cost::new(3e-5, 0.0),
        allowed: |_, _| 1e-10,
    },
];

/// Which total is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Place {
    /// The likeliest.
    Middle,
    /// Five standard deviations above the middle.
    Tail,
}

impl Place {
    /// Both.
    pub const ALL: [Self; 2] = [Self::Middle, Self::Tail];

    /// `middle` or `tail`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Middle => "middle",
            Self::Tail => "tail",
        }
    }

    /// The total itself.
    pub fn total(self, dice: Dice) -> usize {
        let middle = dice.count() + dice.totals() / 2;
        let variance = dice.count() as f64 * (dice.faces().pow(2) - 1) as f64 / 12.0;
        middle + if self == Self::Tail { (5.0 * variance.sqrt()).round() as usize } else { 0 }
    }
}

/// The numbers of dice that are raced: 16, 64, 256 and so on, up to about a billion. With only a
/// few dice, no total is five standard deviations above the middle.
pub fn counts() -> impl Iterator<Item = usize> {
    (2..=15).map(|power| 4_usize.pow(power))
}

/// The numbers that the true chance is worked out in, and the relative error that it may have.
pub fn truth_for(dice: Dice) -> (Numbers, f64) {
    match dice.count() {
        ..=MOST_EXACT_DICE => (Numbers::Exact, f64::EPSILON),
        _ => (Numbers::Float, 1e-12),
    }
}

/// Measures the error of `given`, and fails if it is more than `way` should have.
pub(crate) fn judge(way: &Way, dice: Dice, place: Place, given: f64) -> Result<Checked, String> {
    let (numbers, resolution) = truth_for(dice);
    let pool: Pool = format!("{}d{}", dice.count(), dice.faces()).parse().expect("it is a pool");
    let total = place.total(dice) as i64;
    let truth = Solver::new().numbers(numbers).chances(&pool, &[total..=total]);
    let truth = truth.map_err(|error| format!("it cannot be checked: {error}"))?[0].to_f64();

    let relative_error = (given - truth).abs() / truth;
    if relative_error <= (way.allowed)(dice.count() as f64, truth) + resolution {
        let by = Verification::Algorithm("the library".to_owned());
        Ok(Checked { by, relative_error: Some(relative_error) })
    } else {
        Err(format!("for the total {total} it gives {given:e}, and the library gives {truth:e}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::size::dice;

    #[test]
    fn every_way_passes_and_none_would_with_a_wild_answer() {
        for (way, place) in WAYS.iter().flat_map(|way| Place::ALL.map(|place| (way, place))) {
            for dice in [dice(16, 6), dice(256, 6)] {
                let given = (way.chance)(dice, place.total(dice));
                assert!(judge(way, dice, place, given).is_ok(), "{} {place:?}", way.name);
                assert!(judge(way, dice, place, 10.0).is_err(), "{} {place:?}", way.name);
            }
        }
    }

    #[test]
    fn the_tail_is_five_standard_deviations_above_the_middle() {
        // 420d6 has a mean of 1,470 and a variance of 35².
        assert_eq!(Place::ALL.map(|place| place.total(dice(420, 6))), [1470, 1645]);
    }
}
