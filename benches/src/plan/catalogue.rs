//! Every benchmark that can be listed, or selected by a filter.

use dicesum::registry::{self, Algorithm, Class, Dice, Numbers, Threads};
use dicesum_report::results::Stop;
use dicesum_report::results::Sweep;

use super::{Goal, Plan, Work, keep};
use crate::pace::Pace;
use crate::race::{self, Place};
use crate::size::dice;

const FACES: usize = 6;
const MOST_DICE: usize = 1 << 28;
const DICE_IN_FACES_SWEEP: usize = 32;
const MOST_FACES: usize = 2048;
/// A size whose forecast is longer than this gets no benchmark.
const MOST_SECONDS: f64 = 20.0;
/// The size at which the exact DP's time is clearly cubic. Below about a thousand dice, allocating
/// an entry costs more than adding its words.
const DICE_FOR_A_CUBE: usize = 3072;

/// Every series on `cores` cores, with every size that a filter may name.
pub(crate) fn everything(pace: &Pace, cores: usize) -> Vec<Plan> {
    let mut works = Vec::new();
    for sweep in [Sweep::Dice, Sweep::Faces, Sweep::Threads] {
        for algorithm in registry::algorithms() {
            for numbers in Numbers::ALL.into_iter().filter(|&it| algorithm.has_own(it)) {
                let counts = thread_counts(sweep, algorithm, numbers, cores).into_iter();
                works.extend(counts.map(|threads| Work::Row {
                    sweep,
                    algorithm,
                    numbers,
                    threads,
                }));
            }
        }
    }
    for way in &race::WAYS {
        works.extend(Place::ALL.map(|place| Work::OneTotal { way, place }));
    }
    let mut plans = works.into_iter().map(|work| series(work, pace)).collect();
    keep(&mut plans, |_, _| true);
    plans
}

/// The threads of each of the algorithm's series in a sweep: none if the sweep leaves it out.
pub(super) fn thread_counts(
    sweep: Sweep,
    algorithm: &Algorithm,
    numbers: Numbers,
    cores: usize,
) -> Vec<usize> {
    let is_exponential = algorithm.complexity(numbers).class == Class::Exponential;
    match sweep {
        Sweep::Faces if algorithm.variant_of.is_some() || is_exponential => vec![],
        Sweep::Threads if algorithm.variant_of.is_some() || algorithm.threads != Threads::All => {
            vec![]
        }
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

/// Takes the sizes of `work` up to the first that is out of the question.
fn series(work: Work, pace: &Pace) -> Plan {
    let mut plan = Plan { work, sizes: Vec::new(), stop: Stop::Range, goal: goal(work, pace) };
    for dice in ladder(work) {
        let cost = plan.forecast(dice);
        if cost.seconds > MOST_SECONDS {
            return Plan { stop: Stop::Time, ..plan };
        }
        if cost.bytes > pace.budget.memory_bytes as f64 {
            return Plan { stop: Stop::Memory, ..plan };
        }
        plan.sizes.push(dice);
    }
    plan
}

fn ladder(work: Work) -> Vec<Dice> {
    let six_sided = |count| dice(count, FACES);
    let Work::Row { sweep, algorithm, numbers, .. } = work else {
        return race::counts().map(six_sided).collect();
    };
    let doublings = (0..=MOST_DICE.ilog2()).map(|power| 1_usize << power);
    match sweep {
        Sweep::Dice if algorithm.complexity(numbers).class == Class::Exponential => {
            (1..=64).map(six_sided).collect()
        }
        Sweep::Dice => {
            let has_a_name = |n: &usize| n.is_power_of_two() || *n <= 49_152;
            let with_half_steps = doublings.flat_map(|n| [n, 3 * n / 2]).skip(1);
            with_half_steps.filter(has_a_name).map(six_sided).collect()
        }
        Sweep::Faces => (doublings.filter(|faces| (2..=MOST_FACES).contains(faces)))
            .map(|faces| dice(DICE_IN_FACES_SWEEP, faces))
            .collect(),
        Sweep::Threads => doublings.skip(1).map(six_sided).collect(),
    }
}

/// How far to take a series. The lessons get most of the time, since a class shows at large sizes.
fn goal(work: Work, pace: &Pace) -> Goal {
    let goal = |full, quick, share| Goal {
        seconds: if pace.quick { quick } else { full },
        size: 0,
        share,
        half_steps: false,
    };
    let minor = goal(0.015, 0.003, 0.15);
    let Work::Row { sweep, algorithm, numbers, threads } = work else { return minor };
    match (sweep, algorithm.variant_of, numbers) {
        // A little over a second, since the survey's call is cold and the samples are not.
        (Sweep::Dice, None, Numbers::Float) => goal(1.1, 0.07, 1.0),
        (Sweep::Dice, None, Numbers::Exact) if !pace.quick && can_show_a_cube(algorithm, pace) => {
            Goal { size: DICE_FOR_A_CUBE, half_steps: true, ..goal(0.2, 0.04, 1.5) }
        }
        (Sweep::Dice, None, Numbers::Exact) => goal(0.2, 0.04, 1.0),
        (Sweep::Dice, ..) if algorithm.control_for(numbers).is_some() => {
            Goal { share: 0.5, ..minor }
        }
        (Sweep::Threads, ..) => goal(0.12 / threads as f64, 0.01 / threads as f64, 1.5),
        _ => minor,
    }
}

fn can_show_a_cube(algorithm: &Algorithm, pace: &Pace) -> bool {
    let cost = algorithm.cost(dice(DICE_FOR_A_CUBE, FACES), Numbers::Exact);
    algorithm.complexity(Numbers::Exact).class == Class::Cubic
        && algorithm.expectation(Numbers::Exact).is_none()
        && cost.seconds <= pace.budget.call_seconds
        && cost.bytes <= pace.budget.memory_bytes as f64
}
