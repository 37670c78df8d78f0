//! The results format, as someone with a saved file meets it.
//!
//! `data/version-1.json` is part of a real run. It stands for every version-1 file that users have
//! saved, so it must never be edited to suit the code.

use dicesum_report::results::{ReadError, Results, RunKind, Verification};
use serde_json::{Value, json};

const SAVED: &str = include_str!("data/version-1.json");

fn saved() -> Results {
    Results::from_json(SAVED).unwrap()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    opened(bytes.as_ref()).unwrap_err().to_string()
}

fn opened(bytes: &[u8]) -> Result<Results, ReadError> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    Results::read(file.path())
}

/// Whether `whole` has every key and value of `part`.
fn holds(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (_, Value::Object(fields)) => fields.iter().all(|(key, field)| holds(&whole[key], field)),
        (Value::Array(all), Value::Array(items)) => {
            all.len() == items.len() && all.iter().zip(items).all(|(one, item)| holds(one, item))
        }
        _ => whole == part,
    }
}

fn edited(pointer: &str, value: Value) -> String {
    let mut json: Value = serde_json::from_str(SAVED).unwrap();
    *json.pointer_mut(pointer).unwrap() = value;
    json.to_string()
}

#[test]
fn a_version_1_file_opens_whole() {
    let results = saved();
    assert_eq!((results.run.kind, results.algorithms.len()), (RunKind::Quick, 11));
    let written: Value = serde_json::from_str(&results.to_json()).unwrap();
    assert!(holds(&written, &serde_json::from_str(SAVED).unwrap()));
    let memo = &results.algorithms[2];
    assert_eq!((&*memo.exact.space_growth, &*memo.float.space_growth), ("n^3", "n^2"));
}

#[test]
fn a_file_that_an_editor_saved_again_opens_the_same() {
    for text in [SAVED.replace('\n', "\r\n"), SAVED.to_owned()].map(|it| format!("\u{feff}{it}")) {
        let little_endian = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big_endian = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.into_bytes(), little_endian, big_endian] {
            assert_eq!(opened(&bytes).unwrap(), saved());
        }
    }
}

#[test]
fn a_field_that_this_release_does_not_know_is_passed_over() {
    let extended = SAVED.replacen('{', r#"{"note": "room 12","#, 1);
    assert_eq!(Results::from_json(&extended).unwrap(), saved());
}

#[test]
fn a_newer_format_is_named_as_such_whatever_else_has_changed() {
    let error = opened(br#"{"run": 7, "format_version": 2}"#).unwrap_err();
    assert!(matches!(error, ReadError::Newer(2)));
}

#[test]
fn other_files_are_refused_with_the_reason() {
    assert!(refusal(" \r\n").contains("empty"));
    assert!(refusal("[1, 2]").contains("not a dicesum results file"));
    assert!(refusal([0x89, b'P', b'N', b'G']).contains("not UTF-8"));
    assert!(refusal(&SAVED.as_bytes()[..300]).contains("line 3"));
    assert!(refusal("[".repeat(100_000)).contains("damaged"));
    assert!(refusal(vec![b' '; 33 << 20]).contains("over 32 MB"));
    assert!(
        refusal(SAVED.replacen("\"seconds_low\": ", "\"seconds_low\": 1e999, \"was\": ", 1))
            .contains("out of range")
    );
}

#[test]
fn a_value_that_no_run_could_produce_is_refused_with_its_place() {
    for (pointer, value, place) in [
        ("/by_dice/0/points/1/seconds", json!(0), "by_dice[0]: points[1]: seconds is 0.0"),
        ("/by_dice/0/points/1/seconds_high", json!(1e300), "seconds_high is 1e300"),
        ("/by_dice/0/points/1/seconds_low", json!(99), "seconds_low is 99.0"),
        ("/by_dice/0/points/1/seconds", json!(null), "invalid type: null"),
        ("/by_dice/0/points/0/n", json!(0), "n is 0"),
        ("/by_dice/0/points/0/n", json!(50), "must rise"),
        ("/by_dice/0/points", json!([]), "no points"),
        ("/by_dice/0/algorithm", json!("magic"), "\"magic\" is not in"),
        ("/by_threads/1/threads", json!(1), "by_threads[1]: it is there twice"),
        ("/by_faces/0/points/0/n", json!(5), "stay fixed"),
        ("/algorithms/0/name", json!("../up"), "letters, digits"),
        ("/algorithms/1/name", json!("naive"), "used twice"),
        ("/algorithms/0/variant_of", json!("naive"), "variant_of"),
        ("/algorithms/0/idea", json!("ring \u{7}"), "algorithms[0]: idea: it holds a control"),
        ("/run/machine/cores", json!(0), "machine.cores is 0"),
        ("/run/criterion_pages", json!("https://example.org/"), "criterion_pages"),
        ("/run/criterion_pages", json!("//example.org/"), "criterion_pages"),
        ("/accuracy/exact/3", json!(0), "accuracy: one of exact is 0.0"),
        ("/accuracy/profiles/0/relative_errors", json!([1]), "must have 501 entries"),
        ("/distributions/0/standard_deviation", json!(0), "standard_deviation"),
        ("/distributions/0/probabilities/0/log10", json!(-1e18), "log10"),
        ("/traces/1/mechanism/calls/0/asks", json!([0]), "traces[1]: calls[0]: an index"),
    ] {
        let message = refusal(edited(pointer, value));
        assert!(message.contains(place), "{message}");
    }
}

#[test]
fn an_error_does_not_pour_the_file_onto_the_terminal() {
    assert!(refusal(edited("/run/kind", json!("long\n".repeat(2000)))).len() < 400);
}

#[test]
fn the_csv_has_the_promised_columns_and_a_row_for_each_point() {
    let results = saved();
    let text = results.to_csv();
    let promised =
        "algorithm,numbers,faces,threads,n,seconds,seconds_low,seconds_high,operations,peak_bytes,";
    assert!(text.starts_with(promised));
    let rows: Vec<_> =
        csv::Reader::from_reader(text.as_bytes()).records().map(Result::unwrap).collect();
    assert_eq!(rows.len(), SAVED.matches("\"seconds_low\"").count());
    assert_eq!(rows[0].iter().take(5).collect::<Vec<_>>(), ["naive", "exact", "6", "1", "7"]);
    assert_eq!(rows[0][5].parse(), Ok(results.by_dice[0].points[0].seconds));
    // 6⁷ rolls, at one addition each.
    assert_eq!(&rows[0][8], "279936");
}

#[test]
fn a_spreadsheet_will_not_run_text_from_the_file() {
    let mut results = saved();
    results.by_dice[0].points[0].verified = Verification::Identity("=SUM(1,2)".into());
    assert!(results.to_csv().contains("\"'=SUM(1,2)\""));
    // Where the comma is the decimal mark, Excel starts a new cell at each semicolon.
    results.by_dice[0].points[0].verified = Verification::Identity("a sum;=1+2".into());
    assert!(results.to_csv().contains("a sum;'=1+2"));
}
