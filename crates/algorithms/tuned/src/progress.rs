//! How far a long computation has come.

use std::sync::atomic::{AtomicU64, Ordering};

/// A gauge that a computation moves, and another thread may watch.
#[derive(Debug, Default)]
pub struct Progress(AtomicU64);

impl Progress {
    /// The share of the current step that is done, from 0 to 1.
    pub fn fraction(&self) -> f64 {
        f64::from_bits(self.0.load(Ordering::Relaxed))
    }

    /// Records that so much of the `whole` step is `done`.
    #[inline]
    pub fn set(&self, done: u64, whole: u64) {
        self.0.store((done as f64 / whole.max(1) as f64).to_bits(), Ordering::Relaxed);
    }
}
