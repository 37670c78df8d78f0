//! How to check a solution.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use dicesum_growth::Class;

use crate::error::Error;

/// The most faces that a die may have.
const MOST_FACES: usize = 100_000;

/// No run is made whose highest total is above this.
pub(crate) const MOST_TOTALS: usize = 2_000_000;

/// How to check a solution.
#[derive(Clone, Debug)]
pub struct Options {
    /// The faces of each die, from 1 to 100,000. Six by default.
    pub faces: usize,
    /// The most dice to try. Without it, a check ends once the growth class is plain, and at the
    /// latest after about ten times the time limit.
    pub max_n: Option<usize>,
    /// To [pass](crate::Report::mark), it must be shown right up to this many dice.
    pub require_n: Option<usize>,
    /// To [pass](crate::Report::mark), it must be in this class or a lower one.
    pub require_growth: Option<Class>,
    /// The time allowed for one run. Five seconds by default.
    pub time_limit: Duration,
    /// The longest run that is worth making when nothing requires it, just to find the growth
    /// class. A check ends after about ten times this. By default it is the time limit.
    pub patience: Option<Duration>,
    /// The bytes of memory allowed for one run. By default, 2,000 MB for a source file, and no
    /// limit for a command.
    pub memory_limit: Option<u64>,
    /// How far a decimal probability may be from the truth. By default, one unit in the finest
    /// decimal that the output shows, and at least 10⁻⁹.
    pub tolerance: Option<f64>,
    /// What advice calls these options. By default, the command's flags.
    pub labels: Labels,
    /// Set this, from another thread or a signal handler, to stop the program and the check.
    pub interrupted: Arc<AtomicBool>,
}

/// The names by which advice refers to some of the [`Options`]: flags, or the labels on a page.
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "each is the label of the option of its name")]
pub struct Labels {
    pub max_n: &'static str,
    pub require_n: &'static str,
    pub time_limit: &'static str,
    pub entry: &'static str,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            faces: 6,
            max_n: None,
            require_n: None,
            require_growth: None,
            time_limit: Duration::from_secs(5),
            patience: None,
            memory_limit: None,
            tolerance: None,
            labels: Labels {
                max_n: "--max-n",
                require_n: "--require-n",
                time_limit: "--time-limit",
                entry: "--entry",
            },
            interrupted: Arc::default(),
        }
    }
}

impl Options {
    /// Whether a size or a class is required, so that there is a mark to give.
    pub fn requires_something(&self) -> bool {
        self.require_n.is_some() || self.require_growth.is_some()
    }

    /// The limits of a compiler, which are not those of the solution.
    pub(crate) fn for_tools(&self) -> Self {
        let (time_limit, memory_limit) = (Duration::from_secs(120), Some(4_000_000_000));
        Self { time_limit, memory_limit, ..self.clone() }
    }

    /// Makes sure that each option is in its range, as every check does first.
    ///
    /// # Errors
    ///
    /// [`Error::BadOption`], for the first that is not.
    pub fn validate(&self) -> Result<(), Error> {
        let required = self.require_n.unwrap_or(1);
        Err(Error::BadOption(if !(1..=MOST_FACES).contains(&self.faces) {
            "a die must have from 1 to 100000 faces"
        } else if self.max_n == Some(0) {
            "the largest n must be at least 1"
        } else if !(1..=MOST_TOTALS / self.faces).contains(&required) {
            "the required n must be at least 1, and its highest total at most 2000000"
        } else if self.max_n.is_some_and(|max_n| max_n < required) {
            "the largest n must not be below the required n"
        } else if self.time_limit.is_zero() {
            "the time limit must be above zero"
        } else if self.memory_limit == Some(0) {
            "the memory limit must be above zero"
        } else if self.tolerance.is_some_and(|tolerance| !(0.0..1.0).contains(&tolerance)) {
            "the tolerance must be at least 0 and below 1"
        } else {
            return Ok(());
        }))
    }
}
