//! The estimated cost of a solver's work so far, and the progress of its current step.

use std::sync::{Mutex, PoisonError};

use dicesum_core::Cost;
use dicesum_tuned::Progress;

#[derive(Debug, Default)]
pub(crate) struct Meter {
    pub(crate) progress: Progress,
    estimated: Mutex<Cost>,
}

impl Meter {
    /// Adds the estimate of some work that is about to start, and gives the sum so far.
    pub(crate) fn add_estimate(&self, estimate: Cost) -> Cost {
        let mut estimated = self.estimated.lock().unwrap_or_else(PoisonError::into_inner);
        *estimated = *estimated + estimate;
        *estimated
    }
}
