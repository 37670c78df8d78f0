//! The optional keys of `results.json`, which the first release neither wrote nor reads.
//!
//! These types are how the benchmark hands its observations over. They are not part of the API:
//! only the keys that they write are promised.

use serde::{Deserialize, Serialize};

use super::{Excerpt, Numbers, Point};

/// What rises along a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sweep {
    /// The number of dice.
    Dice,
    /// The number of faces.
    Faces,
    /// The number of dice, on a pool with a set number of threads.
    Threads,
}

impl Sweep {
    /// The size of `point` along this sweep.
    pub fn size(self, point: &Point) -> u64 {
        if self == Self::Faces { point.faces } else { point.n }
    }
}

/// The keys that stand beside those of [`Results`](super::Results).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Additions {
    /// How the times were sampled.
    pub sampling: Option<Sampling>,
    /// More of the registry's account of each algorithm, in each kind of number that it has.
    pub methods: Vec<Method>,
    /// The race for the chance of one total.
    pub one_total: Vec<Entrant>,
}

/// How the samples of every point were taken.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sampling {
    /// How many shuffled rounds there were. A point gives at most one sample in each.
    pub rounds: u32,
    /// A short call is repeated for about this long to make one sample.
    pub sample_seconds: f64,
    /// Before each sample it is repeated for about this long, unrecorded.
    pub warm_up_seconds: f64,
    /// A point with few samples got more at the end, as time allowed, while its median was over
    /// this many times its fastest sample.
    #[serde(default)]
    pub doubtful: f64,
    /// The confidence of each point's interval.
    pub confidence: f64,
    /// With fewer samples than this no interval has that confidence, and a point has their range.
    pub fewest_for_interval: u32,
    /// criterion was given the samples of each point that has at least this many.
    pub fewest_for_criterion: u32,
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

/// One way to find the chance of one total of six-sided dice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    /// Its name, which may use the same characters as an algorithm's.
    pub name: String,
    /// The idea, in a line.
    pub idea: String,
    /// The class of its time in theory, as in [`Theory::growth`](super::Theory::growth).
    pub growth: String,
    /// The code that was timed.
    pub source: Vec<Excerpt>,
    /// By rising *n*, its attempts at the likeliest total.
    pub middle: Vec<Attempt>,
    /// The same for the total five standard deviations above that.
    pub tail: Vec<Attempt>,
}

/// The time and the error of one answer.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// The number of dice.
    pub n: u64,
    /// The total that was asked about.
    pub total: u64,
    /// The median time of one call.
    pub seconds: f64,
    /// The low end of its interval.
    pub seconds_low: f64,
    /// The high end of its interval.
    pub seconds_high: f64,
    /// How many samples the median is of.
    pub samples: u32,
    /// |given − true| / true. It is 1 for an answer of 0.
    pub relative_error: f64,
    /// How far the chance that was taken as true may itself be off, as a share of it.
    pub resolution: f64,
}
