//! The algorithms: what theory says of each, and its code.

use serde::{Deserialize, Serialize};

use super::Numbers;

/// An algorithm, as the registry described it at the time of the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Algorithm {
    /// Its name: ASCII letters, digits, `-` and `_`.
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
    /// The files in the results' [`support`](super::Results::support) whose code it may also run.
    #[serde(default)]
    pub files: Vec<String>,
}

impl Algorithm {
    pub(crate) fn theory(&self, numbers: Numbers) -> &Theory {
        match numbers {
            Numbers::Exact => &self.exact,
            Numbers::Float => &self.float,
        }
    }
}

/// What theory says of an algorithm in one kind of number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Theory {
    /// Time in *n* dice and *f* faces, such as `Θ(n²f)`.
    pub time: String,
    /// Space, in the same form.
    pub space: String,
    /// The class of the time in *n* alone, such as `n log n`, `n^2` or `exponential`. For the
    /// user's own algorithm this and the rest are `unstated`.
    pub growth: String,
    /// The class of the space in *n* alone, in the same form.
    #[serde(default)]
    pub space_growth: String,
    /// Whether the time is only an upper bound: O and not Θ.
    #[serde(default)]
    pub is_upper_bound: bool,
}

/// One function, as it was compiled for the run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    /// Its file, from the root of the repository.
    pub file: String,
    /// Its name, or nothing if this is not one function.
    pub function: String,
    /// The line of the file that it starts on, from 1.
    pub line: u32,
    /// The first paragraph of its doc comment, and then its Rust source.
    pub code: String,
}

/// One algorithm in one kind of number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Method {
    /// The algorithm's name.
    pub algorithm: String,
    /// The kind of number.
    pub numbers: Numbers,
    /// The functions in the algorithm's `source` that it runs.
    pub functions: Vec<String>,
    /// What to expect of it, if the sizes that can be run are too small for its class to show.
    pub expectation: Option<Expectation>,
    /// For a variant that is a control, the cause of its parent's slowing that it takes away.
    pub control_for: Option<String>,
    /// A sentence on anything in its code that makes its time jump at some size.
    pub remark: Option<String>,
}

/// A formula from the registry, fixed before the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expectation {
    /// The formula, and what its letters mean.
    pub formula: String,
    /// By rising *n*, its value at each size that was timed, and on to sizes where its class shows.
    pub values: Vec<(u64, f64)>,
}
