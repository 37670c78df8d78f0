//! `dicesum report`, as a user runs it.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::tempdir;

/// A run of one algorithm at one size.
const RESULTS: &str = r#"{
  "format_version": 1,
  "run": {
    "kind": "filtered", "filter": "memo", "date": "2026-03-14T09:26:53Z", "seconds": 2.0,
    "version": "0.1.0", "commit": null, "compiler": "rustc 1.89.0", "criterion_pages": null,
    "machine": {"cpu": "Abacus", "cores": 1, "memory_bytes": null, "os": "any"},
    "budget": {"run_seconds": 60.0, "call_seconds": 1.0, "memory_bytes": 1000000},
    "noise": {"reference_seconds": [], "free_cores": []}
  },
  "algorithms": [{
    "name": "memo", "variant_of": null, "idea": "A cache.", "threaded": false, "source": [],
    "exact": {"time": "Θ(n³)", "space": "Θ(n³)", "growth": "n^3"},
    "float": {"time": "Θ(n²)", "space": "Θ(n²)", "growth": "n^2"}
  }],
  "by_dice": [{
    "algorithm": "memo", "numbers": "float", "threads": 1, "stop": "range",
    "points": [{
      "n": 20, "faces": 6, "seconds": 0.25, "seconds_low": 0.24, "seconds_high": 0.26,
      "samples": 10, "operations": null, "peak_bytes": 4000, "verified": {"identity": "sum"}
    }]
  }],
  "by_faces": [], "by_threads": [], "accuracy": null,
  "breaking_points": [], "distributions": [], "traces": []
}"#;

fn report(folder: &Path, results: &str, out: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dicesum"));
    command.current_dir(folder).args(["report", results, "--out", out]).output().unwrap()
}

/// Saves `results`, draws them into `out`, and returns the page.
fn page_of(folder: &Path, results: &[u8]) -> String {
    fs::write(folder.join("saved.json"), results).unwrap();
    let output = report(folder, "saved.json", "out");
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    fs::read_to_string(folder.join(String::from_utf8(output.stdout).unwrap().trim_end())).unwrap()
}

#[track_caller]
fn assert_fails(output: &Output, status: i32, cause: &str) {
    assert_eq!(output.status.code(), Some(status), "{output:?}");
    assert!(output.stdout.is_empty() && String::from_utf8_lossy(&output.stderr).contains(cause));
}

#[test]
fn it_draws_the_page_and_prints_its_path() {
    let folder = tempdir().unwrap();
    let page = page_of(folder.path(), RESULTS.as_bytes());
    assert!(page.contains("<b>20\u{a0}dice</b> in 250\u{a0}ms"));
    for file in ["results.json", "results.csv", "charts/time-float.svg"] {
        assert!(folder.path().join("out").join(file).is_file(), "{file}");
    }
}

#[test]
fn results_saved_again_on_windows_give_the_same_page() {
    let folder = tempdir().unwrap();
    let windows = format!("\u{feff}{}", RESULTS.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let clean = page_of(folder.path(), RESULTS.as_bytes());
    assert!(page_of(folder.path(), windows.as_bytes()) == clean);
    assert!(page_of(folder.path(), &utf16) == clean);
}

#[test]
fn a_report_can_be_drawn_in_place_and_its_results_are_not_rewritten() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("results.json"), RESULTS).unwrap();
    assert!(report(folder.path(), ".", ".").status.success());
    assert!(folder.path().join("index.html").is_file());
    assert_eq!(fs::read_to_string(folder.path().join("results.json")).unwrap(), RESULTS);
}

#[test]
fn bad_results_are_refused_with_their_cause_and_the_old_report_stays() {
    let folder = tempdir().unwrap();
    let old = page_of(folder.path(), RESULTS.as_bytes());
    for (results, cause) in [
        (RESULTS[..200].to_owned(), "bad.json: the results are damaged"),
        (RESULTS.replace("0.25", "-0.25"), "points[0]: seconds is -0.25"),
        (RESULTS.replace("\"format_version\": 1", "\"format_version\": 2"), "newer"),
        ("[]".to_owned(), "not a dicesum results file"),
    ] {
        fs::write(folder.path().join("bad.json"), results).unwrap();
        assert_fails(&report(folder.path(), "bad.json", "out"), 2, cause);
    }
    assert!(fs::read_to_string(folder.path().join("out/index.html")).unwrap() == old);
}

#[test]
fn a_missing_file_or_an_unusable_folder_is_a_failure_that_names_it() {
    let folder = tempdir().unwrap();
    assert_fails(&report(folder.path(), "saved.json", "out"), 1, "cannot read saved.json");
    assert!(!folder.path().join("out").exists());
    fs::write(folder.path().join("saved.json"), RESULTS).unwrap();
    assert_fails(&report(folder.path(), "saved.json", "saved.json"), 1, "cannot write saved.json");
}
