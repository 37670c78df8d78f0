//! `dicesum check`: judges a solution written in any language.

mod comparison;
mod json;
pub(super) mod orphans;
pub(super) mod requirements;
pub(super) mod signals;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use dicesum_check::{Error, Options, Passed, Progress, Report, Verdict, words};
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

This is no sandbox: the solution can do all that you can.")]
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

    let report = match check_with_progress(arguments, &options) {
        Ok(report) => report,
        Err(Error::Interrupted) => {
            tell("Interrupted. The solution has been stopped.");
            return Ok(ExitCode::from(signals::INTERRUPTED));
        }
        Err(error @ Error::Io(_)) => return Err(Failure::runtime(error)),
        Err(error @ Error::SeveralEntries(_)) => {
            return Err(Failure::usage(error).with_hint("Choose one with --entry NAME."));
        }
        Err(error @ Error::BadSource(_)) => {
            let hint = "For a program in any language, give its command after --.";
            return Err(Failure::usage(error).with_hint(hint));
        }
        Err(error) => return Err(Failure::usage(error)),
    };

    let shown = match arguments.format {
        Format::Table => words::all(&report, &options),
        Format::Json => format!("{:#}", json::object(&report, &options)),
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
        let page = comparison::write(folder, &title, &report, &options)?;
        tell(format_args!("Report: {}", page.display()));
    }
    let passed =
        report.verdict() == Verdict::Correct && report.mark(&options).passed == Passed::Yes;
    Ok(if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn check_with_progress(arguments: &Arguments, options: &Options) -> Result<Report, Error> {
    let style = ProgressStyle::with_template("{spinner} {elapsed:>3}  {msg}");
    let spinner = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
    spinner.enable_steady_tick(Duration::from_millis(200));
    let mut last_logged = Instant::now();
    let mut orphans = Orphans::adopt();

    let show = |progress| {
        orphans.end();
        let message = match progress {
            Progress::Trying(n) => format!("Trying n = {n}"),
            Progress::Narrowing(n) => format!("Looking for the first fault: n = {n}"),
            Progress::Timing(n) => format!("Timing n = {n} again"),
        };
        if !io::stderr().is_terminal() && last_logged.elapsed() > LOG_INTERVAL {
            tell(&message);
            last_logged = Instant::now();
        }
        spinner.set_message(message);
    };
    let entry = arguments.requirements.entry.as_deref();
    let result = match &arguments.file {
        Some(file) => dicesum_check::check_file(file, entry, options, show),
        None => dicesum_check::check(&arguments.command, options, show),
    };
    orphans.end();
    spinner.finish_and_clear();

    let mut report = result?;
    if orphans.were_found {
        report.remarks.push("It left detached processes running, which were stopped.".into());
    }
    Ok(report)
}
