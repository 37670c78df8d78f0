//! Names the growth class of a series of measurements: seconds, bytes or operations.
//!
//! [`table`] lays out the doubling experiment, and [`trend`] reads a class from it.
//!
//! ```
//! use dicesum_growth::{Law, table};
//!
//! let steps = table([10.0, 20.0, 40.0].map(|n| (n, 3.0 * n * n)), Law::Power);
//! assert!(steps.iter().all(|step| step.ratio() == 4.0));
//! ```
//!
//! A class describes the sizes that were measured. It proves nothing about larger ones.

#![forbid(unsafe_code)]

mod class;
mod table;
mod trend;

pub use class::Class;
pub use table::{Law, Step, table};
pub use trend::{Reading, Trend, trend};

/// The middle of one or more `values`.
fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
}

/// Whether `number` could be a size or a measurement.
fn is_usable(number: f64) -> bool {
    number.is_finite() && number > 0.0
}
