//! The results format, charts and pages of the dicesum benchmark.

pub mod results;
