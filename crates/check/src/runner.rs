//! What a check needs from whoever runs the solution.

use dicesum::registry::Dice;

use crate::error::Error;
use crate::report::Fault;

/// The fewest seconds that compiled code needs for one entry of a table. That is several additions,
/// so it takes at least one cycle of any processor.
pub(crate) const COMPILED_STEP: f64 = 0.3e-9;

/// Runs one solution for the search. An error ends the check; what the solution does wrong is in
/// its [`Run`].
pub(crate) trait Runner {
    /// What it runs.
    fn subject(&self) -> Subject;

    /// Runs it on `dice`, from fresh state. At [`Progress::Timing`] the output is not read.
    fn run(&mut self, dice: Dice, progress: Progress) -> Result<Run, Error>;

    /// The seconds on any clock that never goes back.
    fn now(&self) -> f64;

    /// The fewest seconds in which it could work out one entry of a table.
    fn least_step(&self) -> f64 {
        COMPILED_STEP
    }

    /// Whether it keeps its counts for `dice`, which pass 64 bits, as big integers.
    fn holds_big_numbers(&mut self, _dice: Dice) -> Result<bool, Error> {
        Ok(false)
    }
}

/// What is being checked.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Subject {
    /// A function that a driver calls.
    Function {
        /// Its name, after that of its class if it has one.
        name: String,
        /// The most seconds that a call may lose to cold caches and compiling, at any *n*.
        warm_up: f64,
    },
    /// A whole program.
    Program {
        /// Where it is given *n*.
        input: Input,
        /// The most that a run may lose to a JIT compiler, as a multiple of its start-up.
        warm_up: f64,
    },
}

/// Where a program is given *n*.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    /// On its standard input.
    Standard,
    /// In place of `{n}` in its arguments.
    Arguments,
    /// On its standard input, and in its arguments too if its source looks there.
    AsItAsks,
}

/// The run that a check is about to make, and its number of dice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// A larger size than any so far.
    Trying(usize),
    /// A size near one that failed, to find the first fault and its cause.
    Narrowing(usize),
    /// A size that has passed, for a better time.
    Timing(usize),
}

/// What came of one run.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub end: End,
    /// How long all of it took.
    pub whole: Time,
    /// How long the call of a function took, without start-up or printing.
    pub call: Option<Time>,
    /// Its answer: what it returned or printed.
    pub output: Vec<u8>,
    /// The end of its error output.
    pub error_output: Vec<u8>,
    /// Whether it left processes running.
    pub left_children: bool,
}

impl Run {
    /// A run that printed nothing.
    pub fn new(end: End, whole: Time) -> Self {
        Self { end, whole, call: None, output: vec![], error_output: vec![], left_children: false }
    }
}

/// How a run ended.
#[derive(Clone, Debug)]
pub enum End {
    /// In the ordinary way.
    Finished,
    /// With this exit status, which is not 0.
    Exited(i32),
    /// By a signal.
    Signalled {
        /// The system's words, such as `signal: 11 (SIGSEGV)`.
        description: String,
        /// Whether it means that the program touched memory that was not its own.
        is_memory_fault: bool,
    },
    /// With an exception, whose text is the error output.
    Threw,
    /// At [`Options::time_limit`](crate::Options::time_limit).
    OutOfTime,
    /// At [`Options::memory_limit`](crate::Options::memory_limit).
    OutOfMemory,
    /// In some other way, or before it began, for this reason.
    Failed(Box<Fault>),
}

impl From<Fault> for End {
    fn from(fault: Fault) -> Self {
        Self::Failed(Box::new(fault))
    }
}

/// A duration in seconds, by up to two clocks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Time {
    /// By the clock on the wall.
    pub wall: f64,
    /// What the processors spent on it, where that is known precisely.
    pub processor: Option<f64>,
}

impl Time {
    /// A time that only the wall clock measured.
    pub fn wall(seconds: f64) -> Self {
        Self { wall: seconds, processor: None }
    }
}
