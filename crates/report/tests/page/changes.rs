//! The verdict on a change follows the times and the counts of both runs.

use std::fs;

use dicesum_report::results::{Before, Results, Series};

use crate::made_up::{
    assert_says, doublings, html, in_rounds, results, series, summary, text, write_report,
};

/// The machine drifts by a third, and each sample has a noise of its own of up to 1%.
fn slowness(seed: usize) -> impl Fn(usize) -> f32 {
    move |round| [0.85, 1.0, 1.15][round % 3] * (0.99 + 0.005 * ((round * seed) % 5) as f32)
}

/// `dp` takes `time` times as long as `other`, and does `work` times its operations.
fn run(seed: usize, time: impl Fn(f64) -> f64, work: impl Fn(f64) -> f64) -> Results {
    let mut dp = series("dp", doublings(), |n| 1e-8 * n * n * time(n));
    for point in &mut dp.points {
        let count = point.operations.as_mut().unwrap();
        count.arithmetic = (count.arithmetic as f64 * work(point.n as f64)) as u64;
        count.words = count.arithmetic;
    }
    let all: [Series; 2] = [dp, series("other", doublings(), |n| 1e-8 * n * n)];
    Results {
        by_dice: all.map(|it| in_rounds(it, slowness(seed))).into(),
        ..results(&[("dp", "n^2"), ("other", "n^2")])
    }
}

fn unchanged() -> Results {
    run(2, |_| 1.0, |_| 1.0)
}

fn against(mut new: Results, old: &Results, in_turns: bool) -> Results {
    new.before = Some(Before { in_turns, ..Before::stored(old) });
    new
}

fn edited(time: impl Fn(f64) -> f64, work: impl Fn(f64) -> f64) -> Results {
    let mut new = run(3, time, work);
    new.algorithms[0].source[0].code = "fn solve() -> bool {\n    1 < 3 // so it is\n}".to_owned();
    against(new, &unchanged(), true)
}

/// The first five cells of each row of `changes.csv`, with the ratios rounded.
fn rows(results: &Results) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    write_report(folder.path(), results).unwrap();
    let csv = fs::read_to_string(folder.path().join("changes.csv")).unwrap();
    assert!(csv.starts_with("algorithm,numbers,time_ratio,operations_ratio,verdict,"));
    let cell =
        |cell: &str| cell.parse::<f64>().map_or(cell.to_owned(), |ratio| format!("{ratio:.1}"));
    csv.lines()
        .skip(1)
        .map(|row| row.split(',').take(5).map(cell).collect::<Vec<_>>().join(","))
        .collect()
}

#[test]
fn more_work_slower_work_and_a_worse_class_are_told_apart() {
    let twice = edited(|_| 2.0, |_| 2.0);
    assert_eq!(rows(&twice), ["dp,float,2.0,2.0,slower", "other,float,1.0,1.0,same"]);
    assert!(summary(&twice).starts_with("Compared with the last run, whose code was timed again"));
    assert_says(&summary(&twice), "slower dp/float: twice the work time 2.00× (");
    assert_says(
        &summary(&twice),
        "operations 2×, memory the same, class the same same other/float",
    );
    assert_says(&summary(&edited(|_| 2.0, |_| 1.0)), "the same work, done more slowly");
    assert_says(&summary(&edited(|_| 0.5, |_| 0.5)), "faster dp/float: half the work");
    assert_says(&summary(&edited(|n| n, |n| n)), "a worse class");
    assert_says(&summary(&edited(|n| n, |n| n)), "class n² to n³");
    // Copying is not counted, so this shows only in the times.
    assert_says(&summary(&edited(|n| n, |_| 1.0)), "a worse class");
}

#[test]
fn a_tenth_is_found_through_a_drift_of_a_third_and_no_change_is_not() {
    assert_eq!(rows(&edited(|_| 1.1, |_| 1.0))[0], "dp,float,1.1,1.0,slower");
    assert_eq!(rows(&edited(|_| 1.0, |_| 1.0))[0], "dp,float,1.0,1.0,same");
}

#[test]
fn a_change_at_the_largest_size_alone_counts_but_is_no_new_class() {
    let cliff = edited(|n| if n > 600.0 { 3.0 } else { 1.0 }, |_| 1.0);
    assert_eq!(rows(&cliff)[0], "dp,float,3.0,1.0,slower");
    assert_says(&summary(&cliff), "class the same");
}

#[test]
fn code_that_was_not_edited_must_move_further() {
    let verdict =
        |time: f64| rows(&against(run(3, |_| time, |_| 1.0), &unchanged(), true)).remove(0);
    assert_eq!(
        [verdict(1.2), verdict(2.0)],
        ["dp,float,1.2,1.0,unsure", "dp,float,2.0,1.0,slower"]
    );
}

#[test]
fn on_a_busy_machine_only_the_counts_can_bear_out_less_than_a_doubling() {
    let verdict = |time: f64, work: f64| {
        let mut results = edited(|_| time, |_| work);
        results.run.noise.free_cores = vec![0.6];
        rows(&results).remove(0)
    };
    assert_eq!(
        [verdict(1.8, 1.0), verdict(1.1, 1.1), verdict(3.0, 1.0)],
        ["dp,float,1.8,1.0,unsure", "dp,float,1.1,1.1,slower", "dp,float,3.0,1.0,slower"]
    );
}

#[test]
fn stored_times_are_called_weaker_and_need_a_large_change_or_the_counts() {
    let stored = |time: f64, work: f64| against(run(3, |_| time, |_| work), &unchanged(), false);
    assert_says(&text(&stored(1.0, 1.0)), "the evidence is weaker");
    for (time, work, verdict) in
        [(1.0, 1.0, "same"), (1.5, 1.0, "unsure"), (1.5, 2.0, "slower"), (0.4, 1.0, "faster")]
    {
        assert_eq!(rows(&stored(time, work))[0], format!("dp,float,{time:.1},{work:.1},{verdict}"));
    }
}

#[test]
fn the_page_opens_on_the_changes_only_after_an_edit_to_more_than_a_comment() {
    let opens_on_them = |run: &Results| {
        html(run).find(" id=\"changes\"").unwrap() < html(run).find(" id=\"top\"").unwrap()
    };
    let mut run = edited(|_| 1.0, |_| 1.0);
    assert!(opens_on_them(&run));
    assert_says(&text(&run), "− 1 &#60; 2 // so it is + 1 &#60; 3 // so it is");
    run.algorithms[0].source[0].code =
        format!("/// New words.\n{}", unchanged().algorithms[0].source[0].code);
    assert!(!opens_on_them(&run));
}

#[test]
fn another_machine_moves_the_lines_and_keeps_their_slopes() {
    let mut laptop = run(3, |_| 3.0, |_| 1.0);
    laptop.run.machine.cpu = "Slide rule".to_owned();
    let page = text(&against(laptop, &unchanged(), false));
    assert_says(&page, "Of 2 lines whose work did not change, 1 moved up and 0 moved down");
    assert_says(&page, "Of the 2 with sizes enough for a slope, 2 kept it");
    assert_says(&page, "processor Abacus Slide rule");
    assert_says(&page, "the same work, on another machine");
}

#[test]
fn only_like_is_compared_with_like_and_the_rest_is_named() {
    let mut new = unchanged();
    new.by_dice[0].points.iter_mut().for_each(|point| point.faces = 20);
    new.by_dice.pop();
    let compared = against(new, &unchanged(), false);
    assert_eq!(rows(&compared), ["dp,float,,,unsure"]);
    assert_says(&text(&compared), "not compared: 20 faces against 6");
    assert_says(&text(&compared), "Only the old run has other/float.");
}

#[test]
fn a_file_of_the_first_release_can_be_either_side() {
    let first = Results::from_json(include_str!("../data/version-1.json")).unwrap();
    assert_eq!(rows(&against(first.clone(), &first, false))[0], "naive,exact,1.0,1.0,same");
    assert_says(&text(&against(unchanged(), &first, false)), "Only the old run has naive/exact");
}
