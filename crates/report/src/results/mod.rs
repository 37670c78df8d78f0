//! `results.json`: everything that one benchmark run found, and all that the page is drawn from.
//!
//! [`Results`] is the keys that every file of format version 1 has, field for field. A [`Record`] is
//! a whole file, optional keys included. The file holds observations only. Fits, speed-ups and
//! extrapolations are worked out when the page is drawn.
//!
//! Any list may be empty, as in a filtered run. What else a reader may rely on is stated on each
//! field, and checked when a file is read.

#[doc(hidden)]
pub mod additions;
mod file;
mod numerics;
mod record;
mod run;
mod spreadsheet;
mod timing;
mod trace;
mod validate;

pub use file::ReadError;
pub use numerics::{Accuracy, BreakingPoint, Distribution, ErrorProfile, Probability};
pub use record::Record;
pub use run::{Budget, Commit, Machine, Noise, Run, RunKind};
use serde::{Deserialize, Serialize};
pub use timing::{Numbers, Operations, Point, Series, Stop, Verification};
pub use trace::{Call, Mechanism, Pass, Products, Sum, Term, Trace, Window};
#[cfg(test)]
pub(crate) use validate::trace::trace as check_trace;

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
}

/// An algorithm, as the registry described it at the time of the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Algorithm {
    /// Its name: lower-case ASCII letters, digits, `-` and `_`.
    pub name: String,
    /// The algorithm that it differs from in one choice, if it is a variant.
    pub variant_of: Option<String>,
    /// The idea, in a line.
    pub idea: String,
    /// Whether it shares its work among threads.
    pub threaded: bool,
    /// Its cost in theory, with exact numbers.
    pub exact: Theory,
    /// Its cost in theory, with floats.
    pub float: Theory,
    /// The code that holds the idea.
    pub source: Vec<Excerpt>,
}

/// What theory says of an algorithm in one kind of number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Theory {
    /// Time in *n* dice and *f* faces, such as `Θ(n²f)`.
    pub time: String,
    /// Space, in the same form.
    pub space: String,
    /// The class of the time in *n* alone, such as `n log n`, `n^2` or `exponential`.
    pub growth: String,
}

/// One function, as it was compiled for the run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    /// Its file, from the root of the repository.
    pub file: String,
    /// Its name.
    pub function: String,
    /// The line of the file that it starts on, from 1.
    pub line: u32,
    /// The first paragraph of its doc comment, and then its Rust source.
    pub code: String,
}
