//! "Your turn": `dicesum check`, with the worker running the solution.
//!
//! A worker that is stuck in a loop can only be thrown away, and the check with it. The page then
//! starts the check again, and feeds it the outcomes that it has kept. So the check must depend on
//! those outcomes alone, and even its clock comes from them.

use std::cell::Cell;
use std::time::Duration;

use dicesum::parse_number;
use dicesum_check::{
    End, Interpreter, Labels, Mark, Options, Order, Outcome, Progress, Purpose, Run, Stop, Time,
    check_script, extension_of_pasted, words, worst,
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

/// What the worker says of one run. `page/types.d.ts` describes the fields.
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
    OutOfStack,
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
    let reports = check_script((file, code), entry, &options, &worker);
    // What gives no answer at all may be in the wrong language.
    if reports.iter().flatten().all(|report| report.largest_n_checked == 0)
        && let Some(other) = extension_of_pasted(code).filter(|it| !file.ends_with(it))
    {
        return Err(match other {
            "py" => "This looks like Python. Choose that under Language.".into(),
            "js" => "This looks like JavaScript. Choose that under Language.".into(),
            _ => format!(
                "This looks like a .{other} file. The page runs Python and JavaScript, and the \
                 command `dicesum check` runs the others."
            ),
        });
    }
    let reports = reports.map_err(|error| error.to_string())?;
    let (report, mark) = (worst(&reports, &options), Mark::of(&reports, &options));
    let cut_at = match report.stop {
        Stop::TimeLimit(n) | Stop::MemoryLimit(n) if report.fault.is_none() => Some(n),
        _ => None,
    };
    let words = words::versions(&reports, &options);
    let (first, rest) = words.split_once('\n').unwrap_or((&words, ""));
    let (heading, words) = match (reports.len(), cut_at) {
        (1, None) => (first.into(), rest),
        (1, Some(n)) => {
            (format!("Right up to n = {}, but no answer at {n}.", report.largest_n_checked), rest)
        }
        (versions, _) => (format!("It has {versions} versions."), &*words),
    };
    Ok(json!({
        "verdict": report.verdict().name(),
        "mark": options.requires_something().then(|| [mark.passed.name(), mark.passed.heading()]),
        "heading": heading,
        "words": words.trim_start_matches('\n'),
        "is_cut_short": cut_at.is_some(),
        "fails_at": report.fault.as_ref().map(|fault| fault.n),
        "largest_n_checked": report.largest_n_checked,
        "growth_candidates": Vec::from_iter(report.growth.candidates.iter().map(|it| it.name())),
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
            require_growth: Class::named(&self.require_growth),
            time_limit: Duration::try_from_secs_f64(self.time_limit).unwrap_or_default(),
            patience: Some(PATIENCE),
            labels: Labels {
                max_n: "“Largest n”",
                require_n: "“Required n”",
                time_limit: "“Time limit”",
                entry: "“Function to call”",
            },
            ..Options::default()
        })
    }
}

impl Interpreter for InWorker<'_> {
    fn run(&self, Order { files, arguments, input, purpose }: &Order) -> Outcome {
        let (doing, n) = match *purpose {
            Purpose::Reading => ("reading", 0),
            Purpose::Showing => ("showing", 0),
            Purpose::Inspecting => ("inspecting", 0),
            Purpose::Checking(Progress::Trying(n)) => ("trying", n),
            Purpose::Checking(Progress::Narrowing(n)) => ("narrowing", n),
            Purpose::Checking(Progress::Timing(n)) => ("timing", n),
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
            Ending::Threw | Ending::OutOfStack => End::Threw,
            Ending::Exited(status) => End::Exited(status),
        };
        let mut run = Run::new(end, Time::wall(ran.seconds));
        (run.output, run.error_output) = (ran.printed.into_bytes(), ran.errors.into_bytes());
        let filled_stack = matches!(ran.end, Ending::OutOfStack);
        Outcome { run, wrote: ran.wrote.into_bytes(), delay: ran.delay, filled_stack }
    }

    fn now(&self) -> f64 {
        self.clock.get()
    }

    fn tick(&self) -> f64 {
        self.submission.tick
    }
}
