//! `results.json`: everything that one benchmark run found, and all that the page is drawn from.
//!
//! The file holds observations only. Fits, speed-ups and extrapolations are worked out when the page
//! is drawn. Any list may be empty, as in a filtered run. What else the page may rely on is stated on
//! each field, and checked when a file is read. Only the reader knows that older files lack some keys.

mod algorithm;
mod before;
mod file;
mod numerics;
mod older;
mod one_total;
mod run;
mod spreadsheet;
mod timing;
mod trace;
mod validate;

pub use algorithm::{Algorithm, Excerpt, Expectation, Method, Theory};
pub use before::Before;
pub(crate) use before::Edit;
pub use file::{ReadError, read_text};
pub use numerics::{Accuracy, BreakingPoint, Distribution, ErrorProfile, Probability};
pub use one_total::{Attempt, Entrant};
pub use run::{Budget, Commit, Machine, Noise, Run, RunKind, Sampling};
use serde::{Deserialize, Serialize};
pub use spreadsheet::as_text;
pub(crate) use spreadsheet::csv;
pub use timing::{Numbers, Operations, Point, Series, Stop, Sweep, Verification, is_power_of_ten};
pub use trace::{Call, Mechanism, Pass, Products, Sum, Term, Trace, Window};
#[cfg(test)]
pub(crate) use validate::trace::trace as check_trace;
pub use validate::{LONGEST_TEXT, is_plain_name, is_relative_link};

/// The version of the format that these types describe.
pub const FORMAT_VERSION: u32 = 1;

/// One benchmark run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// Always [`FORMAT_VERSION`].
    pub format_version: u32,
    /// When, where and how it was measured.
    pub run: Run,
    /// The whole registry in teaching order, measured or not. Every series names one of these.
    pub algorithms: Vec<Algorithm>,
    /// Time against *n*: at most one series for each algorithm and kind of number.
    pub by_dice: Vec<Series>,
    /// Time against *f*, in the same way. The series of one kind of number share one *n*.
    pub by_faces: Vec<Series>,
    /// Time against *n* for the threaded algorithms: one series for each number of threads.
    pub by_threads: Vec<Series>,
    /// How far each float method is from the exact answer.
    pub accuracy: Option<Accuracy>,
    /// The numbers of dice at which ordinary integers and floats fail.
    pub breaking_points: Vec<BreakingPoint>,
    /// The answer itself, for more and more dice.
    pub distributions: Vec<Distribution>,
    /// Small runs, recorded for the pictures.
    pub traces: Vec<Trace>,
    /// How the times were sampled, if the file says.
    pub sampling: Option<Sampling>,
    /// More about each algorithm, in each kind of number that it has code of its own for.
    #[serde(default)]
    pub methods: Vec<Method>,
    /// The race for the chance of one total.
    #[serde(default)]
    pub one_total: Vec<Entrant>,
    /// The rest of the algorithms' code, without comments: what is left of each file after the
    /// functions in their `source`. It is kept so that any edit can be found and shown.
    #[serde(default)]
    pub support: Vec<Excerpt>,
    /// The run that this one is compared with.
    pub before: Option<Before>,
}

impl Results {
    /// The circumstances and the code of a run, with nothing measured.
    pub fn of(run: Run, algorithms: Vec<Algorithm>, support: Vec<Excerpt>) -> Self {
        Self {
            format_version: FORMAT_VERSION,
            run,
            algorithms,
            by_dice: Vec::new(),
            by_faces: Vec::new(),
            by_threads: Vec::new(),
            accuracy: None,
            breaking_points: Vec::new(),
            distributions: Vec::new(),
            traces: Vec::new(),
            sampling: None,
            methods: Vec::new(),
            one_total: Vec::new(),
            support,
            before: None,
        }
    }

    /// Each sweep, with its series.
    pub(crate) fn sweeps(&self) -> [(Sweep, &[Series]); 3] {
        [
            (Sweep::Dice, &self.by_dice),
            (Sweep::Faces, &self.by_faces),
            (Sweep::Threads, &self.by_threads),
        ]
    }

    /// Whether the points have their sample from each round.
    pub(crate) fn is_paired(&self) -> bool {
        self.points().any(|point| !point.rounds.is_empty())
    }

    /// Every point of every sweep.
    pub(crate) fn points(&self) -> impl Iterator<Item = &Point> {
        self.sweeps().into_iter().flat_map(|(_, all)| all).flat_map(|series| &series.points)
    }
}
