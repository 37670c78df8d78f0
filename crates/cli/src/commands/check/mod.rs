//! `dicesum check`: judges a solution written in any language.

mod comparison;
mod json;
pub(super) mod orphans;
pub(super) mod requirements;
pub(super) mod signals;

use std::cell::{Cell, RefCell};
use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use dicesum_check::{
    Error, Mark, Options, Passed, Progress, Report, Sandbox, Submission, Verdict, words,
};
use indicatif::{ProgressBar, ProgressStyle};

use crate::failure::{Failure, tell};
use orphans::Orphans;
use requirements::Requirements;

/// How often progress is written when standard error is not a terminal.
const LOG_INTERVAL: Duration = Duration::from_secs(5);

// clap prints `{n}` as a newline. A style reset inside the braces stops that, and is never seen.
#[derive(Debug, Args)]
#[command(after_help = "\
The solution gets n, the number of dice, and gives the probability of every total.

Examples:
  dicesum check solution.py                a function that takes n, or a whole program
  dicesum check -- python3 mine.py         n goes to its standard input
  dicesum check -- ./mine {n\x1b[0m}              n replaces {n\x1b[0m}

A source file is confined to a private copy of itself and what it imports. A command runs as typed,
and can do all that you can.")]
pub(crate) struct Arguments {
    /// A source file in Python, Java, C, C++, JavaScript, Go or Rust
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,

    #[command(flatten)]
    requirements: Requirements,

    /// How to print the verdict
    #[arg(long, value_enum, default_value_t = Format::Table)]
    format: Format,

    /// Draw the solution's times beside the built-in algorithms', in this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,

    /// Let the source file use other files, other processes and the network
    #[arg(long)]
    unconfined: bool,

    /// Or a program in any language, and its arguments. No shell is used
    #[arg(last = true, value_name = "COMMAND", conflicts_with = "entry")]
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
    let options = arguments.requirements.options()?;

    if let Some(folder) = &arguments.report {
        dicesum_report::check_comparison_folder(folder).map_err(Failure::runtime)?;
    }
    signals::catch(&options.interrupted)?;

    let reports = match check_with_progress(arguments, &options) {
        Ok(reports) => reports,
        Err(Error::Interrupted) => {
            tell("Interrupted. The solution has been stopped.");
            return Ok(ExitCode::from(signals::INTERRUPTED));
        }
        Err(error @ Error::Io(_)) => return Err(Failure::runtime(error)),
        Err(error @ Error::BadSource(_)) => {
            let hint = "For a program in any language, give its command after --.";
            return Err(Failure::usage(error).with_hint(hint));
        }
        Err(error) => return Err(Failure::usage(error)),
    };

    let shown = match arguments.format {
        Format::Table => words::versions(&reports, &options),
        Format::Json => format!("{:#}", json::object(&reports, &options)),
    };
    // The status carries the verdict even if nobody reads the output to its end.
    match writeln!(io::stdout(), "{shown}").map_err(Failure::output) {
        Ok(()) | Err(Failure::ClosedPipe) => {}
        Err(failure) => return Err(failure),
    }
    if let Some(folder) = &arguments.report {
        let file = arguments.file.iter().map(|file| file.as_os_str());
        let title = file.chain(arguments.command.iter().map(OsString::as_os_str));
        let title = Vec::from_iter(title.map(|word| word.to_string_lossy())).join(" ");
        let page = comparison::write(folder, &title, &reports, &options)?;
        tell(format_args!("Report: {}", page.display()));
    }
    let is_correct = reports.iter().all(|report| report.verdict() == Verdict::Correct);
    let passed = is_correct
        && (!options.requires_something() || Mark::of(&reports, &options).passed == Passed::Yes);
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn check_with_progress(arguments: &Arguments, options: &Options) -> Result<Vec<Report>, Error> {
    let style = ProgressStyle::with_template("{spinner} {elapsed:>3}  {msg}");
    let spinner = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
    spinner.enable_steady_tick(Duration::from_millis(200));
    let (last_logged, orphans) = (Cell::new(Instant::now()), RefCell::new(Orphans::adopt()));

    let show = |progress| {
        orphans.borrow_mut().end();
        let message = match progress {
            Progress::Trying(n) => format!("Trying n = {n}"),
            Progress::Narrowing(n) => format!("Looking for the first fault: n = {n}"),
            Progress::Timing(n) => format!("Timing n = {n} again"),
        };
        if !io::stderr().is_terminal() && last_logged.get().elapsed() > LOG_INTERVAL {
            tell(&message);
            last_logged.set(Instant::now());
        }
        spinner.set_message(message);
    };
    let entry = arguments.requirements.entry.as_deref();
    let result = match &arguments.file {
        Some(file) => Submission::of_file(file).and_then(|submission| {
            let sandbox = spinner.suspend(|| sandbox(arguments))?;
            dicesum_check::check_submission(&submission, entry, options, &sandbox, &show)
        }),
        None => dicesum_check::check(&arguments.command, options, show).map(|report| vec![report]),
    };
    let mut orphans = orphans.into_inner();
    orphans.end();
    spinner.finish_and_clear();

    let mut reports = result?;
    if orphans.were_found {
        reports[0].remarks.push("It left detached processes running, which were stopped.".into());
    }
    Ok(reports)
}

/// One that confines, where it can. The file is the user's own, so it runs either way.
fn sandbox(arguments: &Arguments) -> Result<Sandbox, Error> {
    match (!arguments.unconfined).then(|| Sandbox::confined(&[])) {
        Some(Err(error @ Error::Unconfined(_))) => {
            tell(format_args!("Note: {error}. This one can do all that you can."));
            Sandbox::unconfined()
        }
        Some(confined) => confined,
        None => Sandbox::unconfined(),
    }
}
