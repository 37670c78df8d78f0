//! `dicesum report`: the benchmark's page, drawn again from saved results.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, ValueHint};
use dicesum_report::results::{ReadError, Results};

use crate::failure::Failure;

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
    let results = Results::read(file).map_err(|error| match error {
        ReadError::Io(_) => {
            Failure::runtime(format_args!("cannot read {}: {error}", file.display()))
        }
        _ => Failure::usage(format_args!("{}: {error}", file.display())),
    })?;
    let page = dicesum_report::write_report(out, &results).map_err(Failure::runtime)?;
    writeln!(io::stdout(), "{}", page.display()).map_err(Failure::output)?;
    Ok(ExitCode::SUCCESS)
}
