//! The dicesum command: exact probabilities for sums of dice.

mod ask;
mod commands;
mod failure;

use std::env;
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
    let words: Vec<_> = env::args_os().collect();
    let first = words.get(1).and_then(|word| word.to_str()).unwrap_or_default();
    let words = if Command::has_subcommand(first) { words } else { ask::regroup(words) };
    let arguments = Arguments::parse_from(words);
    arguments
        .command
        .map_or_else(|| ask::run(&arguments.ask), Command::run)
        .unwrap_or_else(Failure::report)
}
