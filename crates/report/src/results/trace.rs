//! What the algorithms did in some small runs.

use serde::{Deserialize, Serialize};

/// One small run. In every row, index `k` is the total `k` above the lowest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    /// The algorithm whose step it illustrates, or none for the problem itself.
    pub algorithm: Option<String>,
    /// The number of dice.
    pub n: u32,
    /// The number of faces.
    pub faces: u32,
    /// What was seen.
    pub mechanism: Mechanism,
}

/// What was seen in a small run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Mechanism {
    /// Every roll of two dice.
    Grid {
        /// The tally of each total.
        ways: Vec<u32>,
    },
    /// A recursion without a cache.
    CallTree {
        /// Each call after those that it made, so the last is the root.
        calls: Vec<Call>,
    },
    /// The same recursion with a cache, so that calls are shared.
    CallGraph {
        /// Each call after those that it made, so the last is the root.
        calls: Vec<Call>,
    },
    /// Dynamic programming.
    Rows {
        /// The row for no dice, for one die, and so on.
        rows: Vec<Vec<Sum>>,
    },
    /// Adding the last die by prefix sums.
    Window {
        /// The row before it.
        row: Vec<u32>,
        /// The running totals of that row, as far as they were needed.
        prefix: Vec<u32>,
        /// The left half of the new row.
        windows: Vec<Window>,
    },
    /// The last squaring of a row.
    Convolution {
        /// The row that was convolved with itself.
        half: Vec<u32>,
        /// The entries of the result.
        entries: Vec<Products>,
    },
    /// Transform, power, inverse.
    Transform {
        /// The magnitudes of the die's transform.
        values: Vec<f64>,
        /// The magnitudes of the answer's transform.
        powers: Vec<f64>,
        /// The answer.
        probabilities: Vec<f64>,
    },
    /// One step of a recurrence.
    Recurrence {
        /// The answer.
        row: Vec<u32>,
        /// The entry that the step makes, which is also what it divides by.
        index: usize,
        /// What it adds up.
        terms: Vec<Term>,
    },
    /// The same step on numbers that are several words long.
    Limbs {
        /// The big-integer operations that it takes when each is done alone.
        passes: Vec<Pass>,
    },
}

/// A call that asks for the ways for some dice to show a total.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Call {
    /// The number of dice.
    pub dice: u32,
    /// The total.
    pub total: u32,
    /// The answer.
    pub ways: u32,
    /// The earlier calls whose answers it added.
    pub asks: Vec<usize>,
}

/// An entry that is a sum of entries in the row before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sum {
    /// Its value.
    pub ways: u32,
    /// The entries that were added.
    pub of: Vec<usize>,
}

/// An entry that is a difference of running totals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Window {
    /// Its value.
    pub ways: u32,
    /// The running total at the window's end.
    pub end: usize,
    /// The running total just before its start, unless it starts the row.
    pub before: Option<usize>,
}

/// An entry that is a sum of products.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Products {
    /// Its value.
    pub ways: u32,
    /// The pairs of entries that were multiplied.
    pub pairs: Vec<(usize, usize)>,
    /// The thread that did it, from 0.
    pub thread: u32,
}

/// A multiple of an earlier entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Term {
    /// The earlier entry.
    pub index: usize,
    /// What it was multiplied by; negative if the product was subtracted.
    pub factor: i32,
}

/// One sweep over the words of a big integer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pass {
    /// What it does, such as `× 249` or `+`.
    pub operation: String,
    /// The length of its result, in 64-bit words.
    pub words: u32,
    /// Whether the result is a newly allocated number.
    pub allocates: bool,
}
