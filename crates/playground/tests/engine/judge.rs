//! "Your turn", with made-up runs in place of JavaScript.

use std::cell::{Cell, RefCell};

use dicesum::registry::{self, Dice};
use dicesum_playground::Engine;
use serde_json::{Value, json};

use crate::send;

fn submission(code: &str, max_n: &str) -> Value {
    json!({ "judge": { "code": code, "entry": "", "max_n": max_n, "time_limit": 5, "tick": 1e-3 } })
}

/// Checks a solution whose run on `n` dice ends as `run` says, and gives the sizes that were tried.
fn check(max_n: &str, run: impl Fn(usize) -> (Value, f64)) -> (Value, Vec<usize>) {
    let (clock, sizes) = (Cell::new(0.0), RefCell::new(Vec::new()));
    let finding =
        send(&mut Engine::default(), submission("function solve(n) {}", max_n), |order| {
            let n = order["n"].as_u64().unwrap() as usize;
            let (end, seconds) = run(n);
            sizes.borrow_mut().push(n);
            clock.set(clock.get() + seconds);
            json!({ "end": end, "seconds": seconds, "clock": clock.get() })
        });
    (finding.unwrap(), sizes.into_inner())
}

/// A right answer, after a time that a clock with ticks of a millisecond has measured.
fn right(n: usize, seconds: f64) -> (Value, f64) {
    let row = registry::find("recurrence").unwrap().float(Dice::new(n, 6).unwrap());
    let answer: String = row.iter().map(|chance| format!("{chance:e}\n")).collect();
    let wall = (seconds * 1e3).floor() / 1e3;
    (json!({ "finished": { "answer": answer, "wall": wall } }), wall)
}

fn quadratic(n: usize) -> (Value, f64) {
    right(n, 4e-8 * (n * n) as f64)
}

fn words(finding: &Value) -> &str {
    finding["words"].as_str().unwrap()
}

#[test]
fn a_right_solution_gets_its_class_and_a_line_despite_a_coarse_clock() {
    let (finding, _) = check("", quadratic);
    assert_eq!(finding["verdict"], "correct");
    assert!(words(&finding).contains("Growth: n^2."), "{finding}");
    assert_eq!(finding["own"]["class"], "n²");
}

#[test]
fn the_same_outcomes_lead_to_the_same_runs() {
    let stuck = |n| if n < 300 { quadratic(n) } else { (json!("out_of_time"), 5.0) };
    assert_eq!(check("", stuck), check("", stuck));
}

#[test]
fn each_way_of_ending_has_its_words() {
    for (end, seconds, expected) in [
        (json!("out_of_time"), 5.0, "did not finish in 5 s"),
        (right(3, 0.0).0, 5.2, "did not finish in 5 s"),
        (json!("out_of_memory"), 5.0, "memory"),
        (json!({ "threw": "ReferenceError: x is not defined" }), 0.0, "x is not defined"),
    ] {
        let (finding, _) =
            check("9", |n| if n < 3 { quadratic(n) } else { (end.clone(), seconds) });
        assert!(words(&finding).starts_with("Error at n = 3. Right up to 2."), "{finding}");
        assert!(words(&finding).contains(expected), "{finding}");
    }
}

#[test]
fn what_cannot_be_checked_is_refused_before_any_run() {
    let error = |code, max_n| crate::reply(submission(code, max_n)).unwrap_err();
    assert!(error("", "").starts_with("no function takes n"));
    assert!(error("function one(n) {}\nfunction two(n) {}", "").contains("one, two"));
    assert!(error("function solve(n) {}", "many").starts_with("The largest n: "));
    assert_eq!(error("function solve(n) {}", "-4"), "the largest n must be at least 1");
}
