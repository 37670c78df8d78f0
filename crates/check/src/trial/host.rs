//! What a trial needs of the place where it happens: this machine, or a browser.

use std::path::Path;

use dicesum::registry::Dice;

use super::Solution;
use crate::error::Error;
use crate::runner::{Progress, Run};
use crate::source::{Job, Recipe};

/// Builds and runs source files. An error ends the check; what a file does wrong is in its [`Run`].
pub(crate) trait Host {
    /// The folder that holds the copy of the student's files.
    fn root(&self) -> &Path;

    /// Puts the files of `recipe` in place, and runs the language's tool if they need building.
    fn build(&self, job: &Job, recipe: &Recipe) -> Result<Option<Run>, Error>;

    /// Runs `solution` once, from fresh state.
    fn run(&self, solution: &Solution, dice: Dice, purpose: Purpose) -> Result<Outcome, Error>;

    /// The seconds on any clock that never goes back.
    fn now(&self) -> f64;

    /// The seconds in one step of the clock that times a run, if that is coarse enough to matter.
    fn tick(&self) -> Option<f64>;
}

/// Why a run is made.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// To check the syntax, and list the functions.
    Reading,
    /// To show what the file prints when it is run from the top. It is not judged.
    Showing,
    /// To see whether it holds big integers.
    Inspecting,
    /// To judge it, or time it.
    Checking(Progress),
}

/// What came of running a source file once.
pub struct Outcome {
    /// How it ended, and what it printed.
    pub run: Run,
    /// What the driver wrote to the file that it was given for the answer.
    pub wrote: Vec<u8>,
    /// How many times longer than usual a known workload took, just before and after the run.
    /// It is 1 if that was not measured.
    pub delay: f64,
    /// Whether it filled a browser's stack, which is far smaller than an online judge's.
    pub filled_stack: bool,
}
