//! Builds and tries each of a student's files that may hold a solution.

use super::process::Launcher;
use super::sandbox::Sandbox;
use super::submission::Submission;
use super::workshop::Workshop;
use crate::error::Error;
use crate::mishap::CONFINED;
use crate::options::Options;
use crate::report::{Fault, Report, Stage};
use crate::runner::Progress;
use crate::source::Source;
use crate::trial::{MOST_TRIED, Trial, Tried, reports};

/// The memory of a run, if the options set no limit.
const USUAL_MEMORY: u64 = 2_000_000_000;

/// Checks each solution in `submission`, and calls `progress` before each run. There is at least
/// one report. If `entry` is given, only functions of that name are checked.
///
/// # Errors
///
/// See [`Error`]. A file that does not compile gets a [`Report`].
pub fn check_submission(
    submission: &Submission,
    entry: Option<&str>,
    options: &Options,
    sandbox: &Sandbox,
    progress: &dyn Fn(Progress),
) -> Result<Vec<Report>, Error> {
    options.validate()?;
    let memory_limit = options.memory_limit.or(Some(USUAL_MEMORY));
    let options = &Options { memory_limit, ..options.clone() };
    let (mut tried, mut refusal) = (Vec::new(), Error::NoEntry);
    // A file that another uses is tried only if the files that use it give no answer.
    let tiers = submission.roots_and_parts();
    for mut tier in tiers.clone() {
        // A student may hand in the lab's whole folder, so handouts are skipped if there is more.
        if tier.iter().any(|source| source.handout().is_none()) {
            tier.retain(|source| source.handout().is_none());
        }
        if tier.len() > MOST_TRIED {
            return Err(Error::BadSource(format!("there are over {MOST_TRIED} programs")));
        }
        for source in tier {
            match check_source(submission, source, entry, options, sandbox, progress) {
                Ok(found) => tried.extend(found),
                Err(error @ (Error::Io(_) | Error::Interrupted)) => return Err(error),
                Err(error) => refusal = error,
            }
        }
        if tried.iter().any(Tried::answers) {
            break;
        }
    }

    let is_root =
        |report: &Report| tiers[0].iter().any(|it| report.file.as_ref() == Some(&it.name));
    reports(tried, is_root).ok_or(refusal)
}

fn check_source(
    submission: &Submission,
    source: &Source,
    wanted: Option<&str>,
    options: &Options,
    sandbox: &Sandbox,
    progress: &dyn Fn(Progress),
) -> Result<Vec<Tried>, Error> {
    let (language, parts) = (source.language, source.parts(&submission.sources));
    let handout = [source].into_iter().chain(parts.iter().copied()).find_map(Source::handout);
    let toolchain = sandbox.toolchains.of(language, options)?;
    let mut tried = if let Some(toolchain) = &toolchain {
        let copy = submission.private_copy()?;
        let (root, launcher) = (copy.path(), Launcher::new(options).into());
        let host = &Workshop { sandbox, toolchain, root, submission, options, progress, launcher };
        Trial { host, parts: &parts, options }.try_all(source.clone(), wanted)?
    } else {
        let (name, tools) = (language.name, language.tools.join(" or "));
        let cause = format!("{name} needs {tools}, which is not installed, or is not on the PATH.");
        let fault = Fault::new(Stage::Machine, 1, "It cannot be built here.".into());
        vec![Tried::unbuilt(fault.because(cause))]
    };
    for Tried { report, .. } in &mut tried {
        (report.file, report.handout) = (Some(source.name.clone()), handout);
        // A file that fails with one die may only lack something that its author's machine had: a
        // newer toolchain, or a thing that the sandbox denies. That is not the author's fault.
        let Some(fault) = report.fault.take_if(|_| report.largest_n_checked == 0) else { continue };
        let too_old = toolchain.as_ref().and_then(|it| it.too_old(language, options));
        let is_explained = fault.stage == Stage::Answer && fault.cause.is_some();
        report.fault = Some(match (too_old, source.outside_need()) {
            (Some(cause), _) if fault.stage != Stage::Answer => fault.for_want_of(cause),
            // C, for one, says nothing when it is refused a file. It just goes wrong.
            (_, Some(need)) if fault.stage.has_run() && !is_explained => {
                fault.for_want_of(format!("It uses `{need}`, which may be why. {CONFINED}"))
            }
            _ => fault,
        });
    }
    Ok(tried)
}
