//! "Your turn": `dicesum check`, with the worker running the solution.
//!
//! A worker that is stuck in a loop can only be thrown away, and the check with it. The page then
//! starts the check again, and feeds it the outcomes that it has kept. So the check must depend on
//! those outcomes alone, and even its clock comes from them.

use std::cell::Cell;
use std::time::Duration;

use dicesum::parse_number;
use dicesum_check::{
    End, Interpreter, Mark, Options, Order, Outcome, Progress, Run, Stop, Time, check_script,
    extension_of_pasted, words, worst,
};
use dicesum_growth::Class;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::host::Host;
use crate::race::Own;

/// With this, an ordinary solution gets its class in 10 to 15 seconds.
const PATIENCE: Duration = Duration::from_millis(1500);

#[derive(Deserialize)]
pub(crate) struct Submission {
    file: String,
    code: String,
    /// These are the command's options of the same names, as typed, or empty.
    entry: String,
    faces: String,
    max_n: String,
    require_n: String,
    require_growth: String,
    time_limit: f64,
    /// The seconds in the smallest step of the clock that times the solution.
    tick: f64,
}

/// What the worker says of one run. `page/worker/types.d.ts` describes the fields.
#[derive(Deserialize)]
struct Ran {
    end: Ending,
    printed: String,
    errors: String,
    wrote: String,
    seconds: f64,
    delay: f64,
    clock: f64,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Ending {
    Finished,
    Threw,
    Exited(i32),
    OutOfTime,
    OutOfMemory,
}

struct InWorker<'a> {
    host: &'a dyn Host,
    submission: &'a Submission,
    clock: Cell<f64>,
}

pub(crate) fn judge(submission: &Submission, host: &dyn Host) -> Result<Value, String> {
    let Submission { file, code, entry, .. } = submission;
    let options = submission.options()?;
    let entry = Some(entry.trim()).filter(|name| !name.is_empty());
    let worker = InWorker { host, submission, clock: Cell::new(0.0) };
    let reports =
        check_script((file, code), entry, &options, &worker).map_err(|it| it.to_string())?;
    let (report, mark) = (worst(&reports, &options), Mark::of(&reports, &options));
    Ok(json!({
        "verdict": report.verdict().name(),
        "mark": options.requires_something().then(|| [mark.passed.name(), mark.passed.heading(), &mark.reason]),
        "words": words::versions(&reports, &options),
        "versions": reports.len(),
        "right_up_to": report.largest_n_checked,
        "fails_at": report.fault.as_ref().map(|fault| fault.n),
        "stopped_at": if let Stop::TimeLimit(n) | Stop::MemoryLimit(n) = report.stop { Some(n) } else { None },
        "looks_like": extension_of_pasted(code),
        "own": Own::of(report, options.faces),
    }))
}

impl Submission {
    fn options(&self) -> Result<Options, String> {
        let number = |label: &str, typed: &str| match typed.trim() {
            "" => Ok(None),
            typed => parse_number(typed)
                .map(|number| Some(usize::try_from(number.max(0)).unwrap_or(usize::MAX)))
                .map_err(|error| format!("{label}: {error}")),
        };
        Ok(Options {
            faces: number("The faces", &self.faces)?.unwrap_or(6),
            max_n: number("The largest n", &self.max_n)?,
            require_n: number("The required n", &self.require_n)?,
            require_growth: Class::ALL.into_iter().find(|it| it.name() == self.require_growth),
            time_limit: Duration::try_from_secs_f64(self.time_limit).unwrap_or_default(),
            patience: Some(PATIENCE),
            ..Options::default()
        })
    }
}

impl Interpreter for InWorker<'_> {
    fn run(&self, Order { files, arguments, input, progress }: &Order) -> Outcome {
        let (doing, n) = match *progress {
            Some(Progress::Trying(n)) => ("trying", n),
            Some(Progress::Narrowing(n)) => ("narrowing", n),
            Some(Progress::Timing(n)) => ("timing", n),
            None => ("reading", 0),
        };
        let order =
            json!({ "files": files, "words": arguments, "input": input, "doing": doing, "n": n });
        let ran = self.host.run_solution(order.to_string().as_bytes());
        let ran: Ran = serde_json::from_slice(&ran).expect("the worker gives an outcome");
        self.clock.set(ran.clock);
        let end = match ran.end {
            Ending::OutOfMemory => End::OutOfMemory,
            Ending::OutOfTime => End::OutOfTime,
            _ if n > 0 && ran.seconds > self.submission.time_limit => End::OutOfTime,
            Ending::Finished => End::Finished,
            Ending::Threw => End::Threw,
            Ending::Exited(status) => End::Exited(status),
        };
        let mut run = Run::new(end, Time::wall(ran.seconds));
        (run.output, run.error_output) = (ran.printed.into_bytes(), ran.errors.into_bytes());
        Outcome { run, wrote: ran.wrote.into_bytes(), delay: ran.delay }
    }

    fn now(&self) -> f64 {
        self.clock.get()
    }

    fn tick(&self) -> f64 {
        self.submission.tick
    }
}
