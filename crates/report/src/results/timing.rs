//! Measured points, and the series that they form.

pub use dicesum_core::Numbers;
use serde::{Deserialize, Serialize};

use crate::median::Median;

/// What rises along a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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

/// One algorithm in one kind of number, measured at growing sizes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Series {
    /// The algorithm's name.
    pub algorithm: String,
    /// The kind of number.
    pub numbers: Numbers,
    /// How many threads it was given. At least 1.
    pub threads: u32,
    /// At least one point. Either *n* or *f* strictly rises along them, and the other is fixed.
    pub points: Vec<Point>,
    /// Why there is no larger point.
    pub stop: Stop,
}

/// Why a series ends where it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stop {
    /// The next size would have taken too long.
    Time,
    /// The next size would have needed too much memory.
    Memory,
    /// No larger size was asked for.
    Range,
}

/// The measurements at one size.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Point {
    /// The number of dice. At least 1.
    pub n: u64,
    /// The number of faces. At least 1.
    pub faces: u64,
    /// The median time of one call. Above zero.
    pub seconds: f64,
    /// The low end of a confidence interval for the median, of 95% unless the run asked for
    /// another. With too few samples for that, it is the least of them. Above zero.
    pub seconds_low: f64,
    /// The high end of that interval.
    pub seconds_high: f64,
    /// How many samples the median is of.
    pub samples: u32,
    /// Its sample in each round, as a multiple of `seconds`, or nothing where it was not sampled.
    /// Two points' samples from one round were taken within moments of each other.
    #[serde(default)]
    pub rounds: Vec<Option<f32>>,
    /// The arithmetic in one call, unless counting it would have taken too long.
    pub operations: Option<Operations>,
    /// The most heap that one call held at once, its answer included.
    pub peak_bytes: u64,
    /// How the answer was found to be right.
    pub verified: Verification,
    /// For floats, the most that an entry above 10⁻²⁹⁰ is off, as a share of itself. It is measured
    /// against the algorithm that verified it, or is the method's own bound if that is lower.
    pub relative_error: Option<f64>,
}

impl Point {
    pub(crate) fn time(&self) -> Median {
        let (low, high) = (self.seconds_low, self.seconds_high);
        Median { low, value: self.seconds, high, samples: self.samples }
    }
}

/// Whether `n` is 10, 100, 1,000 and so on: the sizes that are timed for the ranking.
pub fn is_power_of_ten(n: u64) -> bool {
    n >= 10 && 10_u64.pow(n.ilog10()) == n
}

/// The arithmetic in one call, which is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Operations {
    /// Additions, subtractions, multiplications and divisions of whole entries.
    pub arithmetic: u64,
    /// The same work in 64-bit words.
    pub words: u64,
    /// Whether these come from a formula and not from counting.
    pub modelled: bool,
}

/// How an answer was found to be right.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verification {
    /// Every entry was compared with the answer of the algorithm of this name.
    Algorithm(String),
    /// The row satisfies this identity, named in a few words.
    Identity(String),
}
