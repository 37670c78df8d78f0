//! Times a call on a clock that may tick as slowly as a browser likes.

/// A sample lasts at least this many ticks, so that one tick is a small part of it.
const FEWEST_TICKS: f64 = 10.0;
const SHORTEST_SAMPLE: f64 = 0.004;

pub(crate) type Clock<'a> = &'a dyn Fn() -> f64;

#[derive(Clone, Copy)]
pub(crate) struct Stopwatch {
    /// The seconds in the clock's smallest step.
    pub(crate) tick: f64,
}

impl Stopwatch {
    pub(crate) fn new(now: Clock) -> Self {
        // An interruption can only make a step look longer, so take the shortest of five.
        let step = |_| {
            let start = next_tick(now);
            next_tick(now) - start
        };
        Self { tick: (0..5).map(step).fold(f64::INFINITY, f64::min) }
    }

    pub(crate) fn shortest_sample(self) -> f64 {
        (FEWEST_TICKS * self.tick).max(SHORTEST_SAMPLE)
    }

    /// The seconds in one `call`. A short one is repeated until the clock can tell.
    pub(crate) fn time(self, now: Clock, mut call: impl FnMut()) -> f64 {
        let start = next_tick(now);
        let mut calls = 0_u32;
        loop {
            // Reading the clock can take longer than a call, so it is read less and less often.
            let batch = 1 + calls / 8;
            (0..batch).for_each(|_| call());
            calls += batch;
            let elapsed = now() - start;
            if elapsed >= self.shortest_sample() {
                return elapsed / f64::from(calls);
            }
        }
    }
}

/// Waits for the clock to move, and gives its new reading.
fn next_tick(now: Clock) -> f64 {
    let before = now();
    loop {
        let reading = now();
        if reading > before {
            return reading;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_coarse_clock_times_short_and_long_calls_to_a_tenth() {
        for tick in [5e-6, 1e-4, 1e-3, 0.1] {
            for truth in [3e-7, 4.1e-5, 7.7e-4, 2.3e-3, 0.37] {
                let time = Cell::new(1.234_567_f64);
                let now = || {
                    time.set(time.get() + 2e-7);
                    (time.get() / tick).floor() * tick
                };
                let stopwatch = Stopwatch::new(&now);
                assert!((stopwatch.tick / tick - 1.0).abs() < 1e-6);
                let timed = stopwatch.time(&now, || time.set(time.get() + truth));
                assert!((timed / truth - 1.0).abs() < 0.1, "{timed} for {truth}, by {tick}");
            }
        }
    }
}
