//! "Race": the doubling experiment, a slice at a time so that the page can show it.

mod plan;
mod standings;

use std::hint::black_box;

use dicesum::registry::{Algorithm, Dice, Numbers};
pub(crate) use plan::MOST_BYTES;
use plan::Plan;
use serde::Deserialize;
use serde_json::{Value, json};
pub(crate) use standings::{Own, Times, author, standings};

use crate::choices;
use crate::host::Host;
use crate::stopwatch::Stopwatch;

/// The seconds of timing between one picture and the next, during the climb and after it.
const SHORT_SLICE: f64 = 0.3;
const LONG_SLICE: f64 = 1.0;

#[derive(Deserialize)]
pub(crate) struct Entry {
    algorithms: Vec<String>,
    numbers: Numbers,
    faces: usize,
    /// About how long the race should take.
    seconds: f64,
}

pub(crate) struct Race {
    plan: Plan,
    numbers: Numbers,
    stopwatch: Stopwatch,
}

impl Race {
    pub(crate) fn new(entry: &Entry, host: &dyn Host) -> Result<Self, String> {
        let algorithms = entry.algorithms.iter().map(|name| choices::algorithm(name));
        let algorithms = algorithms.collect::<Result<Vec<_>, _>>()?;
        if algorithms.is_empty() {
            return Err("Tick at least one algorithm.".to_owned());
        }
        if !(2..=100).contains(&entry.faces) {
            return Err("A die in the race must have from 2 to 100 faces.".to_owned());
        }
        let Entry { numbers, faces, seconds, .. } = *entry;
        let stopwatch = Stopwatch::new(&|| host.now());
        let plan = Plan::new(algorithms, numbers, faces, seconds, stopwatch.shortest_sample());
        Ok(Self { plan, numbers, stopwatch })
    }

    /// Times some more points, and gives all the times so far.
    pub(crate) fn advance(&mut self, host: &dyn Host) -> Value {
        let now = || host.now();
        let time = |algorithm: &Algorithm, dice: Dice| {
            self.stopwatch.time(&now, || match self.numbers {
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
