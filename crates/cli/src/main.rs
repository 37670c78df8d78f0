//! The dicesum command: exact probabilities for sums of dice.

mod ask;
mod columns;
mod commands;
mod failure;

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

use commands::Command;
use failure::Failure;

const EXAMPLES: &str = "\
Examples:
  dicesum 3d6                       every total of three dice
  dicesum 2d6+1d8-1 --at-least 12   one answer
  dicesum 9d4 --versus 6d6          which pool wins
  dicesum 1000d6 --format csv       for a spreadsheet or a script";

const WHERE_THE_BENCHMARK_IS: &str = "\
the benchmark is not part of this command
Run `cargo bench` in a clone of the dicesum repository. Without Rust, open playground.html, which
races the same algorithms in a browser.";

/// Exact probabilities for sums of dice.
#[derive(Debug, Parser)]
#[command(name = "dicesum", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    ask: ask::Arguments,
}

fn main() -> ExitCode {
    let words = Vec::from_iter(env::args_os());
    dicesum_check::serve_sandbox(&words)
        .unwrap_or_else(|| run(words).unwrap_or_else(Failure::report))
}

fn run(words: Vec<OsString>) -> Result<ExitCode, Failure> {
    let first = words.get(1).and_then(|word| word.to_str()).unwrap_or_default();
    if matches!(first, "bench" | "benchmark") {
        return Err(Failure::usage(WHERE_THE_BENCHMARK_IS));
    }
    let words = if Command::has_subcommand(first) { words } else { ask::regroup(words) };
    match Arguments::try_parse_from(words) {
        Ok(Arguments { command: Some(command), .. }) => command.run(),
        Ok(Arguments { ask, .. }) => ask::run(&ask),
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        // This is the help or the version. clap's own exit would ignore a failure to write it.
        Err(text) => {
            text.print().and_then(|()| io::stdout().flush()).map_err(Failure::output)?;
            Ok(ExitCode::SUCCESS)
        }
    }
}
