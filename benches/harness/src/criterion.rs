//! Runs `lessons.rs`, the plain criterion benchmark.
//!
//! criterion reads its flags from the command line and refuses any that it does not know, such as
//! `--only`. So it gets a process of its own, with only its own flags.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use dicesum::registry::Numbers;
use dicesum_calls::Work;

use crate::options::Options;
use crate::plan::Plan;
use crate::{Error, folders};

const VARIABLE: &str = "DICESUM_CRITERION";

/// Whether this process was started to run the criterion benchmark.
pub fn is_criterions_turn() -> bool {
    env::var_os(VARIABLE).is_some()
}

/// The lessons in the `plans`, which are the ones that criterion times. A variant brings its lesson.
pub(crate) fn lessons(plans: &[Plan]) -> Vec<(&'static str, Numbers)> {
    let mut lessons = Vec::new();
    for plan in plans.iter().filter(|plan| !plan.sizes.is_empty()) {
        let Work::Row { entry, numbers, .. } = plan.work else { continue };
        let lesson = entry.registered().map(|it| (it.variant_of.unwrap_or(it.name), numbers));
        lessons.extend(lesson.filter(|lesson| !lessons.contains(lesson)));
    }
    lessons
}

/// About how long it takes over this many lessons, at two or three sizes each.
pub(crate) fn seconds(lessons: usize, options: &Options) -> f64 {
    2.5 * lessons as f64 * if options.quick { 0.2 } else { 0.5 }
}

/// Runs it for the `lessons`, and returns the path of its pages if it drew any.
pub(crate) fn run(
    build: &Path,
    lessons: &[(&str, Numbers)],
    options: &Options,
    target: &Path,
) -> Result<Option<PathBuf>, Error> {
    if lessons.is_empty() {
        return Ok(None);
    }
    let home = folders::folder_from("CRITERION_HOME").unwrap_or(target.join("criterion"));
    let home = folders::workspace_root().join(home);
    let names = lessons.iter().map(|(name, numbers)| format!("^{}/{name}/", numbers.name()));

    let log = build.with_file_name("criterion.log");
    let mut command = Command::new(build);
    command.args(options.for_criterion()).arg(names.collect::<Vec<_>>().join("|"));
    // Without CRITERION_HOME it would run `cargo metadata`, which can need the network.
    command.env(VARIABLE, "1").env("CRITERION_HOME", &home);
    let mut run = || {
        if !options.shows_criterion() {
            let file = fs::File::create(&log)?;
            command.stdout(file.try_clone()?).stderr(file);
        }
        command.status()
    };
    if !run().map_err(|source| Error::Io { path: log.clone(), source })?.success() {
        return Err(Error::Criterion((!options.shows_criterion()).then_some(log)));
    }
    Ok(Some(home.join("report").join("index.html")).filter(|it| options.plots() && it.exists()))
}
