//! `dicesum report`: the benchmark's page, drawn again from saved results.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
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

    /// Compare them with these earlier results, from any machine or release
    #[arg(long, value_name = "OLD.json", value_hint = ValueHint::AnyPath)]
    against: Option<PathBuf>,

    /// The folder for index.html, results.json, results.csv and charts/
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: PathBuf,
}

pub(crate) fn run(Arguments { results, against, out }: &Arguments) -> Result<ExitCode, Failure> {
    let (mut results, mut json) = read(results)?;
    if let Some(old) = against {
        results.set_against(&read(old)?.0, &mut json);
    }
    // Stopping part of the way would leave a draft behind, and the writing takes only a moment.
    let interrupted = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::clone(&interrupted))
        .map_err(|error| Failure::runtime(format_args!("cannot catch Ctrl-C: {error}")))?;
    let written = dicesum_report::write_folder(out, &results, &json).map_err(Failure::runtime)?;

    if let Some(notice) = written.notice() {
        tell(notice);
    }
    if against.is_some() {
        tell(dicesum_report::changes(&results));
    }
    writeln!(io::stdout(), "{}", written.page.display()).map_err(Failure::output)?;
    Ok(if interrupted.load(Ordering::Relaxed) { ExitCode::from(130) } else { ExitCode::SUCCESS })
}

/// The results in a file or in a report's folder, and their text.
fn read(results: &Path) -> Result<(Results, String), Failure> {
    let file = if results.is_dir() { &results.join("results.json") } else { results };
    let read = results::read_text(file).and_then(|json| Ok((Results::from_json(&json)?, json)));
    read.map_err(|error| match error {
        ReadError::Io(_) => {
            Failure::runtime(format_args!("cannot read {}: {error}", file.display()))
        }
        _ => Failure::usage(format_args!("{}: {error}", file.display())),
    })
}
