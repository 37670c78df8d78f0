//! Drawing a report again loses nothing.

use std::fs;
use std::path::Path;

use dicesum_report::results::Results;
use dicesum_report::{Written, write_folder};
use serde_json::{Value, json};
use tempfile::tempdir;

use crate::made_up::{assert_says, results, whole_run};

/// A file with this release's optional keys, and one that no release knows.
fn newer() -> Value {
    let mut json: Value = serde_json::from_str(&whole_run().to_json()).unwrap();
    json["sampling"] = json!({
        "rounds": 13, "sample_seconds": 0.002, "warm_up_seconds": 0.001, "confidence": 0.99,
        "fewest_for_interval": 8, "fewest_for_criterion": 10,
    });
    let attempt = |n: u64, error: f64| {
        json!({
            "n": n, "total": 3 * n, "seconds": 2e-5, "seconds_low": 2e-5, "seconds_high": 2e-5,
            "samples": 3, "relative_error": error, "resolution": 1e-12,
        })
    };
    json["one_total"] = json!([{
        "name": "saddle-point", "idea": "Load <them>.", "growth": "constant", "source": [],
        "middle": [attempt(16, 0.0), attempt(1 << 30, 0.25)],
        "tail": [attempt(16, 1.0), attempt(1 << 30, 1e-13)],
    }]);
    json["run"]["room"] = json!(12);
    json
}

fn write(folder: &Path, json: &str) -> Written {
    write_folder(folder, &Results::from_json(json).unwrap(), json).unwrap()
}

#[test]
fn every_key_survives() {
    let folder = tempdir().unwrap();
    write(folder.path(), &newer().to_string());
    let saved = fs::read(folder.path().join("results.json")).unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&saved).unwrap(), newer());
}

#[test]
fn the_page_tells_of_the_sampling_and_the_race_that_the_file_records() {
    let folder = tempdir().unwrap();
    let page = fs::read_to_string(write(folder.path(), &newer().to_string()).page);
    let page = page.unwrap().split_whitespace().collect::<Vec<_>>().join(" ");
    for words in ["taken in 13 rounds", "99% confidence", "<td>25%</td><td>under 10⁻¹²</td>"] {
        assert_says(&page, words);
    }
    assert_says(&page, "The 4 in the race for one total were checked");
    assert!(!page.contains("<them>"));
}

#[test]
fn an_optional_key_that_no_run_could_write_is_refused_with_its_place() {
    for (pointer, value, place) in [
        ("/sampling/confidence", json!(95), "sampling: confidence is 95.0"),
        ("/one_total/0/tail/1/n", json!(4), "one_total[0]: tail: n must rise"),
        ("/one_total/0/middle/0/seconds", json!(0), "middle[0]: seconds is 0.0"),
        ("/one_total/0/name", json!("../up"), "letters, digits"),
    ] {
        let mut json = newer();
        *json.pointer_mut(pointer).unwrap() = value;
        let message = Results::from_json(&json.to_string()).unwrap_err().to_string();
        assert!(message.contains(place), "{message}");
    }
}

#[test]
fn a_version_that_was_saved_as_a_decimal_is_the_same_version() {
    let with_version = |version: f64| {
        let mut json = newer();
        json["format_version"] = json!(version);
        Results::from_json(&json.to_string())
    };
    assert_eq!(with_version(1.0).unwrap(), Results::from_json(&newer().to_string()).unwrap());
    assert!(with_version(1.5).unwrap_err().to_string().contains("not a whole number"));
    assert!(with_version(2.0).unwrap_err().to_string().contains("newer"));
}

#[test]
fn an_edited_spreadsheet_is_kept_and_an_untouched_one_is_not() {
    let folder = tempdir().unwrap();
    let redraw = |results: Results| write(folder.path(), &results.to_json());
    redraw(whole_run());
    assert_eq!(redraw(results(&[])).notice(), None);

    let copies = ["my sums", "more of them"].map(|edit| {
        fs::write(folder.path().join("results.csv"), edit).unwrap();
        let written = redraw(whole_run());
        assert!(written.notice().unwrap().contains("results-edited-"));
        written.edited[0].clone()
    });
    assert_eq!(copies.map(|copy| fs::read_to_string(copy).unwrap()), ["my sums", "more of them"]);
}

#[test]
fn every_run_that_is_replaced_is_kept_once_whether_or_not_it_can_be_read() {
    let folder = tempdir().unwrap();
    let unread = r#"{"format_version": 2}"#.to_owned();
    fs::write(folder.path().join("results.json"), &unread).unwrap();
    // The two runs have the same date, so they ask for the same name.
    let (first, second) = (whole_run().to_json(), results(&[]).to_json());
    for json in [&first, &second, &second, &first, &second] {
        write(folder.path(), json);
    }
    let kept = fs::read_dir(folder.path().join("earlier")).unwrap();
    let mut kept: Vec<_> = kept.map(|file| file.unwrap().path()).collect();
    kept.sort();
    assert!(kept[0].ends_with("2026-03-14T09-26-53Z-full-1.json"));
    assert!(kept.iter().map(|file| fs::read_to_string(file).unwrap()).eq([first, second, unread]));
}

#[test]
fn the_race_for_one_total_has_a_csv_file_for_as_long_as_the_report_has_the_race() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("one-total.csv");
    write(folder.path(), &newer().to_string());
    let csv = fs::read_to_string(&file).unwrap();
    assert_eq!(csv.lines().count(), 5);
    assert_says(&csv, "saddle-point,tail,6,16,48,0.00002,0.00002,0.00002,3,1.0");
    write(folder.path(), &whole_run().to_json());
    assert!(!file.exists());
}
