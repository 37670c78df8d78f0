//! Findings about the answers, which involve no clock.

use serde::{Deserialize, Serialize};

/// Every float method's answer to one question, beside the exact one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Accuracy {
    /// The number of dice, which is also the lowest total.
    pub n: u64,
    /// The number of faces.
    pub faces: u64,
    /// The true probability of every total, lowest first. All are above zero.
    pub exact: Vec<f64>,
    /// One profile for each method that reaches this many dice.
    pub profiles: Vec<ErrorProfile>,
}

/// One float method's answer. Both lists are as long as [`Accuracy::exact`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ErrorProfile {
    /// An algorithm's name.
    pub method: String,
    /// What it gave for each total, which may be zero or negative.
    pub probabilities: Vec<f64>,
    /// |given − true| / true for each total, worked out in exact arithmetic. It may be zero.
    pub relative_errors: Vec<f64>,
    /// The absolute error that the method documents, if it has a noise floor.
    pub noise_floor: Option<f64>,
}

/// The fewest dice at which a way of computing fails, found by trying each number in turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BreakingPoint {
    /// A fixed name for scripts, such as `i64-ways` or `fft-negative`.
    pub name: String,
    /// What is being used, such as `signed 64-bit integers`.
    pub method: String,
    /// What goes wrong, such as `the largest count overflows`.
    pub failure: String,
    /// The number of faces.
    pub faces: u64,
    /// The first number of dice at which it does.
    pub n: u64,
}

/// The probabilities of some dice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Distribution {
    /// The number of dice.
    pub n: u64,
    /// The number of faces.
    pub faces: u64,
    /// The mean total.
    pub mean: f64,
    /// The standard deviation of the total. Above zero.
    pub standard_deviation: f64,
    /// By rising total: all of a short row, or a sample of a long one that covers both the whole
    /// range and the peak.
    pub probabilities: Vec<Probability>,
}

/// The chance of one total.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probability {
    /// The total.
    pub total: u64,
    /// The logarithm of its probability, which itself may be too small for an `f64`.
    pub log10: f64,
}
