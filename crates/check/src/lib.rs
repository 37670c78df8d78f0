//! Judges a solution to the dice problem, written in any language.
//!
//! Given *n*, a solution gives the probability of every total of *n* dice. A check runs it at many
//! sizes, and reports whether it is right, where it first fails, and how its time grows.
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
//! [`check`] runs a command as it is typed. [`check_submission`] builds source files, and runs them
//! in a [`Sandbox`].
//!
//! Both call [`examine`], which starts no process and reads no clock, and so builds for
//! WebAssembly. So does [`check_script`], which has an [`Interpreter`] make the runs.

#![forbid(unsafe_code)]
// WebAssembly builds no solutions, so the code for building them is unused there.
#![cfg_attr(target_family = "wasm", allow(dead_code))]

mod error;
mod hosted;
mod judge;
mod mark;
mod mishap;
mod options;
mod pace;
mod read;
mod report;
mod runner;
mod search;
mod source;
#[cfg(not(target_family = "wasm"))]
mod system;
mod trial;
pub mod words;

use dicesum::registry::Dice;
pub use error::Error;
pub use hosted::{Interpreter, Order, Outcome, Purpose, check_script};
pub use mark::{Mark, Passed, worst};
pub use options::{Labels, Options};
pub use report::{Fault, Fit, Growth, Mismatch, Report, Stage, Stop, Verdict};
pub use runner::{End, Input, Progress, Run, Runner, Subject, Time};
pub use search::examine;
pub use source::extension_of_pasted;
#[cfg(not(target_family = "wasm"))]
pub use system::{Handed, Sandbox, Submission, check, check_submission, serve_sandbox};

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
