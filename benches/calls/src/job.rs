//! One thing to measure, at one size, and how to make its calls in this process.

use std::hint::black_box;
use std::time::Instant;

use dicesum::registry::{Dice, Numbers};
use dicesum_report::results::{Operations, Sweep};
use rayon::ThreadPoolBuilder;
use serde::{Deserialize, Serialize};

use crate::entry::Entry;
use crate::race::{self, Miss, Place, Racer};
use crate::verify::{self, Checked};
use crate::{heap, size};

/// A first call shorter than this is timed again, because cold caches and the heap meter slow it.
const LONG_SECONDS: f64 = 1.0;

/// Over this many seconds, the cost of reading the clock is negligible.
const SHORT_SECONDS: f64 = 0.000_25;

/// What the calls of a series do.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the fields are explained by their types")]
pub enum Work {
    /// Find the whole row.
    Row { sweep: Sweep, entry: Entry, numbers: Numbers, threads: usize },
    /// Find the chance of one total.
    OneTotal { way: Racer, place: Place },
}

/// Some work, at one size.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Job {
    work: Work,
    count: usize,
    faces: usize,
}

/// What was found in a call's answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Finding {
    /// For a whole row.
    Row {
        /// The most heap that the call held at once.
        peak_bytes: u64,
        /// How it was verified.
        checked: Checked,
    },
    /// For one total.
    OneTotal(Miss),
}

/// A call's rough time and what its answer showed, or else what is wrong with the answer.
pub type Probed = Result<(f64, Finding), String>;

impl Job {
    /// The `work`, for these `dice`.
    pub fn new(work: Work, dice: Dice) -> Self {
        Self { work, count: dice.count(), faces: dice.faces() }
    }

    fn dice(self) -> Dice {
        size::dice(self.count, self.faces)
    }

    /// The seconds that it takes to make and free one answer, on average over `calls` calls.
    pub fn time(self, warm_up_calls: u64, calls: u64) -> f64 {
        fn repeat<T>(calls: u64, call: impl Fn() -> T) -> f64 {
            let ((), seconds) = timed(|| (0..calls).for_each(|_| drop(black_box(call()))));
            // A coarse clock can give zero, which has no logarithm.
            seconds.max(1e-9)
        }
        let dice = self.dice();
        let time = |calls| match self.work {
            Work::Row { entry, numbers, .. } => {
                repeat(calls, || entry.solve(black_box(dice), numbers))
            }
            Work::OneTotal { way, place } => {
                let total = place.total(dice);
                repeat(calls, || (way.0.chance)(black_box(dice), black_box(total)))
            }
        };
        self.on_its_threads(|| {
            time(warm_up_calls);
            time(calls) / calls as f64
        })
    }

    /// Makes a call that is not a sample, and examines its answer.
    pub fn probe(self) -> Probed {
        let dice = self.dice();
        let (first_call, finding) = match self.work {
            Work::Row { entry, numbers, .. } => {
                let call = || timed(|| entry.solve(dice, numbers));
                let ((checked, seconds), peak_bytes) = self.on_its_threads(|| {
                    heap::peak_of(call, |(answer, seconds)| {
                        (verify::verify(entry, dice, answer, verify::ALLOWANCE), *seconds)
                    })
                });
                (seconds, Finding::Row { peak_bytes, checked: checked? })
            }
            Work::OneTotal { way, place } => {
                let (chance, seconds) = timed(|| (way.0.chance)(dice, place.total(dice)));
                (seconds, Finding::OneTotal(race::judge(way.0, dice, place, chance)?))
            }
        };
        Ok((rough_time(|calls| self.time(0, calls), first_call), finding))
    }

    /// The arithmetic in one call, if it can be counted.
    pub fn operations(self) -> Option<Operations> {
        let Work::Row { entry, numbers, .. } = self.work else { return None };
        entry.operations(self.dice(), numbers)
    }

    /// Only the threads sweep has a pool of its own. The rest run as a user's program would.
    fn on_its_threads<T: Send>(self, work: impl FnOnce() -> T + Send) -> T {
        let Work::Row { sweep: Sweep::Threads, threads, .. } = self.work else { return work() };
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        pool.expect("the system can start a thread for each core").install(work)
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

/// About how long one call takes, given the time of the first and a way to time a batch of calls.
fn rough_time(mut time: impl FnMut(u64) -> f64, first_call: f64) -> f64 {
    if first_call > LONG_SECONDS {
        return first_call;
    }
    let (mut calls, mut before) = (1, first_call);
    loop {
        // Of two tries, at most one is likely to have been interrupted.
        let seconds = time(calls).min(before);
        if seconds * calls as f64 > SHORT_SECONDS {
            return seconds;
        }
        calls *= 8;
        before = time(calls);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cost_of_reading_the_clock_stays_out_of_a_short_call() {
        let rough = rough_time(|calls| 40e-9 / calls as f64 + 10e-9, 30e-6);
        assert!((rough / 10e-9 - 1.0).abs() < 1e-3);
        assert_eq!(rough_time(|_| unreachable!(), 2.0), 2.0);
    }
}
