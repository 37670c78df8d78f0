//! Finds the solutions among a student's files by trying them, and checks each.
//!
//! Names and parameters only suggest what to try. A function or a program counts as a solution if
//! nothing else could be meant, or if what it gives is an answer to the question.

use super::build::{Built, Workshop};
use super::file::{Feed, FileRunner};
use super::process::Launcher;
use super::sandbox::Sandbox;
use super::submission::Submission;
use crate::error::Error;
use crate::mishap::CONFINED;
use crate::options::Options;
use crate::report::{Fault, Report, Stage};
use crate::runner::Progress;
use crate::search::examine;
use crate::source::{Entry, Goal, Likelihood, Source};

/// The most functions that are tried in one file, and the most files.
const MOST_TRIED: usize = 12;

/// A fault that comes of how we ran it shows before this many dice.
const FEW_DICE: usize = 3;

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
    let tiers = submission.roots_and_parts();
    for mut tier in tiers.clone() {
        // A student may well hand in the whole folder that the lab gave out.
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

    let (solutions, others): (Vec<_>, Vec<_>) = tried.into_iter().partition(Tried::counts);
    let mut reports = Vec::from_iter(solutions.into_iter().map(|it| it.report));
    let mut others = Vec::from_iter(others.into_iter().map(|it| it.report));
    // If none is right, a function that we did not understand may be, if it has a program of its own.
    let is_root =
        |report: &Report| tiers[0].iter().any(|it| report.file.as_ref() == Some(&it.name));
    let is_rival = |other: &Report| {
        let stands_beside = |it: &Report| it.file != other.file && is_root(it) == is_root(other);
        reports.iter().all(|it| it.fault.is_some() && other.entry.is_some() && stands_beside(it))
    };
    if let Some(mut rival) = others.iter().position(is_rival).map(|index| others.remove(index)) {
        // We cannot be sure that it was meant to answer.
        if let Some(fault) = rival.fault.as_mut().filter(|it| it.stage.has_run()) {
            fault.stage = Stage::Entry;
        }
        reports.push(rival);
    }
    let last = reports.last_mut().ok_or(refusal)?;
    let others = Vec::from_iter(others.into_iter().filter_map(|it| it.entry)).join(", ");
    if !others.is_empty() {
        last.remarks.push(format!("Tried, and not taken for a solution: {others}."));
    }
    Ok(reports)
}

/// A report, and how likely it was beforehand that its subject is a solution.
struct Tried {
    report: Report,
    likelihood: Likelihood,
}

impl Tried {
    fn unbuilt(fault: Fault) -> Self {
        Self { report: Report::unbuilt(fault), likelihood: Likelihood::Sure }
    }

    /// Whether it gave an answer to the question, right or wrong.
    fn answers(&self) -> bool {
        let Some(fault) = &self.report.fault else { return true };
        // A constant list is right for one number of dice, so that proves little.
        self.report.largest_n_checked > 1
            || (fault.stage == Stage::Answer && self.likelihood >= Likelihood::Likely)
    }

    fn counts(&self) -> bool {
        let stage = self.report.fault.as_ref().map(|fault| fault.stage);
        self.answers() || (self.likelihood == Likelihood::Sure && stage != Some(Stage::Entry))
    }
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
    let mut tried = if let Some(toolchain) = toolchain.clone() {
        let copy = submission.private_copy()?;
        let root = copy.path();
        Workshop { sandbox, toolchain, root, parts, submission, options, progress }
            .try_all(source.clone(), wanted)?
    } else {
        let (name, tools) = (language.name, language.tools.join(" or "));
        let cause = format!("{name} needs {tools}, which is not installed, or is not on the PATH.");
        let fault = Fault::new(Stage::Machine, 1, "It cannot be built here.".into());
        vec![Tried::unbuilt(fault.because(cause))]
    };
    for Tried { report, .. } in &mut tried {
        (report.file, report.handout) = (Some(source.name.clone()), handout);
        // What fails at once may lack something that its author had.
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

impl Workshop<'_> {
    /// Tries what is likeliest first, and the rest only if that gives no answer.
    fn try_all(&self, mut source: Source, wanted: Option<&str>) -> Result<Vec<Tried>, Error> {
        if source.language.can_inspect {
            match self.build(&source, Goal::Alone)? {
                Ok(built) => source.set_outline(&built.said),
                Err(fault) => return Ok(vec![Tried::unbuilt(fault)]),
            }
        }
        let source = &source;
        let mut sources = [source].into_iter().chain(self.parts.iter().copied());
        let reads_n = source.is_program() && wanted.is_none() && sources.any(Source::reads_n);
        let (mut entries, mut tried) = (source.entries(wanted)?, Vec::new());
        let is_named = entries.first().is_some_and(|(entry, _)| entry.is_named);

        if reads_n && !is_named {
            let report = self.program(source)?;
            let is_unclear = report.largest_n_checked == 0
                && report.fault.as_ref().is_some_and(|fault| !fault.stage.is_theirs());
            if !is_unclear {
                return Ok(vec![Tried { report, likelihood: Likelihood::Sure }]);
            }
            // Its `main` may want more than n, and its function may still be right.
            tried.push(Tried { report, likelihood: Likelihood::Unlikely });
            entries.iter_mut().for_each(|(_, likelihood)| *likelihood = Likelihood::Unlikely);
        }
        if entries.iter().filter(|(entry, _)| !entry.is_helper).count() > MOST_TRIED {
            return Err(Error::BadSource(format!("over {MOST_TRIED} functions take n")));
        }
        for (entry, likelihood) in entries.into_iter().take(MOST_TRIED) {
            if entry.is_helper && tried.iter().any(Tried::answers) {
                break;
            }
            let mut report = self.function(source, &entry)?;
            if report.fault.as_ref().is_some_and(|fault| fault.stage == Stage::Build) {
                return Ok(vec![Tried { report, likelihood: Likelihood::Sure }]);
            }
            if reads_n && is_named && report.fails_before(FEW_DICE) {
                // It may depend on what its `main` sets up, so run the file as its author would.
                let whole = self.program(source)?;
                let is_ours =
                    |it: &Report| it.fault.as_ref().is_some_and(|it| !it.stage.is_theirs());
                if whole.largest_n_checked > report.largest_n_checked || is_ours(&report) {
                    report = whole;
                }
            }
            tried.push(Tried { report, likelihood });
        }
        if reads_n && !is_named && !tried.iter().any(Tried::answers) {
            tried[0].likelihood = Likelihood::Sure;
        }
        if !reads_n && wanted.is_none() && source.is_program() && tried.is_empty() {
            let mut report = self.program(source)?;
            if let Some(fault) = report.fault.as_mut().filter(|it| it.stage == Stage::Output) {
                *fault = source.no_entry();
            }
            tried.push(Tried { report, likelihood: Likelihood::Unlikely });
        }
        let gives_no_list = |it: &Tried| {
            let stage = it.report.fault.as_ref().map(|fault| fault.stage);
            it.likelihood == Likelihood::Unlikely
                && !it.answers()
                && matches!(stage, Some(Stage::Entry | Stage::Output))
        };
        if !reads_n && tried.iter().all(gives_no_list) && source.answers_one_total() {
            tried = vec![Tried::unbuilt(source.no_entry())];
        }
        Ok(tried)
    }

    fn function(&self, whole: &Source, entry: &Entry) -> Result<Report, Error> {
        let source = whole.without_rivals_of(entry);
        match self.build(&source, Goal::Call(entry))? {
            Ok(built) => self.examine(&source, Some(entry), &built, Feed::Dice),
            Err(mut fault) => {
                // Taking the other versions out may be what broke it.
                if fault.stage == Stage::Build && source.text != whole.text {
                    fault.stage = Stage::Driver;
                }
                Ok(Report { entry: Some(entry.name()), ..Report::unbuilt(fault) })
            }
        }
    }

    fn program(&self, source: &Source) -> Result<Report, Error> {
        let built = match self.build(source, Goal::Program)? {
            Ok(built) => built,
            Err(fault) => return Ok(Report::unbuilt(fault)),
        };
        let mut report = self.examine(source, None, &built, Feed::Dice)?;
        for feed in [Feed::DiceThenEnter, Feed::DiceThenFaces, Feed::FacesThenDice] {
            if report.fails_before(FEW_DICE) {
                let other = self.examine(source, None, &built, feed)?;
                if other.largest_n_checked > report.largest_n_checked {
                    report = other;
                }
            }
        }
        Ok(report)
    }

    fn examine(
        &self,
        source: &Source,
        entry: Option<&Entry>,
        built: &Built,
        feed: Feed,
    ) -> Result<Report, Error> {
        let launcher = Launcher::new(self.options);
        let mut runner = FileRunner { workshop: self, source, entry, feed, built, launcher };
        examine(&mut runner, self.options)
    }
}
