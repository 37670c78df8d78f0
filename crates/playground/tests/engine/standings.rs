//! The race's classes, tables and CSV, from made-up times.

use serde_json::{Value, json};

use crate::reply;

/// The standings of `rolling`, had it taken `time` at 1, 2, 4, … 4,096 dice in each of `rounds`.
fn standings(rounds: usize, time: fn(f64) -> f64) -> Value {
    let point = |n: u32| {
        // The climb and the first round were both disturbed, and neither may count.
        let mut samples = vec![time(n.into()); rounds];
        samples[0] *= 3.0;
        json!({ "n": n, "first": 1.0, "samples": samples })
    };
    let points: Vec<_> = (0..=12).map(|doublings| point(1 << doublings)).collect();
    let series = json!([{ "algorithm": "rolling", "points": points }]);
    reply(json!({ "standings": { "numbers": "float", "faces": 6, "series": series } })).unwrap()
}

#[test]
fn quadratic_times_get_their_class_table_and_file() {
    let standings = standings(5, |n| 1e-8 * n * n);
    let line = &standings["lines"][0];
    assert_eq!([&line["class"], &line["theory"], &line["ratios"]], ["n²", "n²", "4.0, 4.0, 4.0"]);
    assert_eq!(line["differs"], false);
    assert_eq!(line["rows"][10], json!(["1,024", "10.5\u{a0}ms", "4.0"]));
    let csv: Vec<_> = standings["csv"].as_str().unwrap().lines().collect();
    assert_eq!(csv.len(), 14);
    assert_eq!(
        [csv[0], csv[2]],
        ["algorithm,numbers,faces,dice,seconds", "rolling,float,6,2,4.0000e-8"]
    );
}

#[test]
fn the_class_comes_from_the_times_and_not_from_theory() {
    let line = &standings(5, |n| 1e-11 * n * n * n)["lines"][0];
    assert_eq!([&line["class"], &line["theory"]], ["n³", "n²"]);
    assert_eq!(line["differs"], true);
}

#[test]
fn no_class_is_named_before_three_rounds() {
    assert_eq!(standings(2, |n| 1e-8 * n * n)["lines"][0]["class"], "not yet");
}

#[test]
fn no_class_is_named_on_a_busy_device() {
    let point = |n: f64| json!({ "n": n as u32, "first": 1.0, "samples": ([1.0, 2.0, 5.0].map(|by| by * n * n)) });
    let points: Vec<_> = (0..=12).map(|doublings| point(2_f64.powi(doublings))).collect();
    let series = json!([{ "algorithm": "rolling", "points": points }]);
    let standings =
        reply(json!({ "standings": { "numbers": "float", "faces": 6, "series": series } }));
    assert_eq!(standings.unwrap()["lines"][0]["class"], "too noisy");
}
