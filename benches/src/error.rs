//! What can stop a run.

use std::io;
use std::path::PathBuf;

use dicesum_report::WriteError;

/// Why the benchmark stopped. In every case the report that is in the folder is whole.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The filter cannot be parsed.
    #[error("the filter is not a regular expression (--exact takes a name as it is): {0}")]
    Filter(#[from] regex::Error),
    /// The baseline would be deleted.
    #[error("criterion keeps a folder called {0:?}, which each run clears; choose another name")]
    ReservedBaseline(String),
    /// gnuplot was asked for.
    #[error("gnuplot is not installed; install it, or leave out --plotting-backend")]
    NoGnuplot,
    /// criterion's analysis failed, after the report was written.
    #[error("the report is written, but criterion failed; its messages are in {}", .0.display())]
    Criterion(PathBuf),
    /// An algorithm is wrong.
    #[error("{id} gave a wrong answer, so no report is written: {fault}")]
    WrongAnswer {
        /// The benchmark's name.
        id: String,
        /// What is wrong with it.
        fault: String,
    },
    /// The registry names source code that is not there.
    #[error("the registry lists `fn {function}` in {file}, but it is not there")]
    NoSource {
        /// The file.
        file: String,
        /// The function.
        function: String,
    },
    /// A file or folder cannot be used.
    #[error("cannot use {}: {source}", path.display())]
    Io {
        /// Which one.
        path: PathBuf,
        /// Why not.
        source: io::Error,
    },
    /// The report's folder cannot be written.
    #[error(transparent)]
    Report(#[from] WriteError),
}

impl Error {
    /// 2 for bad usage, and 1 for a failure.
    pub fn exit_status(&self) -> u8 {
        match self {
            Self::Filter(_) | Self::ReservedBaseline(_) | Self::NoGnuplot => 2,
            _ => 1,
        }
    }
}
