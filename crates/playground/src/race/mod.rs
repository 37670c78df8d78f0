//! "Race": the doubling experiment, a slice at a time so that the page can show it.

mod plan;
mod standings;

use std::hint::black_box;

use dicesum::registry::{Algorithm, Dice, Numbers};
use plan::Plan;
pub(crate) use plan::{MOST_BYTES, Rules};
use serde_json::{Value, json};
pub(crate) use standings::{Own, Times, standings, style_of};

use crate::host::Host;
use crate::stopwatch::Stopwatch;

/// The seconds of timing between one picture and the next, during the climb and after it.
const SHORT_SLICE: f64 = 0.3;
const LONG_SLICE: f64 = 1.0;

pub(crate) struct Race {
    plan: Plan,
    stopwatch: Stopwatch,
}

impl Race {
    pub(crate) fn new(rules: Rules, host: &dyn Host) -> Result<Self, String> {
        let stopwatch = Stopwatch::new(&|| host.now());
        Ok(Self { plan: Plan::new(rules, stopwatch.shortest_sample())?, stopwatch })
    }

    /// Times some more points, and gives all the times so far.
    pub(crate) fn advance(&mut self, host: &dyn Host) -> Value {
        let (now, numbers) = (|| host.now(), self.plan.rules.numbers);
        let time = |algorithm: &Algorithm, dice: Dice| {
            self.stopwatch.time(&now, || match numbers {
                Numbers::Exact => drop(black_box(algorithm.exact(black_box(dice)))),
                Numbers::Float => drop(black_box(algorithm.float(black_box(dice)))),
            })
        };
        let end = now() + if self.plan.round == 0 { SHORT_SLICE } else { LONG_SLICE };
        let mut is_over = false;
        while !is_over && now() < end {
            is_over = !self.plan.step(time);
        }
        json!({
            "series": self.plan.series,
            "round": self.plan.round,
            "progress": self.plan.progress(),
            "is_over": is_over,
        })
    }
}
