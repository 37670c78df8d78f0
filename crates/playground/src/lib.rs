//! The workspace's algorithms, parser, judge and growth fit, for a web page.
//!
//! `build.py` compiles this crate to WebAssembly, and puts it with `page/` into
//! `reports/playground.html`. The page's workers send an [`Engine`] requests in JSON, and its
//! scripts only show the replies. The same code runs natively, which is how `cargo test` tests it.

mod about;
mod ask;
// Only a browser can link this, but the lints can read it anywhere.
#[cfg(any(target_family = "wasm", clippy))]
mod exports;
mod host;
mod judge;
mod race;
mod stopwatch;

use dicesum::registry::{self, Algorithm};
pub use host::Host;
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    About,
    Answer(ask::Form),
    Chart(ask::Form),
    StartRace(race::Rules),
    ContinueRace,
    Standings(race::Times),
    Judge(judge::Submission),
}

/// Answers the page's requests. All that it remembers between them is the race in progress.
#[derive(Default)]
pub struct Engine {
    race: Option<race::Race>,
}

impl Engine {
    /// Takes a request in JSON, and gives `{"ok": reply}` or `{"error": "words for the reader"}`.
    pub fn reply(&mut self, request: &[u8], host: &dyn Host) -> Value {
        let request = serde_json::from_slice(request).map_err(|error| error.to_string());
        match request.and_then(|request| self.serve(request, host)) {
            Ok(reply) => json!({ "ok": reply }),
            Err(message) => json!({ "error": message }),
        }
    }

    fn serve(&mut self, request: Request, host: &dyn Host) -> Result<Value, String> {
        Ok(match request {
            Request::About => about::describe(host),
            Request::Answer(form) => json!(ask::answer(&form)?),
            Request::Chart(form) => ask::chart(&form)?,
            Request::StartRace(rules) => {
                self.race = Some(race::Race::new(rules, host)?);
                Value::Null
            }
            Request::ContinueRace => self.race.as_mut().ok_or("no race has begun")?.advance(host),
            Request::Standings(times) => race::standings(&times)?,
            Request::Judge(submission) => judge::judge(&submission, host)?,
        })
    }
}

fn algorithm_named(name: &str) -> Result<&'static Algorithm, String> {
    registry::find(name).ok_or_else(|| format!("there is no algorithm called {name}"))
}
