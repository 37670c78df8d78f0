//! "Ask", against values that are known from elsewhere.

use serde_json::{Value, json};

use crate::reply;

fn form(pool: &str, question: &str, value: &str) -> Value {
    json!({ "pool": pool, "question": question, "value": value, "to": "11" })
}

fn figures(form: Value) -> Vec<String> {
    let answer = reply(json!({ "answer": form })).unwrap();
    let figures = answer["figures"].as_array().unwrap().iter();
    figures.map(|pair| pair[1].as_str().unwrap().to_owned()).collect()
}

fn error(form: Value) -> String {
    reply(json!({ "answer": form })).unwrap_err()
}

#[test]
fn each_question_gets_its_own_answer() {
    assert_eq!(figures(form("2d6", "exactly", "7")), ["0.166667", "1/6"]);
    assert_eq!(figures(form(" 2 d6 ", "at-least", " 11 ")), ["0.0833333", "1/12"]);
    assert_eq!(figures(form("2d6", "at-most", "2")), ["0.0277778", "1/36"]);
    assert_eq!(figures(form("3d6", "between", "10")), ["0.25", "1/4"]);
    assert_eq!(figures(form("2d6", "quantile", "95%")), ["11"]);
    assert_eq!(figures(form("d6", "versus", "d4")), ["0.583333", "0.166667", "0.25"]);
    assert_eq!(figures(form("3d6", "table", "")), ["10.5", "2.95804", "10", "10 or 11"]);
}

#[test]
fn a_short_table_is_listed_and_a_long_one_is_only_summarised() {
    let answer = |pool| reply(json!({ "answer": form(pool, "table", "") })).unwrap();
    let coins = json!([
        ["total", "ways", "probability", "at least"],
        ["2", "1", "0.25", "1"],
        ["3", "2", "0.5", "0.75"],
        ["4", "1", "0.25", "0.25"],
    ]);
    assert_eq!(answer("2d2")["table"], coins);
    assert_eq!(answer("200d6")["table"][1001], json!(["1200", "2.34288e-156", "2.34288e-156"]));
    let long = answer("1000001d6");
    assert_eq!((&long["table"], &long["figures"][0][1]), (&json!([]), &json!("3500003.5")));
}

#[test]
fn a_trillion_dice_get_an_answer_and_no_chart() {
    let trillion = form("1000000000000d20", "exactly", "10500000000000");
    assert_eq!(figures(trillion.clone()), ["6.91854e-8"]);
    let chart = reply(json!({ "chart": trillion })).unwrap();
    assert_eq!(chart["absent"], "There is no chart of more than 1,000,000 totals.");
}

#[test]
fn a_contest_is_drawn_with_both_pools() {
    let chart = reply(json!({ "chart": form("9d4", "versus", "6d6") })).unwrap();
    assert!(chart["drawn"].as_str().unwrap().contains("9d4 against 6d6"));
}

#[test]
fn an_error_names_its_field_and_cause() {
    assert!(error(form("3d", "table", "")).starts_with("The pool: the faces are missing"));
    assert!(error(form("3d6", "versus", "3d")).starts_with("The other pool: the faces are"));
    assert!(error(form("3d6", "at-least", "ten")).starts_with("The total: "));
    assert!(error(form("3d6", "quantile", "150%")).starts_with("The share: "));
    assert!(
        error(form("3d6", "between", "12")).starts_with("no total is at least 12 and at most 11")
    );
}

#[test]
fn the_limits_are_those_of_a_browser() {
    // The command accepts this, with its 60 seconds.
    let mut slow = form("12d6", "exactly", "45");
    slow["algorithm"] = json!("naive");
    let message = error(slow);
    assert!(message.contains("the limit is 10 seconds"), "{message}");
    assert!(message.contains("- the default algorithm\n"), "{message}");
}
