//! Samples of a call's time, kept beside criterion's.
//!
//! criterion decides how often to call, but its samples are private, and `--quick` takes only two.
//! So each batch that it asks for is timed here in slices, and each slice is a sample.

use std::time::Duration;

/// Long enough to hide the cost of reading the clock, and short enough that most slices escape
/// being interrupted on a busy machine.
const SLICE: Duration = Duration::from_micros(500);

/// With fewer, even the whole range of the samples is not a 95% interval for their median.
const FEWEST_SAMPLES: usize = 6;

/// The median time of one call, in seconds, and a 95% confidence interval for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timing {
    pub(crate) low: f64,
    pub(crate) median: f64,
    pub(crate) high: f64,
    pub(crate) samples: usize,
}

/// Times a call, given a function that times any number of them.
pub(crate) struct Stopwatch<'a> {
    time: Box<dyn FnMut(u64) -> Duration + 'a>,
    calls_per_slice: u64,
    /// Roughly the time of one call, before there are any samples.
    pub(crate) estimate: Duration,
    /// The samples that were taken one after another.
    samples: Vec<f64>,
    /// Those that were each taken at a moment of its own.
    revisits: Vec<f64>,
}

impl<'a> Stopwatch<'a> {
    /// `first_call` is the time of a call that was made with cold caches.
    pub(crate) fn new(mut time: impl FnMut(u64) -> Duration + 'a, first_call: Duration) -> Self {
        let (mut calls, mut estimate) = (1, first_call);
        // The margin allows for a first call that was interrupted.
        if first_call < 40 * SLICE {
            // Of two tries, at most one is likely to be.
            let mut shortest = |calls| time(calls).min(time(calls));
            let mut elapsed = shortest(calls);
            while elapsed < SLICE / 4 {
                calls *= 4;
                elapsed = shortest(calls);
            }
            estimate = elapsed.div_f64(calls as f64);
            calls = (calls as f64 * SLICE.div_duration_f64(elapsed)).ceil() as u64;
        }
        let time = Box::new(time);
        Self { time, calls_per_slice: calls, estimate, samples: Vec::new(), revisits: Vec::new() }
    }

    /// Makes `calls` calls, and returns their whole time.
    pub(crate) fn run(&mut self, calls: u64) -> Duration {
        let slices = (0..calls / self.calls_per_slice).map(|_| self.sample()).sum::<Duration>();
        // Too short to be a sample. criterion refuses a time of zero, which a coarse clock can give.
        let rest = match calls % self.calls_per_slice {
            0 => Duration::ZERO,
            rest => (self.time)(rest).max(Duration::from_nanos(1)),
        };
        slices + rest
    }

    /// Takes one more sample, after a slice to warm the caches again.
    pub(crate) fn revisit(&mut self) {
        (self.time)(self.calls_per_slice);
        self.sample();
        self.revisits.extend(self.samples.pop());
    }

    /// Takes more samples if there are too few, and sums them up.
    pub(crate) fn timing(&mut self) -> Timing {
        while self.samples.len() < FEWEST_SAMPLES {
            self.sample();
        }
        // The first visit was a single moment, so its many samples must not outvote the revisits.
        let count = self.samples.len();
        let kept = if self.revisits.is_empty() { count } else { FEWEST_SAMPLES };
        let spaced = (0..kept).map(|index| &self.samples[index * count / kept]);
        summarize(spaced.chain(&self.revisits).copied().collect())
    }

    fn sample(&mut self) -> Duration {
        let elapsed = (self.time)(self.calls_per_slice).max(Duration::from_nanos(1));
        self.samples.push(elapsed.as_secs_f64() / self.calls_per_slice as f64);
        elapsed
    }
}

fn summarize(mut samples: Vec<f64>) -> Timing {
    samples.sort_by(f64::total_cmp);
    let last = samples.len() - 1;
    let trimmed = outside_interval(samples.len());
    Timing {
        low: samples[trimmed],
        median: samples[last / 2].midpoint(samples[last.div_ceil(2)]),
        high: samples[last - trimmed],
        samples: samples.len(),
    }
}

/// How many of `count` sorted samples can be left out at each end of a 95% interval.
///
/// Whatever the distribution, each sample falls below the true median as a coin falls heads. So
/// this is the largest k for which k heads or fewer have a chance of at most 2.5%.
fn outside_interval(count: usize) -> usize {
    let mut log_chance = count as f64 * 0.5_f64.ln();
    let mut at_most = log_chance.exp();
    for heads in 1..=count {
        log_chance += ((count + 1 - heads) as f64 / heads as f64).ln();
        at_most += log_chance.exp();
        if at_most > 0.025 {
            return heads - 1;
        }
    }
    0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_has_the_ranks_of_the_sign_test() {
        // Ranks 1 to 6 of 6, 2 to 9 of 10, 6 to 15 of 20, and 40 to 61 of 100.
        assert_eq!([6, 10, 20, 100].map(outside_interval), [0, 1, 5, 39]);
        // For many samples it is n/2 − 1.96·√n/2, to the nearest rank or two.
        assert!(outside_interval(10_000).abs_diff(4902) <= 2);
    }

    #[test]
    fn an_outlier_moves_neither_the_median_nor_its_interval() {
        let timing = summarize(vec![900.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0, 1.0]);
        assert_eq!(timing, Timing { low: 2.0, median: 5.5, high: 9.0, samples: 10 });
    }

    #[test]
    fn the_cost_of_reading_the_clock_stays_out_of_a_short_call() {
        let time = |calls| Duration::from_nanos(40 + 10 * calls);
        let mut stopwatch = Stopwatch::new(time, Duration::from_micros(30));
        assert_eq!(stopwatch.run(1), Duration::from_nanos(50));
        assert!(stopwatch.run(1_000_000).as_micros().abs_diff(10_000) <= 1);
        assert!((stopwatch.timing().median / 10e-9 - 1.0).abs() < 1e-3);
    }

    #[test]
    fn revisits_outvote_a_first_visit_at_a_slow_moment() {
        let microseconds = std::cell::Cell::new(3000);
        let time = |calls| Duration::from_micros(calls * microseconds.get());
        let mut stopwatch = Stopwatch::new(time, Duration::from_millis(3));
        stopwatch.run(100);
        microseconds.set(1000);
        (0..14).for_each(|_| stopwatch.revisit());
        assert_eq!(stopwatch.timing(), Timing { low: 1e-3, median: 1e-3, high: 3e-3, samples: 20 });
    }

    #[test]
    fn a_slow_call_that_criterion_made_once_still_gets_a_real_interval() {
        let mut seconds = 0;
        let slower_each_time = |_| {
            seconds += 1;
            Duration::from_secs(seconds)
        };
        let mut stopwatch = Stopwatch::new(slower_each_time, Duration::from_secs(1));
        stopwatch.run(1);
        assert_eq!(stopwatch.timing(), Timing { low: 1.0, median: 3.5, high: 6.0, samples: 6 });
    }
}
