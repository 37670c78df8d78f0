//! The results format, charts and pages of the dicesum benchmark.

#[allow(dead_code)]
mod chart;
mod comparison;
mod distribution;
mod figure;
mod files;
#[allow(dead_code)]
mod folder;
mod page;
#[allow(dead_code)]
mod pictures;
pub mod results;
mod units;

pub use comparison::{Comparison, Curve, write_comparison};
pub use distribution::distribution_svg;
pub use files::{WriteError, write_file};
pub use folder::{check_folder, write_report};
