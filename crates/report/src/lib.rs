//! The results format, charts and pages of the dicesum benchmark.

mod chart;
mod comparison;
mod distribution;
mod figure;
mod files;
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
