//! Judges a solution to the dice problem, written in any language.
//!
//! The solution is a program. Given *n*, it prints the probability of every total of *n* dice.
//! [`check`] runs it at many sizes, and reports whether it is right, where it first fails, and how
//! its time grows.
//!
//! ```no_run
//! use dicesum_check::{Options, check};
//!
//! let command = ["python3".into(), "mine.py".into()];
//! let report = check(&command, &Options::default(), |_progress| {})?;
//! match report.fault {
//!     Some(fault) => println!("At n = {}: {}", fault.n, fault.message),
//!     None => println!("Right up to n = {}, in {}", report.largest_n_checked, report.growth.class),
//! }
//! # Ok::<(), dicesum_check::Error>(())
//! ```
//!
//! This is no sandbox. The program can do all that its user can.

#![forbid(unsafe_code)]

mod judge;
mod mishap;
mod read;
mod report;
mod run;
mod search;
mod timing;

use std::ffi::OsString;
use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use dicesum::registry::Dice;
pub use report::{Fault, Mismatch, Report, Stop, Verdict};

/// The most faces that a die may have.
const MOST_FACES: usize = 100_000;

/// How to check a solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The faces of each die, from 1 to 100,000. Six by default.
    pub faces: usize,
    /// The most dice to try. Without it, a check ends after about ten times the time limit.
    pub max_n: Option<usize>,
    /// The time allowed for one run. Five seconds by default.
    pub time_limit: Duration,
    /// How far a decimal probability may be from the truth. By default, one unit in the finest
    /// decimal that the output shows, and at least 10⁻⁹.
    pub tolerance: Option<f64>,
    /// Set this, from another thread or a signal handler, to stop the program and the check.
    pub interrupted: Arc<AtomicBool>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            faces: 6,
            max_n: None,
            time_limit: Duration::from_secs(5),
            tolerance: None,
            interrupted: Arc::default(),
        }
    }
}

/// The run that a check is about to make, and its number of dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// A larger size than any so far.
    Trying(usize),
    /// A size between one that passed and one that failed.
    Narrowing(usize),
    /// A size that has passed, for a better time.
    Timing(usize),
}

/// Why there is no [`Report`]. What the solution does wrong is a [`Fault`], not one of these.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The command has no words.
    #[error("there is no command to check")]
    NoCommand,
    /// One of the [`Options`] is out of its range.
    #[error("{0}")]
    BadOption(&'static str),
    /// [`Options::interrupted`] was set.
    #[error("the check was interrupted")]
    Interrupted,
    /// The system refused a temporary file, or lost track of the program.
    #[error("cannot capture the program's output in the temporary folder: {0}")]
    Io(#[from] io::Error),
}

/// Checks the program that `command` runs, and calls `progress` before each run.
///
/// The command is a program and its arguments, and no shell sees it. `{n}` and `{faces}` in it are
/// replaced by numbers. If it has no `{n}`, then *n* and a newline are its standard input.
///
/// # Errors
///
/// See [`Error`].
pub fn check(
    command: &[OsString],
    options: &Options,
    mut progress: impl FnMut(Progress),
) -> Result<Report, Error> {
    options.validate()?;
    let Options { time_limit, ref interrupted, .. } = *options;
    let program = run::Program { command, time_limit, interrupted };
    let mut run = |dice, step| {
        progress(step);
        program.run(dice)
    };
    search::Search::new(command, options, &mut run).finish()
}

impl Options {
    fn validate(&self) -> Result<(), Error> {
        Err(Error::BadOption(if !(1..=MOST_FACES).contains(&self.faces) {
            "a die must have from 1 to 100000 faces"
        } else if self.max_n == Some(0) {
            "the largest n must be at least 1"
        } else if self.time_limit.is_zero() {
            "the time limit must be above zero"
        } else if self.tolerance.is_some_and(|tolerance| !(0.0..1.0).contains(&tolerance)) {
            "the tolerance must be at least 0 and below 1"
        } else {
            return Ok(());
        }))
    }
}

/// Reads and judges one `output` for `dice`, for tests and fuzzers. Gives its fault, or else
/// whether it is fine enough to count as right.
#[doc(hidden)]
pub fn judge_output(output: &[u8], dice: Dice) -> Result<bool, Box<Fault>> {
    match judge::Judge::new(None).rule(output, dice) {
        judge::Ruling::Right(_) => Ok(true),
        judge::Ruling::Coarse => Ok(false),
        judge::Ruling::Faulty(fault) => Err(Box::new(fault)),
    }
}
