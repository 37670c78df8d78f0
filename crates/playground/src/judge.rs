//! "Your turn": `dicesum check`, with the worker running the solution.
//!
//! A worker that is stuck in a loop can only be thrown away, and the check with it. The page then
//! starts the check again, and feeds it the outcomes that it has kept. So the check must depend on
//! those outcomes alone, and even its clock comes from them.

use std::time::Duration;

use dicesum::parse_number;
use dicesum::registry::Dice;
use dicesum_check::{
    End, Error, Options, Progress, Run, Runner, Script, Subject, Time, examine, words,
};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::host::Host;
use crate::race::Own;

#[derive(Deserialize)]
pub(crate) struct Submission {
    code: String,
    /// These are the command's options of the same names. The first two are as typed, or empty.
    entry: String,
    max_n: String,
    time_limit: f64,
    /// The seconds in the smallest step of the clock that times the solution.
    tick: f64,
}

#[derive(Serialize)]
pub(crate) struct Finding {
    verdict: &'static str,
    /// What the command prints.
    words: String,
    /// Its line in the race.
    own: Option<Own>,
}

/// What came of one run.
#[derive(Deserialize)]
struct Outcome {
    end: Ending,
    /// How long the run took, and how long the check has taken so far.
    seconds: f64,
    clock: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Ending {
    Finished { answer: String, wall: f64 },
    Threw(String),
    OutOfTime,
    OutOfMemory,
}

struct InWorker<'a> {
    script: &'a Script,
    host: &'a dyn Host,
    submission: &'a Submission,
    clock: f64,
}

pub(crate) fn judge(submission: &Submission, host: &dyn Host) -> Result<Finding, String> {
    let options = submission.options()?;
    let entry = Some(submission.entry.trim()).filter(|name| !name.is_empty());
    let script = Script::new(&submission.code, entry).map_err(|error| match error {
        Error::SeveralEntries(_) => format!("{error}\nName the one to call, under Options."),
        _ => error.to_string(),
    })?;
    let mut runner = InWorker { script: &script, host, submission, clock: 0.0 };
    let report = examine(&mut runner, &options).map_err(|error| error.to_string())?;
    Ok(Finding {
        verdict: report.verdict().name(),
        words: words::all(&report, &options),
        own: Own::of(&report),
    })
}

impl Submission {
    fn options(&self) -> Result<Options, String> {
        let time_limit = Duration::try_from_secs_f64(self.time_limit).unwrap_or_default();
        let mut options = Options { time_limit, ..Options::default() };
        if !self.max_n.trim().is_empty() {
            let max_n = parse_number(self.max_n.trim());
            let max_n = max_n.map_err(|error| format!("The largest n: {error}"))?;
            options.max_n = Some(usize::try_from(max_n.max(0)).unwrap_or(usize::MAX));
        }
        Ok(options)
    }
}

impl Runner for InWorker<'_> {
    fn subject(&self) -> Subject {
        let mut subject = self.script.subject();
        // A time may be out by one tick of the clock, so add that to the allowance for warming up.
        if let Subject::Function { warm_up, .. } = &mut subject {
            *warm_up += self.submission.tick;
        }
        subject
    }

    fn now(&self) -> f64 {
        self.clock
    }

    fn holds_big_numbers(&mut self, _: Dice) -> Result<bool, Error> {
        Ok(self.script.holds_big_numbers)
    }

    fn run(&mut self, dice: Dice, progress: Progress) -> Result<Run, Error> {
        let doing = match progress {
            Progress::Narrowing(_) => "Narrowing down a fault at",
            Progress::Timing(_) => "Timing",
            _ => "Trying",
        };
        let order = json!({
            "driver": Script::DRIVER,
            "body": self.script.body(),
            "n": dice.count(),
            "faces": dice.faces(),
            "wants_answer": !matches!(progress, Progress::Timing(_)),
            "doing": doing,
        });
        let outcome = self.host.run_solution(order.to_string().as_bytes());
        let Outcome { end, seconds, clock } =
            serde_json::from_slice(&outcome).expect("the worker gives an outcome");
        self.clock = clock;

        let mut run = Run::new(End::OutOfTime, Time::wall(seconds));
        match end {
            Ending::OutOfMemory => run.end = End::OutOfMemory,
            Ending::Threw(error) => (run.end, run.error_output) = (End::Threw, error.into_bytes()),
            Ending::Finished { answer, wall } if seconds <= self.submission.time_limit => {
                (run.end, run.output) = (End::Finished, answer.into_bytes());
                run.call = Some(Time::wall(wall));
            }
            Ending::Finished { .. } | Ending::OutOfTime => {}
        }
        Ok(run)
    }
}
