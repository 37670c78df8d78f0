//! Results that follow simple formulas, and ways to read the page that is drawn from them.

use std::fs;
use std::path::{Path, PathBuf};

use dicesum_report::WriteError;
use dicesum_report::results::{Numbers, Results, Series};
use serde_json::{Value, json};

/// A run on two steady cores that knows these algorithms and their classes, and timed nothing.
pub(crate) fn results(algorithms: &[(&str, &str)]) -> Results {
    let algorithm = |&(name, growth): &(&str, &str)| {
        let theory = json!({"time": "Θ(time)", "space": "Θ(space)", "growth": growth});
        let code = "fn solve() -> bool {\n    1 < 2 // so it is\n}";
        json!({
            "name": name, "variant_of": (name == "full-table").then_some("rolling"),
            "idea": format!("The idea of {name}."), "threaded": false,
            "exact": theory, "float": theory,
            "source": [{"file": "lib.rs", "function": "solve", "line": 1, "code": code}],
        })
    };
    let results = json!({
        "format_version": 1,
        "run": {
            "kind": "full", "filter": null, "date": "2026-03-14T09:26:53Z", "seconds": 400.0,
            "version": "0.1.0", "commit": {"hash": "0123456789abcdef", "dirty": false},
            "compiler": "rustc 1.89.0", "criterion_pages": "criterion/index.html",
            "machine": {"cpu": "Abacus", "cores": 2, "memory_bytes": 8_000_000_000_u64, "os": "any"},
            "budget": {"run_seconds": 400.0, "call_seconds": 1.0, "memory_bytes": 1_000_000_000},
            "noise": {"reference_seconds": [1.0, 1.01, 1.02], "free_cores": [2.0, 1.9, 2.0]},
        },
        "algorithms": algorithms.iter().map(algorithm).collect::<Value>(),
        "by_dice": [], "by_faces": [], "by_threads": [], "accuracy": null,
        "breaking_points": [], "distributions": [], "traces": [],
    });
    Results::from_json(&results.to_string()).unwrap()
}

/// A float series with intervals of ±1%, n² operations, and 100 bytes for each die.
pub(crate) fn series(
    algorithm: &str,
    sizes: impl IntoIterator<Item = u64>,
    seconds: impl Fn(f64) -> f64,
) -> Series {
    let point = |n: u64| {
        let seconds = seconds(n as f64);
        json!({
            "n": n, "faces": 6, "seconds": seconds, "samples": 10, "peak_bytes": 100 * n,
            "seconds_low": seconds * 0.99, "seconds_high": seconds * 1.01,
            "operations": {"arithmetic": n * n, "words": n * n, "modelled": false},
            "verified": {"identity": "the sum is 1"},
        })
    };
    let points: Value = sizes.into_iter().map(point).collect();
    let series = json!({
        "algorithm": algorithm, "numbers": "float", "threads": 1, "points": points, "stop": "time",
    });
    serde_json::from_value(series).unwrap()
}

/// 1, 2, 4, and so on to 1024.
pub(crate) fn doublings() -> impl Iterator<Item = u64> {
    (0..=10).map(|power| 1 << power)
}

/// A run with something in every section.
pub(crate) fn whole_run() -> Results {
    let mut run = results(&[
        ("naive", "exponential"),
        ("rolling", "n^2"),
        ("full-table", "n^2"),
        ("window", "n"),
    ]);
    let floats = [
        series("naive", 1..=10, |n| 1e-9 * 6_f64.powf(n)),
        series("rolling", doublings(), |n| 1e-8 * n * n),
        series("full-table", doublings(), |n| 2e-8 * n * n),
        series("window", doublings(), |n| 1e-6 * n),
    ];
    let exact = floats.clone().map(|series| Series { numbers: Numbers::Exact, ..series });
    run.by_dice = [floats.clone(), exact].concat();
    run.by_threads = vec![floats[1].clone(), Series { threads: 2, ..floats[1].clone() }];
    run.by_faces = floats.into();
    for point in run.by_faces.iter_mut().flat_map(|series| &mut series.points) {
        (point.n, point.faces) = (5, point.n);
    }
    let findings = json!([
        {"n": 2, "faces": 2, "exact": [0.25, 0.5, 0.25], "profiles": [
            {"method": "rolling", "probabilities": [0.25, 0.5, 0.25],
             "relative_errors": [0.0, 0.0, 0.0], "noise_floor": null},
            {"method": "window", "probabilities": [0.25, 0.5, -0.25],
             "relative_errors": [0.0, 0.0, 2.0], "noise_floor": 0.5},
        ]},
        [{"name": "u8", "method": "bytes", "failure": "overflow", "faces": 6, "n": 4}],
        [{"n": 2, "faces": 2, "mean": 3.0, "standard_deviation": 0.5_f64.sqrt(), "probabilities": [
            {"total": 2, "log10": 0.25_f64.log10()},
            {"total": 3, "log10": 0.5_f64.log10()},
            {"total": 4, "log10": 0.25_f64.log10()},
        ]}],
        [{"algorithm": null, "n": 2, "faces": 2, "mechanism": {"kind": "grid", "ways": [1, 2, 1]}}],
    ]);
    (run.accuracy, run.breaking_points, run.distributions, run.traces) =
        serde_json::from_value(findings).unwrap();
    run
}

/// Writes the report of `results`, and gives the path of its page.
pub(crate) fn write_report(folder: &Path, results: &Results) -> Result<PathBuf, WriteError> {
    Ok(dicesum_report::write_folder(folder, results, &results.to_json())?.page)
}

/// The page of `results`, which must be results that a file could hold.
pub(crate) fn html(results: &Results) -> String {
    let results = Results::from_json(&results.to_json()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    fs::read_to_string(write_report(folder.path(), &results).unwrap()).unwrap()
}

/// What a reader sees of that page: its text without the tags, with single spaces.
pub(crate) fn text(results: &Results) -> String {
    let html = html(results).replace("&nbsp;", " ").replace("<td", " <td").replace("<sup>", "^");
    let body = &html[html.find("<body>").unwrap()..html.rfind("<script>").unwrap()];
    let text: String = body.split('<').filter_map(|tag| Some(tag.split_once('>')?.1)).collect();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub(crate) fn assert_says(text: &str, sentence: &str) {
    assert!(text.contains(sentence), "{sentence:?} is not in:\n{text}");
}

/// The terminal's summary of `results`, with single spaces.
pub(crate) fn summary(results: &Results) -> String {
    dicesum_report::summary(results).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Gives every point 21 samples: its time, multiplied in each round by that round's `slowness`.
pub(crate) fn in_rounds(mut series: Series, slowness: impl Fn(usize) -> f32) -> Series {
    series
        .points
        .iter_mut()
        .for_each(|point| point.rounds = (0..21).map(|it| Some(slowness(it))).collect());
    series
}
