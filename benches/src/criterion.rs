//! Runs `lessons.rs`, the plain criterion benchmark.
//!
//! criterion reads its flags from the command line and refuses any that it does not know, such as
//! `--only`. So it gets a process of its own, with only its own flags.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::options::Options;
use crate::{Error, folders};

const VARIABLE: &str = "DICESUM_CRITERION";

/// Whether this process was started to run the criterion benchmark.
pub fn is_criterions_turn() -> bool {
    env::var_os(VARIABLE).is_some()
}

/// About how long it takes.
pub(crate) fn seconds(quick: bool) -> f64 {
    if quick { 5.0 } else { 20.0 }
}

/// Runs it, and returns the path of its pages.
pub(crate) fn run(options: &Options, target: &Path) -> Result<PathBuf, Error> {
    let home = folders::folder_from("CRITERION_HOME").unwrap_or(target.join("criterion"));
    let home = folders::workspace_root().join(home);
    let log = target.join("criterion.log");
    let run = || {
        let mut command = Command::new(env::current_exe()?);
        // Without CRITERION_HOME it would run `cargo metadata`, which can need the network.
        command.args(options.for_criterion()).env(VARIABLE, "1").env("CRITERION_HOME", &home);
        if !options.shows_criterion() {
            command.stdout(Stdio::null()).stderr(fs::File::create(&log)?);
        }
        command.status()
    };
    match run().map_err(|source| Error::Io { path: log.clone(), source })?.success() {
        true => Ok(home.join("report").join("index.html")),
        false => Err(Error::Criterion(log)),
    }
}
