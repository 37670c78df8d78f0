use std::collections::HashSet;

use dicesum::registry::Numbers;
use dicesum_calls::Entry;

use super::catalogue::thread_counts;
use super::*;

fn planned(line: &str, memory: u64) -> Result<Vec<Plan>, Error> {
    let options = Options::of(line).unwrap();
    asked_for(&options, &Pace::new(&options, Some(memory)), 2)
}

fn plans(line: &str) -> Vec<Plan> {
    planned(line, 16 << 30).unwrap()
}

fn ids(line: &str) -> Vec<String> {
    plans(line).iter().flat_map(|plan| plan.sizes.iter().map(|&dice| plan.id(dice))).collect()
}

fn refusal(line: &str) -> String {
    let error = planned(line, 16 << 30).unwrap_err();
    assert_eq!(error.exit_status(), 2);
    error.to_string()
}

fn series<'a>(plans: &'a [Plan], group: &str) -> &'a Plan {
    plans.iter().find(|plan| plan.group() == group).unwrap()
}

#[test]
fn names_are_unique_and_the_same_in_a_quick_run() {
    let full = ids("--list");
    assert_eq!(full.iter().collect::<HashSet<_>>().len(), full.len());
    assert_eq!(ids("--list --quick"), full);
}

#[test]
fn a_lesson_gets_the_doublings_and_the_powers_of_ten_and_a_variant_only_the_doublings() {
    let plans = plans("");
    let sizes = |group| {
        series(&plans, group).sizes.iter().map(|it| it.count()).take(13).collect::<Vec<_>>()
    };
    assert_eq!(sizes("window/float"), [1, 2, 4, 8, 10, 16, 32, 64, 100, 128, 256, 512, 1000]);
    assert_eq!(sizes("half-table/float")[..8], [16, 32, 64, 128, 256, 512, 1024, 2048]);
    assert_eq!(sizes("naive/float")[..10], [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]);
}

#[test]
fn an_experiment_has_just_what_it_names() {
    let line = "--only rolling,Window --numbers float --faces 20 --dice 1000,10";
    assert_eq!(
        ids(line),
        ["rolling/float/10", "rolling/float/1000", "window/float/10", "window/float/1000"]
    );
    assert!(plans(line).iter().flat_map(|plan| &plan.sizes).all(|dice| dice.faces() == 20));
    assert_eq!(
        ids("--exact rolling/float/1000 memo/exact/3"),
        ["memo/exact/3", "rolling/float/1000"]
    );
    assert!(ids("--numbers exact").iter().all(|id| id.contains("/exact/")));
}

#[test]
fn an_algorithm_that_cannot_reach_a_size_does_the_others() {
    assert_eq!(
        ids("--only naive,fft --numbers float --dice 5,1000"),
        ["naive/float/5", "fft/float/5", "fft/float/1000"]
    );
}

#[test]
fn what_cannot_be_timed_is_refused_with_something_that_can() {
    assert!(refusal("--exact rolling/float/37").contains("--dice 37"));
    assert!(refusal("--only fft-by-hand --numbers exact").contains("only for floats"));
    assert!(
        refusal("--only rolling --dice 10,1000000").contains("use --only fft,recurrence,tuned")
    );
    for line in ["--only naive --faces 20", "--only memo --numbers exact", "--numbers exact"] {
        let message = refusal(&format!("{line} --dice 200000000"));
        let most = message.split("up to --dice ").nth(1).unwrap().split('.').next().unwrap();
        let most: usize = most.parse().unwrap();
        assert!(!ids(&format!("{line} --dice {most}")).is_empty());
        refusal(&format!("{line} --dice {}", most + 1));
    }
}

#[test]
fn only_code_of_its_own_is_timed() {
    let groups: Vec<String> = plans("").iter().map(Plan::group).collect();
    assert!(
        groups.contains(&"fft-by-hand/float".to_owned())
            && groups.contains(&"fft/exact".to_owned())
    );
    assert!(!groups.iter().any(|group| group.starts_with("fft-") && group.ends_with("/exact")));
}

#[test]
fn a_full_run_aims_for_the_cube_and_for_a_second() {
    let plans = plans("");
    for group in ["rolling/exact", "window/exact"] {
        let plan = series(&plans, group);
        assert!(
            plan.goal.size >= 2048 && plan.sizes.iter().any(|it| it.count() == 2048),
            "{group}"
        );
    }
    assert!(series(&plans, "recurrence/float").goal.seconds > 1.0);
}

#[test]
fn a_small_machine_gets_smaller_sizes() {
    let plans = planned("", 64 << 20).unwrap();
    let plan = series(&plans, "recurrence/float");
    assert_eq!(plan.stop, Stop::Memory);
    assert!(plan.sizes.iter().all(|dice| 8 * dice.totals() < 16 << 20));
}

#[test]
fn threads_run_from_one_to_every_core() {
    let parallel = Entry::try_from("parallel".to_owned()).unwrap();
    let counts = |cores| thread_counts(Sweep::Threads, parallel, Numbers::Float, cores);
    assert_eq!(counts(1), [1]);
    assert_eq!(counts(2), [1, 2]);
    assert_eq!(counts(12), [1, 2, 4, 8, 12]);
    assert_eq!(counts(192), [1, 4, 16, 64, 192]);
}
