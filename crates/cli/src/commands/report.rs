//! `dicesum report`: the benchmark's page, drawn again from saved results.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::{Args, ValueHint};
use dicesum_report::results::{self, ReadError, Results};

use crate::failure::{Failure, tell};

#[derive(Debug, Args)]
pub(crate) struct Arguments {
    /// The results.json that `cargo bench` wrote, or the folder that holds it
    #[arg(value_name = "RESULTS.json", value_hint = ValueHint::AnyPath)]
    results: PathBuf,

    /// The folder for index.html, results.json, results.csv and charts/
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: PathBuf,
}

pub(crate) fn run(Arguments { results, out }: &Arguments) -> Result<ExitCode, Failure> {
    let file = if results.is_dir() { &results.join("results.json") } else { results };
    let read = results::read_text(file).and_then(|json| Ok((Results::from_json(&json)?, json)));
    let (results, json) = read.map_err(|error| match error {
        ReadError::Io(_) => {
            Failure::runtime(format_args!("cannot read {}: {error}", file.display()))
        }
        _ => Failure::usage(format_args!("{}: {error}", file.display())),
    })?;
    // Stopping part of the way would leave a draft behind, and the writing takes only a moment.
    let interrupted = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&interrupted))
        .map_err(|error| Failure::runtime(format_args!("cannot catch Ctrl-C: {error}")))?;
    let written = dicesum_report::write_folder(out, &results, &json).map_err(Failure::runtime)?;

    if let Some(notice) = written.notice() {
        tell(notice);
    }
    writeln!(io::stdout(), "{}", written.page.display()).map_err(Failure::output)?;
    Ok(if interrupted.load(Ordering::Relaxed) { ExitCode::from(130) } else { ExitCode::SUCCESS })
}
