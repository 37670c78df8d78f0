//! `dicesum algorithms`: the registry, with what each entry costs.

use std::io::{self, Write};
use std::process::ExitCode;

use dicesum::registry::{self, Algorithm, Numbers};

use crate::columns::aligned;
use crate::failure::Failure;

pub(crate) fn run() -> Result<ExitCode, Failure> {
    let mut text = "Costs are for n dice of f faces. Space is in 64-bit words.\n".to_owned();
    for algorithm in registry::algorithms() {
        text += &entry(algorithm);
    }
    io::stdout().write_all(text.as_bytes()).map_err(Failure::output)?;
    Ok(ExitCode::SUCCESS)
}

fn entry(algorithm: &Algorithm) -> String {
    let only = if algorithm.has_own(Numbers::Exact) { "" } else { ", in floats only" };
    let family = algorithm.variant_of.map(|name| format!(" (a variant of {name}{only})"));
    let costs = Numbers::ALL.map(|numbers| {
        let complexity = algorithm.complexity(numbers);
        let (time, space) = (complexity.time, complexity.space);
        vec![numbers.name().to_owned(), format!("time {time}"), format!("space {space}")]
    });
    let costs = aligned(&costs).join("\n  ");
    format!("\n{}{}\n  {}\n  {costs}\n", algorithm.name, family.unwrap_or_default(), algorithm.idea)
}
