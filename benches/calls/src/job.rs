//! One thing to measure, at one size, and how to make its calls in this process.

use std::hint::black_box;
use std::time::Instant;

use dicesum::registry::{Dice, Numbers};
use dicesum_report::results::{Operations, Sweep};
use rayon::ThreadPoolBuilder;
use serde::{Deserialize, Serialize};

use crate::entry::Entry;
use crate::heap::HEAP;
use crate::race::{self, Place, WAYS};
use crate::size;
use crate::verify::{self, Checked};

/// A first call is slowed by cold caches and the heap meter. One longer than this is too costly to
/// repeat, so its time is taken as it is.
const LONG_SECONDS: f64 = 1.0;

/// In a batch of calls that lasts this long, the cost of reading the clock is negligible.
const SHORT_SECONDS: f64 = 0.000_25;

/// What the calls of a series do.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the fields are explained by their types")]
pub enum Work {
    /// Find the whole row.
    Row { sweep: Sweep, entry: Entry, numbers: Numbers, threads: usize },
    /// Find the chance of one total, in the way that has this index in [`WAYS`].
    OneTotal { way: usize, place: Place },
}

/// Some work, at one size.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Job {
    work: Work,
    count: usize,
    faces: usize,
}

/// What the first call at a size showed, if its answer was right.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Probe {
    /// A rough time for one call, which is used for planning and never reported.
    pub seconds: f64,
    /// The most heap that the call held at once.
    pub peak_bytes: u64,
    /// How its answer was verified.
    pub checked: Checked,
}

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
                let (chance, total) = (WAYS[way].chance, place.total(dice));
                repeat(calls, || chance(black_box(dice), black_box(total)))
            }
        };
        self.on_its_threads(|| {
            time(warm_up_calls);
            time(calls) / calls as f64
        })
    }

    /// Makes a call that is not a sample, and checks its answer. The error says what is wrong.
    pub fn probe(self) -> Result<Probe, String> {
        let dice = self.dice();
        let ((checked, first_call), peak_bytes) = self.on_its_threads(|| match self.work {
            Work::Row { entry, numbers, .. } => HEAP.peak_of(
                || timed(|| entry.solve(dice, numbers)),
                |(row, seconds)| (verify::verify(entry, dice, row, verify::ALLOWANCE), *seconds),
            ),
            Work::OneTotal { way, place } => HEAP.peak_of(
                || timed(|| (WAYS[way].chance)(dice, place.total(dice))),
                |&(chance, seconds)| (race::judge(&WAYS[way], dice, place, chance), seconds),
            ),
        });
        let checked = checked?;
        let seconds = rough_time(|calls| self.time(0, calls), first_call);
        Ok(Probe { seconds, peak_bytes, checked })
    }

    /// The arithmetic in one call, if it can be counted.
    pub fn operations(self) -> Option<Operations> {
        let Work::Row { entry, numbers, .. } = self.work else { return None };
        entry.operations(self.dice(), numbers)
    }

    /// Runs `work` on a pool of so many threads, if this is the threads sweep. Every other job uses
    /// rayon's global pool, as a user's program would.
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

    #[test]
    fn the_memory_for_one_total_is_measured_so_that_it_can_be_warmed() {
        let way = WAYS.iter().position(|way| way.name == "whole-table").unwrap();
        let dice = size::dice(1 << 18, 6);
        let probe = Job::new(Work::OneTotal { way, place: Place::Middle }, dice).probe().unwrap();
        assert!(probe.peak_bytes > 4 * dice.totals() as u64);
    }
}
