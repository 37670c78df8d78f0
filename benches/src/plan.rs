//! Which sizes are worth trying.
//!
//! The plan comes from the registry's forecasts and not from the clock, so a benchmark has the
//! same name in every run. A run then measures as much of each series as its time allows.

use std::time::Duration;

use dicesum::registry::{self, Algorithm, Dice, Numbers, Threads};
use dicesum_report::results::{Budget, Stop};

/// The fewest samples that criterion accepts.
pub(crate) const CRITERION_SAMPLES: usize = 10;

const FACES: usize = 6;
const MOST_DICE: usize = 1 << 22;
const DICE_IN_FACES_SWEEP: usize = 32;
const MOST_FACES: usize = 2048;
/// The first power of two past a million.
const MILLION: usize = 1 << 20;

/// How thorough a run is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub(crate) quick: bool,
    pub(crate) budget: Budget,
    pub(crate) warm_up_seconds: f64,
    pub(crate) measurement_seconds: f64,
    /// About how many times a slow call is timed for one point.
    pub(crate) calls_per_point: f64,
    /// How many times each call of up to `short_call` is sampled again at the end.
    pub(crate) rounds: usize,
    pub(crate) short_call: Duration,
    /// The part of the budget that is kept for those rounds.
    pub(crate) rounds_seconds: f64,
}

impl Pace {
    pub(crate) fn new(quick: bool, machine_memory: Option<u64>) -> Self {
        // Verifying holds two answers at once, and the user has other programs open.
        let memory_bytes = machine_memory.map_or(u64::MAX, |bytes| bytes / 4).min(1 << 30);
        let budget = |run_seconds, call_seconds| Budget { run_seconds, call_seconds, memory_bytes };
        let full = Self {
            quick,
            budget: budget(430.0, 1.0),
            warm_up_seconds: 0.005,
            measurement_seconds: 0.025,
            calls_per_point: 21.0,
            rounds: 24,
            short_call: Duration::from_millis(8),
            rounds_seconds: 40.0,
        };
        if !quick {
            return full;
        }
        Self {
            budget: budget(75.0, 0.5),
            measurement_seconds: 0.008,
            calls_per_point: 6.0,
            rounds: 10,
            short_call: Duration::from_millis(2),
            rounds_seconds: 7.0,
            ..full
        }
    }
}

/// The quantity that a series is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sweep {
    Dice,
    Faces,
    Threads,
}

/// One series to be measured.
#[derive(Debug)]
pub(crate) struct Plan {
    pub(crate) sweep: Sweep,
    pub(crate) algorithm: &'static Algorithm,
    pub(crate) numbers: Numbers,
    pub(crate) threads: usize,
    /// Smallest first.
    pub(crate) sizes: Vec<Dice>,
    /// Why the sizes end.
    pub(crate) stop: Stop,
    /// Its claim on the run's time, against the other series.
    pub(crate) weight: f64,
}

impl Plan {
    /// The name of its criterion group.
    pub(crate) fn group(&self) -> String {
        let name = format!("{}/{}", self.algorithm.name, self.numbers.name());
        match self.sweep {
            Sweep::Dice => name,
            Sweep::Faces => format!("faces/{name}"),
            Sweep::Threads => format!("threads/{name}/on-{}", self.threads),
        }
    }

    /// The size that rises along it.
    pub(crate) fn parameter(&self, dice: Dice) -> usize {
        if self.sweep == Sweep::Faces { dice.faces() } else { dice.count() }
    }

    /// The name of one of its benchmarks.
    pub(crate) fn id(&self, dice: Dice) -> String {
        format!("{}/{}", self.group(), self.parameter(dice))
    }

    /// Keeps the first size, and those that take no time to speak of.
    pub(crate) fn keep_small_sizes(&mut self) {
        let small = self
            .sizes
            .partition_point(|&dice| self.algorithm.cost(dice, self.numbers).seconds < 1e-3);
        self.sizes.truncate(small.max(1));
    }

    /// Takes `sizes` up to the first that is clearly past the budget.
    fn extend_within(&mut self, sizes: impl Iterator<Item = Dice>, budget: Budget) {
        for dice in sizes {
            let cost = self.algorithm.cost(dice, self.numbers);
            // The margin is for machines that beat the forecast.
            if cost.seconds > 2.0 * budget.call_seconds {
                self.stop = Stop::Time;
                return;
            }
            if cost.bytes > budget.memory_bytes as f64 {
                self.stop = Stop::Memory;
                return;
            }
            self.sizes.push(dice);
        }
    }
}

/// `count` dice with `faces` faces, for sizes that this crate chooses itself.
pub(crate) fn dice(count: usize, faces: usize) -> Dice {
    Dice::new(count, faces).expect("the benchmark's sizes are valid")
}

/// Every series of a run on `cores` cores.
pub(crate) fn everything(pace: &Pace, cores: usize) -> Vec<Plan> {
    let mut plans = Vec::new();
    for sweep in [Sweep::Dice, Sweep::Faces, Sweep::Threads] {
        for algorithm in registry::algorithms() {
            for numbers in Numbers::ALL {
                for threads in thread_counts(sweep, algorithm, numbers, cores) {
                    plans.push(series(sweep, algorithm, numbers, threads, pace));
                }
            }
        }
    }
    keep(&mut plans, |_, _| true);
    plans
}

/// Drops the sizes that are not `wanted`, and the series that are left with none.
pub(crate) fn keep(plans: &mut Vec<Plan>, wanted: impl Fn(&Plan, Dice) -> bool) {
    plans.retain_mut(|plan| {
        let kept: Vec<Dice> =
            plan.sizes.iter().copied().filter(|&dice| wanted(plan, dice)).collect();
        if kept.last() != plan.sizes.last() {
            plan.stop = Stop::Range;
        }
        plan.sizes = kept;
        !plan.sizes.is_empty()
    });
}

fn is_exponential(algorithm: &Algorithm, numbers: Numbers) -> bool {
    algorithm.complexity(numbers).class == registry::Class::Exponential
}

/// The threads of each of the algorithm's series in a sweep: none if the sweep leaves it out.
fn thread_counts(
    sweep: Sweep,
    algorithm: &Algorithm,
    numbers: Numbers,
    cores: usize,
) -> Vec<usize> {
    let is_variant = algorithm.variant_of.is_some();
    match sweep {
        Sweep::Faces if is_variant || is_exponential(algorithm, numbers) => vec![],
        Sweep::Threads if algorithm.threads != Threads::All => vec![],
        Sweep::Threads => {
            // At most six series, however many cores there are.
            let step = if cores > 32 { 4 } else { 2 };
            let fewer = std::iter::successors(Some(1), |threads| Some(threads * step));
            fewer.take_while(|&threads| threads < cores).take(5).chain([cores]).collect()
        }
        _ => vec![match (algorithm.threads, numbers) {
            (Threads::All, _) => rayon::current_num_threads(),
            (Threads::OneAndHelper, Numbers::Exact) => rayon::current_num_threads().min(2),
            _ => 1,
        }],
    }
}

fn series(
    sweep: Sweep,
    algorithm: &'static Algorithm,
    numbers: Numbers,
    threads: usize,
    pace: &Pace,
) -> Plan {
    let can_pass_a_million = algorithm.cost(dice(MILLION, FACES), numbers).seconds < 1.0;
    let weight = match sweep {
        Sweep::Dice if can_pass_a_million => 2.5,
        Sweep::Dice if algorithm.variant_of.is_none() => 1.0,
        Sweep::Dice => 0.6,
        Sweep::Faces => 0.25,
        Sweep::Threads => 0.8,
    };
    let mut plan =
        Plan { sweep, algorithm, numbers, threads, sizes: Vec::new(), stop: Stop::Range, weight };

    // Every size on a ladder has its double there too. Half steps are added where they are cheap.
    let half_steps = if pace.quick { 12..=3072 } else { 3..=49_152 };
    let on_ladder = |n: &usize| n.is_power_of_two() || half_steps.contains(n);
    let doublings = (0..=MOST_DICE.ilog2()).map(|power| 1_usize << power);
    let sizes: Vec<usize> = match sweep {
        Sweep::Dice if is_exponential(algorithm, numbers) => (1..=64).collect(),
        Sweep::Dice => doublings.flat_map(|n| [n, 3 * n / 2]).skip(1).filter(on_ladder).collect(),
        Sweep::Faces => doublings.filter(|faces| (2..=MOST_FACES).contains(faces)).collect(),
        Sweep::Threads => doublings.skip(1).collect(),
    };
    let to_dice = |size| match sweep {
        Sweep::Faces => dice(DICE_IN_FACES_SWEEP, size),
        _ => dice(size, FACES),
    };
    plan.extend_within(sizes.into_iter().map(to_dice), pace.budget);
    plan
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn ids(plans: &[Plan]) -> Vec<String> {
        plans.iter().flat_map(|plan| plan.sizes.iter().map(|&dice| plan.id(dice))).collect()
    }

    fn plans(quick: bool, cores: usize) -> Vec<Plan> {
        everything(&Pace::new(quick, None), cores)
    }

    #[test]
    fn names_are_unique_and_a_quick_run_uses_those_of_a_full_one() {
        let full = ids(&plans(false, 8));
        let distinct: HashSet<_> = full.iter().collect();
        assert_eq!(distinct.len(), full.len());
        assert!(ids(&plans(true, 8)).iter().all(|id| distinct.contains(id)));
    }

    #[test]
    fn every_algorithm_gets_sizes_that_a_growth_table_can_use() {
        for quick in [false, true] {
            let by_dice = plans(quick, 2).into_iter().filter(|plan| plan.sweep == Sweep::Dice);
            let by_dice: Vec<Plan> = by_dice.collect();
            assert_eq!(by_dice.len(), 2 * registry::algorithms().len());
            for plan in by_dice {
                let sizes: Vec<usize> = plan.sizes.iter().map(|dice| dice.count()).collect();
                assert!(sizes.len() >= 8 && sizes.is_sorted_by(|a, b| a < b), "{plan:?}");
                let exponential = is_exponential(plan.algorithm, plan.numbers);
                let partner = |n: usize| if exponential { n - 1 } else { n / 2 };
                let mut past_the_start = sizes.iter().filter(|&&n| n > 12 || exponential && n > 1);
                assert!(past_the_start.all(|&n| sizes.contains(&partner(n))), "{plan:?}");
            }
        }
    }

    #[test]
    fn the_fast_float_methods_may_pass_a_million_dice_even_in_a_quick_run() {
        let ids = ids(&plans(true, 2));
        assert!(ids.contains(&"fft/float/1048576".to_owned()));
        assert!(ids.contains(&"recurrence/float/1048576".to_owned()));
    }

    #[test]
    fn a_small_machine_gets_smaller_sizes() {
        let plans = everything(&Pace::new(false, Some(64 << 20)), 2);
        let plan = plans.iter().find(|plan| plan.group() == "recurrence/float").unwrap();
        assert_eq!(plan.stop, Stop::Memory);
        assert!(plan.sizes.iter().all(|dice| 8 * dice.totals() < 16 << 20));
    }

    #[test]
    fn threads_run_from_one_to_every_core() {
        let parallel = registry::find("parallel").unwrap();
        let counts = |cores| thread_counts(Sweep::Threads, parallel, Numbers::Float, cores);
        assert_eq!(counts(1), [1]);
        assert_eq!(counts(2), [1, 2]);
        assert_eq!(counts(12), [1, 2, 4, 8, 12]);
        assert_eq!(counts(192), [1, 4, 16, 64, 192]);
    }
}
