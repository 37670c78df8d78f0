//! `dicesum check`: judges a solution written in any language.

mod comparison;
mod json;
mod orphans;
mod text;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use dicesum_check::{Error, Options, Progress, Report, Verdict};
use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::{Failure, tell};
use orphans::Orphans;

/// The status of a process that Ctrl-C has ended.
const INTERRUPTED: u8 = 130;

/// How often progress is written when standard error is not a terminal.
const LOG_INTERVAL: Duration = Duration::from_secs(5);

// clap prints `{n}` as a newline. A style reset inside the braces stops that, and is never seen.
#[derive(Debug, Args)]
#[command(after_help = "\
The solution gets n, the number of dice, and prints the probability of every total.

Examples:
  dicesum check -- python3 mine.py         n goes to its standard input
  dicesum check -- ./mine {n\x1b[0m}              n replaces {n\x1b[0m}

This is no sandbox: the solution can do all that you can.")]
pub(crate) struct Arguments {
    /// Faces on each die; replaces {faces} in the command
    #[arg(long, value_name = "F", default_value_t = Options::default().faces)]
    faces: usize,

    /// Try no more dice than this
    #[arg(long, value_name = "N")]
    max_n: Option<usize>,

    /// Time allowed for one run of the solution
    #[arg(long, value_name = "SECONDS", default_value_t = Options::default().time_limit.as_secs_f64())]
    time_limit: f64,

    /// How far a probability may be off [default: one unit in the finest decimal, at least 1e-9]
    #[arg(long, value_name = "ERROR")]
    tolerance: Option<f64>,

    /// How to print the verdict
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,

    /// Draw the solution's times beside the built-in algorithms', in this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,

    /// The solution and its arguments. No shell is used
    #[arg(required = true, last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    /// For people
    Table,
    /// One object, for a grading script
    Json,
}

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode, Failure> {
    let mut options = Options::default();
    options.faces = arguments.faces;
    options.max_n = arguments.max_n;
    options.tolerance = arguments.tolerance;
    options.time_limit = Duration::try_from_secs_f64(arguments.time_limit)
        .map_err(|_| Failure::usage("the time limit must be a number of seconds above zero"))?;

    // Find out now, and not a minute from now, if the folder is of no use.
    if let Some(folder) = &arguments.report {
        std::fs::create_dir_all(folder).map_err(|error| {
            Failure::runtime(format_args!("cannot make the folder {}: {error}", folder.display()))
        })?;
    }
    // The solution runs in a group of its own, which Ctrl-C does not reach, so we must outlive it.
    let interrupted = Arc::clone(&options.interrupted);
    ctrlc::set_handler(move || interrupted.store(true, Ordering::Relaxed))
        .map_err(|error| Failure::runtime(format_args!("cannot catch Ctrl-C: {error}")))?;

    let report = match check_with_progress(&arguments.command, &options) {
        Ok(report) => report,
        Err(Error::Interrupted) => {
            tell("Interrupted. The solution has been stopped.");
            return Ok(ExitCode::from(INTERRUPTED));
        }
        Err(error @ (Error::BadOption(_) | Error::NoCommand)) => return Err(Failure::usage(error)),
        Err(error) => return Err(Failure::runtime(error)),
    };

    let shown = match arguments.format {
        Format::Table => text::all(&report, &options),
        Format::Json => format!("{:#}", json::object(&report, &options)),
    };
    // The status carries the verdict even if nobody reads the output to its end.
    match writeln!(io::stdout(), "{shown}").map_err(Failure::output) {
        Ok(()) | Err(Failure::ClosedPipe) => {}
        Err(failure) => return Err(failure),
    }
    if let Some(folder) = &arguments.report {
        let page = comparison::write(folder, &arguments.command, &report, &options)?;
        tell(format_args!("Report: {}", page.display()));
    }
    Ok(if report.verdict() == Verdict::Correct { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn check_with_progress(command: &[OsString], options: &Options) -> Result<Report, Error> {
    let style = ProgressStyle::with_template("{spinner} {elapsed:>3}  {msg}");
    let spinner = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
    spinner.enable_steady_tick(Duration::from_millis(200));
    let mut last_logged = Instant::now();
    let mut orphans = Orphans::adopt();

    let result = dicesum_check::check(command, options, |progress| {
        orphans.end();
        let message = match progress {
            Progress::Trying(n) => format!("Trying n = {n}"),
            Progress::Narrowing(n) => format!("Looking for the first fault: n = {n}"),
            Progress::Timing(n) => format!("Timing n = {n} again"),
            _ => return,
        };
        if !io::stderr().is_terminal() && last_logged.elapsed() > LOG_INTERVAL {
            tell(&message);
            last_logged = Instant::now();
        }
        spinner.set_message(message);
    });
    orphans.end();
    spinner.finish_and_clear();

    let mut report = result?;
    if orphans.were_found() {
        report.remarks.push("It left detached processes running, which were stopped.".into());
    }
    Ok(report)
}
