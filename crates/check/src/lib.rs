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
//! in a [`Sandbox`]. [`check_script`] checks one in a browser, through an [`Interpreter`].
//!
//! For a source file, `source` suggests what may be the solution, and `trial` builds and tries each
//! suggestion. For one solution, `search` chooses the sizes, `read` finds the numbers in each
//! output, and `judge` compares them with the truth. `mishap` explains a run that gave no answer,
//! `pace` finds the growth class, and `mark` says whether it passes.
//!
//! Only `system` starts a process or reads a clock, so all the rest builds for WebAssembly.

#![forbid(unsafe_code)]
// WebAssembly has no `system`, so whatever only that needs is unused there.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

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
pub use hosted::{Interpreter, Order, check_script};
pub use mark::{Mark, Passed, worst};
pub use options::{Labels, Options};
pub use report::{Fault, Fit, Growth, Report, Stage, Stop, Verdict};
pub use runner::{End, Progress, Run, Time};
pub use source::extension_of_pasted;
#[cfg(not(target_family = "wasm"))]
pub use system::{Handed, Sandbox, Submission, check, check_submission, serve_sandbox};
pub use trial::{Outcome, Purpose};

/// Reads and judges one `output` for `dice`, for tests and fuzzers. Gives its fault, or else
/// whether it is fine enough to count as right.
#[doc(hidden)]
pub fn judge_output(output: &[u8], dice: Dice) -> Result<bool, Box<Fault>> {
    judge::Judge::new(None).rule(output, dice).map(|accepted| !accepted.is_coarse)
}
