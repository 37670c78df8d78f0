//! The engine, asked natively as the page's workers ask it.

mod ask;
mod judge;
mod standings;

use std::cell::Cell;

use dicesum_playground::{Engine, Host};
use serde_json::{Value, json};

/// A worker whose clock ticks 1 ms at every fourth reading, and whose solution is made up.
struct Made<F> {
    clock: Cell<f64>,
    solution: F,
}

impl<F: Fn(Value) -> Value> Host for Made<F> {
    fn now(&self) -> f64 {
        (self.clock.replace(self.clock.get() + 1.0) / 4.0).floor() / 1e3
    }

    fn run_solution(&self, order: &[u8]) -> Vec<u8> {
        (self.solution)(serde_json::from_slice(order).unwrap()).to_string().into_bytes()
    }
}

fn send(
    engine: &mut Engine,
    request: Value,
    solution: impl Fn(Value) -> Value,
) -> Result<Value, String> {
    let host = Made { clock: Cell::new(0.0), solution };
    let mut reply = engine.reply(request.to_string().as_bytes(), &host);
    match reply["error"].as_str() {
        Some(message) => Err(message.to_owned()),
        None => Ok(reply["ok"].take()),
    }
}

fn reply(request: Value) -> Result<Value, String> {
    send(&mut Engine::default(), request, |_| panic!("no solution may run"))
}

#[test]
fn it_describes_every_algorithm_and_the_clock() {
    let about = reply(json!("about")).unwrap();
    let algorithms = about["algorithms"].as_array().unwrap();
    assert_eq!(algorithms.len(), dicesum::registry::algorithms().len());
    let colour = |name| &algorithms.iter().find(|it| it["name"] == name).unwrap()["colour"];
    assert_eq!(
        [colour("rolling"), colour("full-table"), colour("fft")],
        ["#009e73", "#009e73", "#882255"]
    );
    assert_eq!(about["facts"]["tick"], "1\u{a0}ms");
    assert_eq!(about["facts"]["shortest-sample"], "10\u{a0}ms");
}

#[test]
fn a_race_runs_to_its_end_and_its_times_can_be_drawn() {
    let mut engine = Engine::default();
    let mut ask = |request| send(&mut engine, request, |_| Value::Null);
    assert_eq!(ask(json!("continue_race")).unwrap_err(), "no race has begun");
    // This clock does not see the work, so with any time to spend the sizes would climb for ever.
    let entry =
        json!({ "algorithms": ["naive", "rolling"], "numbers": "exact", "faces": 6, "seconds": 0 });
    ask(json!({ "start_race": entry })).unwrap();
    let mut slices = (0..100).map(|_| ask(json!("continue_race")).unwrap());
    let last = slices.find(|slice| slice["is_over"] == true).unwrap();
    assert_eq!(last["progress"], 1.0);

    let times = json!({ "numbers": "exact", "faces": 6, "series": last["series"] });
    let standings = reply(json!({ "standings": times })).unwrap();
    assert_eq!(standings["lines"][1]["theory"], "n³");
}

#[test]
fn a_bad_request_gets_an_error() {
    let race = |names| json!({ "start_race": { "algorithms": names, "numbers": "float", "faces": 6, "seconds": 1 } });
    assert_eq!(reply(race(json!([]))).unwrap_err(), "Tick at least one algorithm.");
    assert_eq!(reply(race(json!(["magic"]))).unwrap_err(), "there is no algorithm called magic");
    let mut flat = race(json!(["naive"]));
    flat["start_race"]["faces"] = json!(0);
    assert!(reply(flat).unwrap_err().contains("from 2 to 100 faces"));
    assert!(reply(json!("dance")).unwrap_err().contains("unknown variant"));
}
