//! The results format, charts and pages of the dicesum benchmark.
//!
//! [`write_folder`] draws the whole report from [`results::Results`] alone, so a run can be drawn
//! again on a machine that never measured it. [`distribution_svg`] and [`write_comparison`] draw
//! the charts of `dicesum --plot` and `dicesum check --report`.

mod chart;
mod comparison;
mod distribution;
#[doc(hidden)]
pub mod embedded;
mod example;
mod figure;
mod files;
mod folder;
mod known;
mod median;
mod page;
mod pictures;
pub mod results;
mod svg;
mod units;

pub use comparison::{Comparison, Curve, check_comparison_folder, write_comparison};
pub use distribution::distribution_svg;
pub use files::{WriteError, write_file};
pub use folder::{Written, check_folder, write_folder};
pub use median::Median;
pub use page::{changes, summary};
