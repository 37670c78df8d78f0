//! The dicesum command: exact probabilities for sums of dice.

mod commands;
mod failure;

use std::process::ExitCode;

use clap::Parser;

use commands::Command;

/// Exact probabilities for sums of dice.
#[derive(Debug, Parser)]
#[command(name = "dicesum", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    Arguments::parse().command.run().unwrap_or_else(failure::Failure::report)
}
