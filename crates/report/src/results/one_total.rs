//! The race for the chance of one total.

use serde::{Deserialize, Serialize};

use super::Excerpt;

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
