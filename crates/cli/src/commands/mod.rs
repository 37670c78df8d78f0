//! One module for each subcommand.

mod algorithms;
mod check;
mod completions;
mod grade;
mod report;

use std::process::ExitCode;

use clap::Subcommand;

use crate::failure::Failure;

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// List the algorithms, with their costs
    Algorithms,
    /// Judge your own solution, in any language
    Check(check::Arguments),
    /// Mark a class's solutions
    Grade(grade::Arguments),
    /// Draw the benchmark's report again from saved results
    Report(report::Arguments),
    /// Print a completion script for a shell
    Completions(completions::Arguments),
}

impl Command {
    /// The name of each, in a list with commas.
    pub(crate) fn names() -> String {
        let all = Self::augment_subcommands(clap::Command::default());
        Vec::from_iter(all.get_subcommands().map(clap::Command::get_name)).join(", ")
    }

    pub(crate) fn run(self) -> Result<ExitCode, Failure> {
        match self {
            Self::Algorithms => algorithms::run(),
            Self::Check(arguments) => check::run(&arguments),
            Self::Grade(arguments) => grade::run(&arguments),
            Self::Report(arguments) => report::run(&arguments),
            Self::Completions(arguments) => completions::run(&arguments),
        }
    }
}
