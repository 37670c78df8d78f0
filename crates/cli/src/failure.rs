//! Why a command stopped, and the exit status that says so.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

/// The end of a command that did not finish its work.
#[derive(Debug)]
pub(crate) enum Failure {
    /// Bad usage, or input past a limit: status 2.
    Usage(String),
    /// Something went wrong at run time: status 1.
    Runtime(String),
    /// The reader has all it wants, as with `| head`. That is no fault: status 0, and no message.
    ClosedPipe,
}

impl Failure {
    pub(crate) fn usage(message: impl Display) -> Self {
        Self::Usage(message.to_string())
    }

    pub(crate) fn runtime(message: impl Display) -> Self {
        Self::Runtime(message.to_string())
    }

    /// A failed write to standard output. Use `writeln!` with this: `println!` would panic.
    pub(crate) fn output(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::runtime(format_args!("cannot write to standard output: {error}")),
        }
    }

    /// Says where in the input a usage error is.
    pub(crate) fn at(self, place: &str) -> Self {
        match self {
            Self::Usage(message) => Self::Usage(format!("{place}: {message}")),
            other => other,
        }
    }

    /// Adds advice to a usage error, on a line of its own.
    pub(crate) fn with_hint(self, hint: &str) -> Self {
        match self {
            Self::Usage(message) => Self::Usage(format!("{message}\n{hint}")),
            other => other,
        }
    }

    /// Tells the user, and gives the exit status.
    pub(crate) fn report(self) -> ExitCode {
        let (message, status) = match self {
            Self::Usage(message) => (message, 2),
            Self::Runtime(message) => (message, 1),
            Self::ClosedPipe => return ExitCode::SUCCESS,
        };
        tell(format_args!("error: {message}"));
        ExitCode::from(status)
    }
}

/// Writes a line to standard error. If that fails there is nowhere left to say so.
pub(crate) fn tell(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
