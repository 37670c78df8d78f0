//! Why a check could not be made.

use std::io;

/// Why there is no [`Report`](crate::Report). What the solution does wrong is a
/// [`Fault`](crate::Fault), not one of these.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// One of the [`Options`](crate::Options) is out of its range, or the command has no words.
    #[error("{0}")]
    BadOption(&'static str),
    /// [`Options::interrupted`](crate::Options::interrupted) was set.
    #[error("the check was interrupted")]
    Interrupted,
    /// Programs cannot be confined here. Holds the reason.
    #[error("programs cannot be confined here: {0}")]
    Unconfined(String),
    /// The system refused a temporary file, or lost track of the program.
    #[error("cannot run the program in the temporary folder: {0}")]
    Io(#[from] io::Error),
    /// The source file cannot be read, or is in no known language. Holds the reason.
    #[error("{0}")]
    BadSource(String),
    /// There is nothing to call.
    #[error("no function takes n alone, and there is no program that reads it")]
    NoEntry,
    /// The function that was asked for is not there, or does not take *n*.
    #[error("there is no function `{name}` that takes n{}", others_that_do(.others))]
    NoSuchEntry {
        /// The name that was asked for.
        name: String,
        /// The functions that do take *n*.
        others: Vec<String>,
    },
}

fn others_that_do(names: &[String]) -> String {
    if names.is_empty() { String::new() } else { format!("; these do: {}", names.join(", ")) }
}
