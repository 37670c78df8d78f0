//! Every benchmark that can be listed, or selected by a filter.

use dicesum::registry::{Class, Dice, Numbers, Threads};
use dicesum_calls::race::{self, Place};
use dicesum_calls::{Entry, Work, dice};
use dicesum_report::results::{Stop, Sweep};

use super::hopeless::broken_limit;
use super::{Goal, Plan};
use crate::options::{MOST_DICE, Options};
use crate::pace::Pace;

const DICE_IN_FACES_SWEEP: usize = 32;
const MOST_FACES: usize = 2048;
/// The size at which the exact DP's time is clearly cubic. Below about a thousand dice, allocating
/// an entry costs more than adding its words.
const DICE_FOR_A_CUBE: usize = 3072;

/// The series that `--only`, `--numbers`, `--faces` and `--dice` leave, each with every size that a
/// filter may name.
pub(super) fn everything(options: &Options, pace: &Pace, cores: usize) -> Vec<Plan> {
    let only = &options.only;
    let is_named = |entry: Entry| only.iter().any(|named| named.name() == entry.name());
    let has_every_sweep = only.is_empty() && options.faces.is_none() && options.dice.is_empty();
    let is_wanted = |sweep, entry: Entry| match sweep {
        _ if has_every_sweep => true,
        Sweep::Dice if only.is_empty() => {
            entry.variant_of().is_none() || !options.filters.is_empty()
        }
        Sweep::Dice => is_named(entry),
        Sweep::Faces | Sweep::Threads => false,
    };
    let kinds = options.numbers.map_or(Numbers::ALL.to_vec(), |numbers| vec![numbers]);

    let mut plans = Vec::new();
    for sweep in [Sweep::Dice, Sweep::Faces, Sweep::Threads] {
        for entry in Entry::all().filter(|&entry| is_wanted(sweep, entry)) {
            let is_main = sweep == Sweep::Dice && (entry.variant_of().is_none() || is_named(entry));
            for &numbers in kinds.iter().filter(|&&numbers| entry.has_own(numbers)) {
                for threads in thread_counts(sweep, entry, numbers, cores) {
                    let work = Work::Row { sweep, entry, numbers, threads };
                    plans.push(series(work, is_main, options, pace));
                }
            }
        }
    }
    if has_every_sweep && kinds.contains(&Numbers::Float) {
        for way in 0..race::WAYS.len() {
            let works = Place::ALL.map(|place| Work::OneTotal { way, place });
            plans.extend(works.map(|work| series(work, false, options, pace)));
        }
    }
    plans
}

/// The threads of each of the algorithm's series in a sweep: none if the sweep leaves it out.
pub(super) fn thread_counts(
    sweep: Sweep,
    entry: Entry,
    numbers: Numbers,
    cores: usize,
) -> Vec<usize> {
    let threads = entry.registered().map_or(Threads::One, |algorithm| algorithm.threads);
    // More faces could make a call endless, unless it is known not to be exponential.
    let is_polynomial = entry.class(numbers).is_some_and(|class| class != Class::Exponential);
    match sweep {
        Sweep::Faces if entry.variant_of().is_some() || !is_polynomial => vec![],
        Sweep::Threads if entry.variant_of().is_some() || threads != Threads::All => vec![],
        Sweep::Threads => {
            // At most six series, however many cores there are.
            let step = if cores > 32 { 4 } else { 2 };
            let fewer = std::iter::successors(Some(1), |threads| Some(threads * step));
            fewer.take_while(|&threads| threads < cores).take(5).chain([cores]).collect()
        }
        _ => vec![match (threads, numbers) {
            (Threads::All, _) => rayon::current_num_threads(),
            (Threads::OneAndHelper, Numbers::Exact) => rayon::current_num_threads().min(2),
            _ => 1,
        }],
    }
}

/// Takes the sizes of `work` up to the first that is out of the question.
fn series(work: Work, is_main: bool, options: &Options, pace: &Pace) -> Plan {
    let goal = goal(work, is_main, pace);
    let mut plan = Plan { work, sizes: Vec::new(), stop: Stop::Range, goal };
    for dice in ladder(work, options) {
        if let Some(stop) = plan.forecast(dice).and_then(|cost| broken_limit(cost, pace)) {
            return Plan { stop, ..plan };
        }
        plan.sizes.push(dice);
    }
    plan
}

/// Every size that `work` may be timed at, smallest first.
fn ladder(work: Work, options: &Options) -> Vec<Dice> {
    let doublings = (0..=MOST_DICE.ilog2()).map(|power| 1_usize << power);
    let mut counts: Vec<usize> = match work {
        Work::OneTotal { .. } => race::counts().collect(),
        Work::Row { sweep: Sweep::Faces, .. } => {
            let faces = doublings.filter(|faces| (2..=MOST_FACES).contains(faces));
            return faces.map(|faces| dice(DICE_IN_FACES_SWEEP, faces)).collect();
        }
        Work::Row { sweep: Sweep::Threads, .. } => doublings.skip(1).collect(),
        _ if !options.dice.is_empty() => options.dice.clone(),
        Work::Row { entry, numbers, .. } if entry.class(numbers) == Some(Class::Exponential) => {
            (1..=64).collect()
        }
        Work::Row { .. } => {
            let half_steps = (0..=14).map(|power| 3 << power);
            let tens = (1..=MOST_DICE.ilog10()).map(|power| 10_usize.pow(power));
            doublings.chain(half_steps).chain(tens).collect()
        }
    };
    counts.sort_unstable();
    counts.into_iter().map(|count| dice(count, options.faces())).collect()
}

/// How far to take a series. The lessons get most of the time, since a class shows at large sizes.
fn goal(work: Work, is_main: bool, pace: &Pace) -> Goal {
    // The seconds for the longest call in the full run and in any other, and the share for samples.
    let goal = |thorough, brief, share| Goal {
        seconds: if pace.is_thorough { thorough } else { brief },
        size: 0,
        share,
        half_steps: false,
        is_main,
    };
    let minor = goal(0.015, 0.003, 0.15);
    let Work::Row { sweep, entry, numbers, threads } = work else { return minor };
    match (is_main, numbers) {
        // The report needs a call of over a second. This aims a little higher, since the survey's
        // call is cold, and so slower than the samples will be.
        (true, Numbers::Float) => goal(1.1, 0.07, 1.0),
        (true, Numbers::Exact) if pace.is_thorough && can_show_a_cube(entry, pace) => {
            Goal { size: DICE_FOR_A_CUBE, half_steps: true, ..goal(0.2, 0.04, 1.5) }
        }
        (true, Numbers::Exact) => goal(0.2, 0.04, 1.0),
        _ if entry.is_control(numbers) => Goal { share: 0.5, ..minor },
        _ if sweep == Sweep::Threads => goal(0.12 / threads as f64, 0.01 / threads as f64, 1.5),
        _ => minor,
    }
}

/// Whether its exact time is cubic in theory, and the budget lets it go far enough to show that.
fn can_show_a_cube(entry: Entry, pace: &Pace) -> bool {
    let Some(algorithm) = entry.registered() else { return false };
    let cost = algorithm.cost(dice(DICE_FOR_A_CUBE, 6), Numbers::Exact);
    algorithm.complexity(Numbers::Exact).class == Class::Cubic
        && algorithm.expectation(Numbers::Exact).is_none()
        && cost.seconds <= pace.budget.call_seconds
        && cost.bytes <= pace.budget.memory_bytes as f64
}
