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
mod series;
mod table;
mod trend;

pub use class::Class;
pub use table::{Law, Step, table};
pub use trend::{Reading, Trend, trend};
