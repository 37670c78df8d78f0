//! Turns a request to stop into a flag, so that we can clear up first.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::failure::Failure;

/// The status of a process that Ctrl-C has ended.
pub(crate) const INTERRUPTED: u8 = 130;

#[cfg(unix)]
const HANG_UP: Option<i32> = Some(signal_hook::consts::SIGHUP);
#[cfg(not(unix))]
const HANG_UP: Option<i32> = None;

/// Sets `interrupted` on Ctrl-C and the like. A solution runs in a process group of its own, which
/// Ctrl-C does not reach.
pub(crate) fn catch(interrupted: &Arc<AtomicBool>) -> Result<(), Failure> {
    // Catch a hang-up only on a terminal. `nohup` ignores it, and a handler would undo that.
    let has_terminal = io::stdout().is_terminal() || io::stderr().is_terminal();
    for signal in [SIGINT, SIGTERM].into_iter().chain(HANG_UP.filter(|_| has_terminal)) {
        signal_hook::flag::register(signal, Arc::clone(interrupted))
            .map_err(|error| Failure::runtime(format_args!("cannot catch Ctrl-C: {error}")))?;
    }
    Ok(())
}
