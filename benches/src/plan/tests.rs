use std::collections::HashSet;

use dicesum::registry;

use super::catalogue::thread_counts;
use super::*;
use crate::options::Options;
use crate::pace::Pace;
use crate::size::dice;

fn catalogue(line: &str, cores: usize, memory: u64) -> Vec<Plan> {
    everything(&Pace::new(&Options::of(line).unwrap(), Some(memory)), cores)
}

fn usual(line: &str) -> Vec<Plan> {
    let mut plans = catalogue(line, 2, 16 << 30);
    choose_sizes(&mut plans, false);
    plans
}

fn ids(plans: &[Plan]) -> Vec<String> {
    plans.iter().flat_map(|plan| plan.sizes.iter().map(|&dice| plan.id(dice))).collect()
}

fn series<'a>(plans: &'a [Plan], group: &str) -> &'a Plan {
    plans.iter().find(|plan| plan.group() == group).unwrap()
}

#[test]
fn names_are_unique_and_the_same_in_a_quick_run() {
    let full = ids(&catalogue("", 8, 16 << 30));
    assert_eq!(full.iter().collect::<HashSet<_>>().len(), full.len());
    assert_eq!(ids(&catalogue("--quick", 8, 16 << 30)), full);
}

#[test]
fn each_usual_size_is_a_doubling_or_one_die_more() {
    for plan in usual("") {
        let Work::Row { sweep: Sweep::Dice, algorithm, numbers, .. } = plan.work else { continue };
        let is_exponential = algorithm.complexity(numbers).class == Class::Exponential;
        let next = |dice: &Dice| if is_exponential { dice.count() + 1 } else { 2 * dice.count() };
        let has_a_partner =
            |large: &Dice| plan.sizes.iter().any(|small| next(small) == large.count());
        assert!(plan.sizes[1..].iter().all(|it| has_a_partner(it) || it.count() == 96), "{plan:?}");
        assert!(plan.sizes.len() >= 5, "{plan:?}");
    }
}

#[test]
fn only_code_of_its_own_is_timed() {
    let groups: Vec<String> = usual("").iter().map(Plan::group).collect();
    for algorithm in registry::algorithms() {
        assert!(groups.contains(&format!("{}/float", algorithm.name)));
        let is_timed = groups.contains(&format!("{}/exact", algorithm.name));
        assert_eq!(is_timed, algorithm.has_own(Numbers::Exact));
    }
    assert!(!groups.iter().any(|group| group.starts_with("fft-") && group.ends_with("/exact")));
}

#[test]
fn a_full_run_aims_for_the_cube_and_for_a_second() {
    let plans = usual("");
    for group in ["rolling/exact", "window/exact"] {
        let plan = series(&plans, group);
        assert!(plan.goal.size >= 2048 && plan.sizes.contains(&dice(2048, 6)), "{group}");
    }
    assert!(series(&plans, "recurrence/float").goal.seconds > 1.0);
}

#[test]
fn a_small_machine_gets_smaller_sizes() {
    let plans = catalogue("", 2, 64 << 20);
    let plan = series(&plans, "recurrence/float");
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
