//! What can stop a run.

use std::io;
use std::path::PathBuf;

use dicesum::registry::Dice;
use dicesum_report::WriteError;
use dicesum_report::results::ReadError;

use crate::worker::Silence;

/// Why the benchmark stopped. In every case the report that is in the folder is whole.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant and its fields are")]
pub enum Error {
    /// What was asked for cannot be done. The message says why, and what to ask for in its place.
    #[error("{0}")]
    Refused(String),
    #[error("cannot read the baseline in {}: {cause}", path.display())]
    Baseline { path: PathBuf, cause: ReadError },
    #[error(
        "criterion failed; its messages are {}",
        .0.as_ref().map_or("above".to_owned(), |log| format!("in {}", log.display()))
    )]
    Criterion(Option<PathBuf>),
    #[error(
        "{series} gives a wrong answer, first at n = {} with {} faces: {fault}. No report is written",
        dice.count(),
        dice.faces()
    )]
    WrongAnswer { series: String, dice: Dice, fault: String },
    #[error("no report is written, because of {id}: {cause}")]
    NoAnswer { id: String, cause: Silence },
    #[error("cannot use {}: {source}", path.display())]
    Io { path: PathBuf, source: io::Error },
    #[error(transparent)]
    Report(#[from] WriteError),
}

impl Error {
    /// 2 for bad usage, and 1 for a failure.
    pub fn exit_status(&self) -> u8 {
        if matches!(self, Self::Refused(_)) { 2 } else { 1 }
    }
}
