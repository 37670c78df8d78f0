//! The page's verdict on each series follows its counts and its times, whatever the theory says.

use std::fs;

use dicesum_report::results::{Numbers, Results, Series};
use serde_json::{Value, json};

use crate::made_up::{assert_says, results, series, summary, text};

fn sizes() -> impl Iterator<Item = u64> {
    (0..=11).map(|power| 1 << power)
}

/// One algorithm of the class `claimed`, with n² operations.
fn run(claimed: &str, seconds: fn(f64) -> f64) -> Results {
    Results { by_dice: vec![series("dp", sizes(), seconds)], ..results(&[("dp", claimed)]) }
}

/// The same in exact numbers, with n³/50 words more.
fn exact_run(claimed: &str, seconds: fn(f64) -> f64) -> Results {
    let mut run = run(claimed, seconds);
    run.by_dice[0].numbers = Numbers::Exact;
    for point in &mut run.by_dice[0].points {
        point.operations.as_mut().unwrap().words += point.n.pow(3) / 50;
    }
    run
}

fn modelled(mut run: Results) -> Results {
    let points = run.by_dice.iter_mut().flat_map(|series| &mut series.points);
    points.for_each(|point| point.operations.as_mut().unwrap().modelled = true);
    run
}

/// The page and the summary of `run`, with this one entry under `methods`.
fn told(run: &Results, method: Value) -> (String, String) {
    let mut json: Value = serde_json::from_str(&run.to_json()).unwrap();
    json["methods"] = json!([method]);
    let record = Results::from_json(&json.to_string()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let page = crate::made_up::write_report(folder.path(), &record).unwrap();
    let page = fs::read_to_string(page).unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    (page, dicesum_report::summary(&record))
}

#[test]
fn a_true_class_gets_a_tick_beside_an_interval_that_holds_it() {
    let page = text(&run("n^2", |n| 1e-8 * n * n));
    assert_says(&page, "2.00 (1.66–2.34)");
    assert_says(&page, "256 to 2,048 dice ✓ agrees");
    assert_says(&page, "None of them goes against theory.");
    assert_says(&page, "1,024 10.5 ms 4.0 4.0 2,048 41.9 ms 4.0 4.0");
}

#[test]
fn a_false_class_is_refuted_by_the_counts_even_if_the_times_suit_it() {
    for run in
        [run("n", |n| 1e-8 * n * n), run("n", |n| 1e-6 * n), run("n^3", |n| 1e-9 * n.powi(3))]
    {
        let page = text(&run);
        assert_says(&page, "The run goes against theory in 1:");
        assert_says(&page, "Its counts say n²: 2.00");
        assert!(!page.contains('✓'));
        assert_says(&dicesum_report::summary(&run), "! This goes against the theory.");
    }
}

#[test]
fn a_modelled_count_neither_refutes_a_class_nor_excuses_a_time() {
    assert_says(&text(&modelled(run("n^3", |n| 1e-9 * n.powi(3)))), "✓ agrees");
    assert_says(&text(&modelled(run("n^2", |n| 1e-6 * n))), "✗ the times disagree");
}

#[test]
fn a_false_class_is_refuted_in_exact_numbers_too() {
    for claimed in ["n^2", "n^4", "exponential"] {
        assert_says(&text(&exact_run(claimed, |n| 1e-9 * n.powi(3))), "✗ the theory is wrong here");
    }
}

#[test]
fn no_run_of_a_true_class_is_objected_to_however_few_its_sizes() {
    let mut random = fastrand::Rng::with_seed(6);
    for sizes in 1..=12 {
        let mut run = exact_run("n^3", |n| 2e-8 * n * n + 1e-9 * n.powi(3) / 50.0);
        run.by_dice[0].points.truncate(sizes);
        for point in &mut run.by_dice[0].points {
            point.seconds *= 1.0 + 0.4 * random.f64();
            point.seconds_high = 1.1 * point.seconds;
        }
        assert!(!summary(&run).contains('!'), "{}", summary(&run));
    }
}

#[test]
fn a_run_says_what_it_cannot_show() {
    let mut short = exact_run("n^3", |n| 2e-8 * n * n);
    short.by_dice[0].points.truncate(8);
    assert_says(&text(&short), "the longest has only 6 words");
    assert_says(&summary(&short), "? These sizes cannot show the class, and do not rule it out.");

    let by_dice = vec![series("dp", (0..=20).map(|power| 1 << power), |n| 1e-7 * n)];
    let page = text(&modelled(Results { by_dice, ..results(&[("dp", "n log n")]) }));
    assert_says(&page, "These sizes cannot tell that class from its neighbour.");
    assert_says(&page, "None of them goes against theory.");
}

#[test]
fn times_that_go_against_true_counts_are_not_explained_away() {
    let page = text(&run("n^2", |n| 1e-8 * n.powf(2.5)));
    assert_says(&page, "Its times have the exponent 2.50 (2.16–2.84), from 256 to 2,048 dice.");
    assert_says(&page, "This run does not show why.");
    assert_says(&page, "fits badly");
    assert_says(&text(&run("n^2", |n| 1e-9 * n.powi(3))), "nothing in this run says why");
}

#[test]
fn the_headline_counts_a_variant_that_disagrees() {
    let mut run = results(&[("rolling", "n^2"), ("full-table", "n")]);
    run.by_dice =
        ["rolling", "full-table"].map(|name| series(name, sizes(), |n| 1e-8 * n * n)).into();
    assert_says(&text(&run), "The run goes against theory in 1: full-table with floats.");
    assert_says(&summary(&run), "full-table n n²!");
}

#[test]
fn the_counts_explain_only_times_that_they_foretell() {
    let explains = |seconds| text(&exact_run("n^3", seconds)).contains("The counts foretell that.");
    assert!(explains(|n| 60e-9 * n * n + 1e-9 * n.powi(3) / 50.0));
    // Two prices can be fitted to each of these, and each has an exponent between 2 and 3.
    assert!(!explains(|n| 1e-8 * n.powf(2.3)));
    assert!(!explains(|n| 1e-8 * n.powf(2.5)));
    assert!(!explains(|n| (60e-9 * n * n + 2e-11 * n.powi(3)) * if n > 600.0 { 1.5 } else { 1.0 }));
}

#[test]
fn a_doubling_table_passes_over_the_powers_of_ten() {
    let sizes = [64, 100, 128, 256, 512, 1000, 1024];
    let by_dice = vec![series("dp", sizes, |n| 1e-8 * n * n)];
    let page = text(&Results { by_dice, ..results(&[("dp", "n^2")]) });
    assert_says(
        &page,
        "64 41 µs 128 164 µs 4.0 4.0 256 655 µs 4.0 4.0 512 2.62 ms 4.0 4.0 1,024 10.5",
    );
}

#[test]
fn an_exponential_must_have_the_base_of_its_faces() {
    let page = |base: f64| {
        let by_dice = vec![series("dp", 1..=10, |n| 1e-9 * base.powf(n))];
        text(&modelled(Results { by_dice, ..results(&[("dp", "exponential")]) }))
    };
    assert_says(&page(6.0), "base 6.00 (4.76–7.56)");
    assert_says(&page(6.0), "✓ agrees");
    assert_says(&page(4.0), "✗ the times disagree");
}

#[test]
fn the_counts_give_back_the_prices_that_made_the_times() {
    // 16 ns an operation and 1 ns a word are equal where 1 + n/50 = 16.
    let page = text(&exact_run("n^3", |n| 16e-9 * n * n + 1e-9 * (n * n + n.powi(3) / 50.0)));
    assert_says(&page, "16 ns 1 ns near 750 dice");

    let page = text(&exact_run("n^3", |n| 200e-9 * n * n + 1e-9 * (n * n + n.powi(3) / 50.0)));
    assert_says(
        &page,
        "A price of 200 ns for each operation and 1 ns for each word was fitted to 32 to 512 dice alone",
    );
    assert_says(&page, "past 2,048 dice");
    assert!(!page.contains('✓'));
}

#[test]
fn a_formula_explains_only_times_that_follow_it_and_only_for_its_own_class() {
    let formula = |n: f64| n * n * (1e5 + n);
    let values: Vec<_> =
        (0..30).map(|power| (1_u64 << power, formula(2_f64.powi(power)))).collect();
    let expectation = json!({"formula": "n²(k + n)", "values": values});
    let method =
        json!({"algorithm": "dp", "numbers": "float", "functions": [], "expectation": expectation});
    let page = |claimed, seconds| told(&modelled(run(claimed, seconds)), method.clone()).0;

    assert_says(&page("n^3", |n| 1e-8 * n * n), "Its cost in full is n²(k + n)");
    assert_says(&page("n^3", |n| 1e-8 * n), "✗ the times disagree");
    assert_says(&page("n^2", |n| 1e-8 * n * n), "Its own formula is in another class.");
}

#[test]
fn a_control_explains_a_gap_only_if_it_closes_it_at_the_same_sizes() {
    let told = |control: Series| {
        let mut run = results(&[("rolling", "n^2"), ("full-table", "n^2")]);
        run.by_dice = vec![series("rolling", sizes(), |n| 1e-8 * n.powf(2.5)), control];
        let method = json!({
            "algorithm": "full-table", "numbers": "float", "functions": [], "control_for": "It leaks.",
        });
        told(&run, method)
    };
    let (page, summary) = told(series("full-table", sizes(), |n| 1e-8 * n * n));
    assert_says(&page, "It leaks. The control <code>full-table</code> takes that away");
    assert_says(&summary, "undecided‡");
    for control in [
        series("full-table", sizes(), |n| 1e-8 * n.powf(2.45)),
        series("full-table", sizes().take(9), |n| 1e-8 * n * n),
    ] {
        assert!(!told(control).0.contains("It leaks."));
    }
}

#[test]
fn a_crossover_needs_more_than_the_last_point() {
    let page = |equal_at: f64| {
        let mut run = results(&[("first", "n^2"), ("second", "n^2")]);
        let second = series("second", sizes(), |n| 1e-8 * equal_at * n);
        run.by_dice = vec![series("first", sizes(), |n| 1e-8 * n * n), second];
        text(&run)
    };
    assert_says(&page(700.0), "second first from 1,024");
    assert_says(&page(1400.0), "No two lines clearly cross");
}

#[test]
fn the_summary_gives_the_class_the_doubling_and_the_dice_in_a_second() {
    let row = |run: Results| {
        let summary = dicesum_report::summary(&run);
        summary.lines().nth(1).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
    };
    assert_eq!(row(run("n^2", |n| 1e-6 * n * n)), "dp n² n² n² 4.0× 1,000");
    assert_eq!(row(run("n^2", |n| 1e-8 * n * n)), "dp n² n² n² 4.0× 10,000*");
}
