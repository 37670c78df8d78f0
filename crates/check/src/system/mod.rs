//! The half of a check that touches the system: it builds, runs and times.

mod build;
mod command;
mod contents;
mod family;
mod file;
mod memory;
mod process;

pub use command::check;
pub use contents::{Contents, contents};
pub use file::check_file;
