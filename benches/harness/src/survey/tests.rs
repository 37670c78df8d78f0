//! Climbs on made-up times, with no call made.

use dicesum::registry::Numbers;
use dicesum_calls::{Checked, Entry, Mine};
use dicesum_report::results::{Sweep, Verification};

use super::*;
use crate::folders::workspace_root;
use crate::options::Options;
use crate::{collect, plan};

static MINE: Mine = Mine { name: "mine", code: "", float: |_| Vec::new(), generic: None };

fn planned(line: &str) -> (Vec<Plan>, Pace) {
    let options = Options::of(line).unwrap();
    let pace = Pace::new(&options, Some(16 << 30));
    (plan::asked_for(&options, &pace, 2).unwrap(), pace)
}

fn site(dice: Dice, seconds: f64, plan: &Plan, pace: &Pace) -> Site {
    let checked = Checked { by: Verification::Identity(String::new()), relative_error: None };
    Site::new(dice, Probe { seconds, peak_bytes: 100, checked }, plan, pace)
}

/// The sizes that a function with no forecast is timed at, and the longest call that it makes.
fn climbed(flags: &str, seconds: impl Fn(f64) -> f64) -> (Vec<usize>, f64) {
    let (mut plans, pace) = planned(&format!("--only tuned --numbers float {flags}"));
    let (sweep, numbers) = (Sweep::Dice, Numbers::Float);
    plans[0].work = Work::Row { sweep, entry: Entry::Mine(&MINE), numbers, threads: 1 };
    let (mut climb, mut longest) = (Climb::new(&plans[0], Twin::Nowhere, &pace), 0.0);
    while let Ok(Step { dice, .. }) = climb.next {
        longest = seconds(dice.count() as f64);
        climb.reach(site(dice, longest, &plans[0], &pace));
    }
    (climb.into_survey(Path::new("")).sites.iter().map(|it| it.dice.count()).collect(), longest)
}

#[test]
fn an_unknown_function_gets_the_usual_sizes_or_if_it_is_exponential_each_one() {
    assert_eq!(climbed("", |n| 1e-6 * n * n).0, [1, 2, 4, 8, 10, 16, 32, 64, 100, 128, 256, 512]);
    assert_eq!(climbed("", |n| 1e-8 * 6_f64.powf(n)).0, [1, 2, 3, 4, 5, 6, 7, 8, 9]);
}

#[test]
fn an_unknown_function_gives_up_early_on_a_size_that_it_could_never_reach() {
    let (sizes, longest) = climbed("--dice 5,1000", |n| 1e-8 * 6_f64.powf(n));
    assert!(sizes == [5] && longest < 0.1, "{sizes:?} {longest}");
    assert_eq!(climbed("--dice 5,1000", |n| 1e-6 * n * n).0, [5, 1000]);
}

#[test]
fn every_lesson_reaches_its_goal_before_a_variant_or_a_sweep_takes_a_long_step() {
    let (plans, pace) = planned("");
    let mut climbs: Vec<_> = plans.iter().map(|it| Climb::new(it, Twin::Nowhere, &pace)).collect();
    let mut steps = Vec::new();
    while let Some((index, Step { dice, .. })) = most_urgent(&climbs) {
        let seconds = plans[index].forecast(dice).unwrap().seconds;
        steps.push((plans[index].goal.is_main, seconds));
        climbs[index].reach(site(dice, seconds, &plans[index], &pace));
    }
    let (early, late) = steps.split_at(steps.iter().rposition(|step| step.0).unwrap() + 1);
    assert!(early.iter().all(|&(is_main, seconds)| is_main || seconds <= 0.001));
    assert!(late.len() > 50);
}

#[test]
fn a_site_of_the_race_for_one_total_becomes_an_attempt_of_its_own_way_and_place() {
    let line = "--exact one-total/normal-curve/tail/16";
    let (plans, pace) = planned(line);
    let mut site = site(plans[0].sizes[0], 1.0, &plans[0], &pace);
    site.probe.checked.relative_error = Some(0.25);
    site.samples = vec![Some(3.0), None, Some(1.0), Some(2.0)];
    let build = Path::new("");
    let survey = Survey { plan: &plans[0], build, sites: vec![site], stop: Stop::Range };

    let setting = collect::setting(&Options::of(line).unwrap(), &pace, &workspace_root(), "");
    let results = collect::results(setting.unwrap(), &[survey], &pace);
    let [entrant] = &results.one_total[..] else { panic!("only one way was raced") };
    assert_eq!((&*entrant.name, entrant.middle.len()), ("normal-curve", 0));
    // 16d6 has a mean of 56 and a standard deviation of 6.83.
    let attempt = entrant.tail[0];
    assert_eq!((attempt.n, attempt.total, attempt.samples), (16, 90, 3));
    assert_eq!((attempt.seconds, attempt.relative_error), (2.0, 0.25));
}
