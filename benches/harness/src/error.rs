//! What can stop a run.

use std::io;
use std::path::PathBuf;

use dicesum::registry::Dice;
use dicesum_report::WriteError;
use dicesum_report::results::ReadError;

use crate::plan::MOST_SECONDS;
use crate::worker::Silence;

/// Why the benchmark stopped. In every case the report that is in the folder is whole.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant and its fields are")]
pub enum Error {
    #[error("a filter is not a regular expression (--exact takes a name as it is): {0}")]
    Filter(#[from] regex::Error),
    #[error(
        "no benchmark matches. Names look like rolling/float/1000, and --list shows them all. \
         For any other size, use --only rolling --numbers float --dice 37"
    )]
    NoMatch,
    #[error(transparent)]
    Name(#[from] dicesum_calls::NameError),
    #[error("{0} has code of its own only for floats; leave out --numbers exact")]
    FloatsOnly(&'static str),
    #[error(
        "{name} cannot do {count} dice of {faces} faces within {MOST_SECONDS} s and {:.1} GB for \
         one call. It can do up to --dice {most}{}",
        *bytes as f64 / 1e9,
        listed(&format!(". For {count} dice, use --only "), able, ",")
    )]
    Hopeless {
        count: usize,
        faces: usize,
        name: &'static str,
        most: usize,
        able: Vec<&'static str>,
        bytes: u64,
    },
    #[error("--dice may list at most {0} sizes")]
    TooManySizes(usize),
    #[error("none of those sizes could be timed; ask for fewer dice, or leave out --dice")]
    NothingTimed,
    #[error(
        "there is no baseline {name:?}; make one with --save-baseline{}",
        listed(". These exist: ", known, ", ")
    )]
    NoBaseline { name: String, known: Vec<String> },
    #[error("cannot read the baseline in {}: {cause}", path.display())]
    Baseline { path: PathBuf, cause: ReadError },
    #[error("criterion keeps a folder of its own called {0:?}; choose another name")]
    ReservedBaseline(String),
    #[error("gnuplot is not installed; install it, or leave out --plotting-backend")]
    NoGnuplot,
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
    /// 1 for a failure, and 2 for bad usage.
    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Baseline { .. }
            | Self::Criterion(_)
            | Self::WrongAnswer { .. }
            | Self::NoAnswer { .. }
            | Self::Io { .. }
            | Self::Report(_) => 1,
            _ => 2,
        }
    }
}

/// The `names` after an `opening`, or nothing if there are none.
fn listed(opening: &str, names: &[impl std::borrow::Borrow<str>], between: &str) -> String {
    if names.is_empty() { String::new() } else { format!("{opening}{}", names.join(between)) }
}
