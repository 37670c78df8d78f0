//! Makes, times and verifies the benchmark's calls.
//!
//! This is the part of the benchmark that must be optimised. The harness, which decides what calls to
//! make, need not be, and keeping it apart saves most of the wait after an edit.

mod entry;
mod heap;
mod job;
pub mod noise;
pub mod race;
mod size;
mod verify;

pub use entry::{Entry, Generic, Mine, register};
pub use job::{Job, Probe, Work};
pub use size::{dice, ratio, rolls};
pub use verify::Checked;
