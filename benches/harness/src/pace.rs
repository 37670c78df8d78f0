//! How thorough a run is.

use dicesum_report::results::{Budget, RunKind};

use crate::options::Options;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    /// Whether it is the full run. Any other stops at shorter calls, so that it ends soon.
    pub(crate) is_thorough: bool,
    pub(crate) budget: Budget,
    /// How many rounds there are, and so the most samples that a point has.
    pub(crate) rounds: usize,
    /// The samples that even the longest call gets.
    pub(crate) fewest_samples: usize,
    /// A short call is repeated for this long to make one sample.
    pub(crate) sample_seconds: f64,
    /// And for this long before each sample, unrecorded.
    pub(crate) warm_up_seconds: f64,
    /// The time for all the samples of a lesson's point. It gets the fewest samples regardless.
    pub(crate) point_seconds: f64,
    /// The time that `--measurement-time` and `--warm-up-time` add to a point, and to the budget.
    pub(crate) asked_seconds: f64,
    pub(crate) confidence: f64,
}

impl Pace {
    pub(crate) fn new(options: &Options, machine_memory: Option<u64>) -> Self {
        // Verifying holds two answers at once, and the user has other programs open.
        let memory_bytes = machine_memory.map_or(1 << 30, |bytes| bytes / 4).min(4_000_000_000);
        let (run_seconds, call_seconds, rounds, sample_seconds) =
            if options.quick { (50.0, 1.0, 11, 0.001) } else { (570.0, 15.0, 21, 0.002) };
        let is_thorough = options.kind() == RunKind::Full;
        let point_seconds = if is_thorough { 2.5 } else { 0.3 };
        let rounds = options.sample_size.unwrap_or(rounds);
        let per_round = |seconds: f64| seconds / rounds as f64;
        let times = [options.measurement_time, options.warm_up_time];
        Self {
            is_thorough,
            budget: Budget { run_seconds, call_seconds, memory_bytes },
            rounds,
            fewest_samples: options.sample_size.unwrap_or(3),
            sample_seconds: options.measurement_time.map_or(sample_seconds, per_round),
            warm_up_seconds: options.warm_up_time.map_or(sample_seconds / 2.0, per_round),
            point_seconds: point_seconds + options.measurement_time.unwrap_or(0.0),
            asked_seconds: times.into_iter().flatten().sum(),
            confidence: options.confidence_level,
        }
    }

    /// How to sample a call that takes about `call_seconds`, with `share` of a lesson's time.
    pub(crate) fn ration(&self, call_seconds: f64, share: f64) -> Ration {
        let calls_in = |seconds: f64| (seconds / call_seconds).ceil().max(1.0) as u64;
        let calls = calls_in(self.sample_seconds);
        // A long call needs no warm-up: cold caches cost it little, and the survey has run it once.
        let is_long = call_seconds > 10.0 * self.warm_up_seconds;
        let warm_up_calls = if is_long { 0 } else { calls_in(self.warm_up_seconds) };
        let affordable = (share * self.point_seconds / call_seconds) as usize;
        // With an odd number, the median is a sample and not halfway to an outlier.
        let samples = (affordable | 1).clamp(self.fewest_samples, self.rounds);
        Ration { samples, calls, warm_up_calls, call_seconds }
    }
}

/// The calls that one point gets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ration {
    pub(crate) samples: usize,
    /// The calls in one sample.
    pub(crate) calls: u64,
    pub(crate) warm_up_calls: u64,
    /// A rough time for one call.
    call_seconds: f64,
}

impl Ration {
    /// The time that one sample takes, with its warm-up.
    pub(crate) fn visit_seconds(&self) -> f64 {
        (self.calls + self.warm_up_calls) as f64 * self.call_seconds
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.samples as f64 * self.visit_seconds()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ration(line: &str, call_seconds: f64) -> (usize, u64, u64) {
        let ration = Pace::new(&Options::of(line).unwrap(), None).ration(call_seconds, 1.0);
        (ration.samples, ration.calls, ration.warm_up_calls)
    }

    #[test]
    fn a_short_call_is_repeated_and_a_long_one_gets_fewer_samples() {
        assert_eq!(ration("", 3e-4), (21, 7, 4));
        assert_eq!(ration("", 0.25), (11, 1, 0));
        assert_eq!(ration("", 4.0), (3, 1, 0));
    }

    #[test]
    fn each_flag_reaches_the_samples() {
        assert_eq!(ration("--sample-size 50", 4.0), (50, 1, 0));
        assert_eq!(ration("--sample-size 10 --measurement-time 5", 0.125), (10, 4, 0));
        assert_eq!(ration("--sample-size 10 --warm-up-time 5", 0.125), (10, 1, 4));
    }
}
