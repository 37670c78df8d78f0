//! "Your turn", with made-up runs in place of an interpreter.

use std::cell::{Cell, RefCell};

use dicesum::registry::{self, Dice};
use dicesum_playground::Engine;
use serde_json::{Value, json};

use crate::send;

/// `base`, with the fields of `changes` in place of its own.
fn with(mut base: Value, changes: &Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

/// Checks a solution whose run on `n` dice ends as `run` says. Also gives each size and its time.
fn try_check(
    options: Value,
    run: impl Fn(usize) -> Value,
) -> Result<(Value, Vec<(usize, f64)>), String> {
    let usual = json!({
        "file": "mine.js", "code": "function solve(n) {}", "entry": "", "faces": "", "max_n": "",
        "require_n": "", "require_growth": "", "time_limit": 5, "tick": 1e-3,
    });
    let (clock, runs) = (Cell::new(0.0), RefCell::new(Vec::new()));
    let finding = send(
        &mut Engine::default(),
        json!({ "judge": with(usual, &options) }),
        |order| {
            let n = order["n"].as_u64().unwrap() as usize;
            let quiet = json!({
                "end": "finished", "printed": "", "errors": "", "wrote": "", "seconds": 0, "delay": 1,
            });
            let ran = if n == 0 { quiet } else { with(quiet, &run(n)) };
            clock.set(clock.get() + ran["seconds"].as_f64().unwrap());
            runs.borrow_mut().push((n, clock.get()));
            with(ran, &json!({ "clock": clock.get() }))
        },
    )?;
    Ok((finding, runs.into_inner()))
}

fn check(options: Value, run: impl Fn(usize) -> Value) -> Value {
    try_check(options, run).unwrap().0
}

/// A right answer, after a time that a clock with ticks of a millisecond has measured.
fn right(n: usize, seconds: f64) -> Value {
    let row = registry::find("recurrence").unwrap().float(Dice::new(n, 6).unwrap());
    let answer: String = row.iter().map(|chance| format!("{chance:e}\n")).collect();
    let wall = (seconds * 1e3).floor() / 1e3;
    json!({ "wrote": format!("{wall} {wall}\n{answer}"), "seconds": wall })
}

fn quadratic(n: usize) -> Value {
    right(n, 4e-7 * (n * n) as f64)
}

fn words(finding: &Value) -> String {
    ["heading", "words"].map(|part| finding[part].as_str().unwrap()).join("\n")
}

#[test]
fn a_right_solution_gets_its_class_and_a_line_despite_a_coarse_clock() {
    let finding = check(json!({}), quadratic);
    assert_eq!(finding["verdict"], "correct");
    assert!(words(&finding).contains("Growth: n^2."), "{finding}");
    assert_eq!(finding["own"]["class"], "n²");
}

#[test]
fn a_long_time_limit_does_not_lengthen_the_timing() {
    let runs = |limit: f64| try_check(json!({ "time_limit": limit }), quadratic).unwrap().1;
    assert_eq!(runs(5.0), runs(60.0));
}

#[test]
fn no_class_is_named_and_no_mark_given_when_the_known_workload_is_delayed() {
    // Other work delays long runs the most, which makes this one look cubic.
    let delayed = |n: usize| {
        let delay = (n as f64 / 32.0).max(1.0);
        with(right(n, 4e-7 * (n * n) as f64 * delay), &json!({ "delay": delay }))
    };
    let required = json!({ "require_growth": "n^2" });
    let unnoticed = check(required.clone(), |n| with(delayed(n), &json!({ "delay": 1 })));
    assert_eq!([&unnoticed["own"]["class"], &unnoticed["mark"][0]], ["n³", "no"]);

    let finding = check(required, delayed);
    assert_eq!([&finding["own"]["class"], &finding["mark"][0]], ["undecided", "review"]);
    assert!(words(&finding).contains("This device was busy"), "{finding}");
}

#[test]
fn the_same_outcomes_lead_to_the_same_runs() {
    let stuck =
        |n| if n < 300 { quadratic(n) } else { json!({ "end": "out_of_time", "seconds": 5 }) };
    assert_eq!(try_check(json!({}), stuck), try_check(json!({}), stuck));
    assert_eq!(check(json!({}), stuck)["heading"], "Right up to n = 256, but no answer at 362.");
}

#[test]
fn each_way_of_ending_has_its_words() {
    for (end, expected) in [
        (json!({ "end": "out_of_time", "seconds": 5 }), "did not finish in 5 s"),
        (right(3, 5.2), "did not finish in 5 s"),
        (json!({ "end": "out_of_memory" }), "memory"),
        (json!({ "end": "threw", "errors": "Error: x\n at dicesum_own0.js:4" }), "at mine.js:4"),
    ] {
        let finding = check(json!({}), |n| if n < 3 { quadratic(n) } else { end.clone() });
        assert!(words(&finding).starts_with("Error at n = 3. Right up to 2."), "{finding}");
        assert!(words(&finding).contains(expected), "{finding}");
    }
}

#[test]
fn bad_options_are_refused_before_any_run() {
    let error = |options| try_check(options, |_| panic!("no solution may run")).unwrap_err();
    assert!(error(json!({ "max_n": "many" })).starts_with("The largest n: "));
    assert_eq!(error(json!({ "max_n": "-4" })), "the largest n must be at least 1");
    assert!(error(json!({ "faces": "0" })).contains("faces"));
    assert!(error(json!({ "entry": "other" })).contains("these do: solve"));
    assert!(error(json!({ "code": " ".repeat(1_000_001) })).contains("1 MB"));
}

#[test]
fn advice_names_the_pages_fields_and_no_flags() {
    let finding = check(json!({ "max_n": "5" }), quadratic);
    assert!(words(&finding).contains("raise “Largest n”") && !words(&finding).contains("--"));
}

#[test]
fn another_language_is_named() {
    let java = "class Solution { public double[] twoSum(int n) { return null; } }";
    let nothing = |_| json!({ "wrote": "0 0 nothing" });
    assert!(try_check(json!({ "code": java }), nothing).unwrap_err().contains(".java"));
    let python = json!({ "code": "def solve(n):\n    return []" });
    assert!(try_check(python, nothing).unwrap_err().starts_with("This looks like Python."));
}

#[test]
fn the_browsers_small_stack_is_explained_and_is_not_the_students_fault() {
    let full = json!({ "end": "out_of_stack", "errors": "RecursionError" });
    let from = |first| {
        let run = |n| if n < first { quadratic(n) } else { full.clone() };
        check(json!({ "require_n": "500" }), run)
    };
    assert_eq!(from(300)["mark"][0], "review");
    assert!(words(&from(300)).contains("Ask for the row of one die first"));
    assert_eq!(from(1)["mark"][0], "no");
    assert!(words(&from(1)).contains("never reaches its base case"));
}
