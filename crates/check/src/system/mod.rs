//! The half of a check that touches the system: it builds, runs and times.

mod build;
mod command;
mod family;
mod file;
mod memory;
mod process;

pub use command::check;
pub use file::{Contents, check_file, contents};
