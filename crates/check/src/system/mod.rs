//! The half of a check that touches the system: it builds, confines, runs and times.

mod command;
mod family;
mod process;
mod sandbox;
mod submission;
mod toolchain;
mod unstarted;
mod versions;
mod watch;
mod workshop;

pub use command::check;
pub use sandbox::{Sandbox, serve_sandbox};
pub use submission::{Handed, Submission};
pub use versions::check_submission;
