//! The estimated cost of a solver's work so far, and the progress of its current step.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use dicesum_core::Cost;
use dicesum_tuned::Progress;

/// The current step is either the engine's, or a pass over the rows.
#[derive(Debug, Default)]
pub(crate) struct Meter {
    pub(crate) engine: Progress,
    row: AtomicU64,
    last_row: AtomicU64,
    estimated: Mutex<Cost>,
}

impl Meter {
    pub(crate) fn set_row(&self, row: u64, last_row: u64) {
        self.row.store(row, Ordering::Relaxed);
        self.last_row.store(last_row, Ordering::Relaxed);
    }

    /// The share of the current step that is done, if one is under way.
    pub(crate) fn share_done(&self) -> Option<f64> {
        let [row, last_row] = [&self.row, &self.last_row].map(|it| it.load(Ordering::Relaxed));
        let shares = [row as f64 / last_row as f64, self.engine.fraction()];
        shares.into_iter().find(|&share| 0.0 < share && share < 1.0)
    }

    /// Adds the estimate of some work that is about to start, and gives the sum so far.
    pub(crate) fn add_estimate(&self, estimate: Cost) -> Cost {
        let mut estimated = self.estimated.lock().unwrap_or_else(PoisonError::into_inner);
        *estimated = *estimated + estimate;
        *estimated
    }
}
