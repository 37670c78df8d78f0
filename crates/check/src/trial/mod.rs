//! Finds the solutions in a file by trying them, and checks each.
//!
//! Names and parameters only suggest what to try. A function or a program counts as a solution if
//! nothing else could be meant, or if what it gives is an answer to the question.

mod build;
mod host;
mod solution;

pub(crate) use host::Host;
pub use host::{Outcome, Purpose};
pub(crate) use solution::{INPUTS, OUR_FAILURE, Solution};

use crate::error::Error;
use crate::options::Options;
use crate::report::{Fault, Report, Stage};
use crate::source::{Entry, Goal, Job, Likelihood, Source};

/// The most functions that are tried in one file, and the most files from one student.
pub(crate) const MOST_TRIED: usize = 12;

/// A fault with fewer dice than this may only mean that we ran it wrongly, so other ways are tried.
const FEW_DICE: usize = 3;

/// The search for solutions in one source file.
pub(crate) struct Trial<'a> {
    pub(crate) host: &'a dyn Host,
    /// The student's other files that the source needs.
    pub(crate) parts: &'a [&'a Source],
    pub(crate) options: &'a Options,
}

impl Trial<'_> {
    /// Tries what is likeliest first, and the rest only if that gives no answer.
    pub(crate) fn try_all(
        &self,
        mut source: Source,
        wanted: Option<&str>,
    ) -> Result<Vec<Tried>, Error> {
        if source.language.can_inspect {
            match self.build(&self.job(&source, Goal::Alone))? {
                Ok((_, outline)) => source.set_outline(&outline),
                Err(fault) => return Ok(vec![Tried::unbuilt(fault)]),
            }
        }
        let whole = &self.job(&source, Goal::Program);
        let may_run_whole = source.is_program() && wanted.is_none();
        let reads_n = may_run_whole && whole.sources().any(Source::reads_n);
        let (mut entries, mut tried) = (source.entries(wanted)?, Vec::new());
        let is_named = entries.first().is_some_and(|(entry, _)| entry.is_named);

        if reads_n && !is_named {
            let report = self.check(whole)?;
            if report.largest_n_checked > 0 || !report.may_be_our_fault() {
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
            let mut report = self.check_function(&source, &entry)?;
            if report.stage() == Some(Stage::Build) {
                return Ok(vec![Tried { report, likelihood: Likelihood::Sure }]);
            }
            if reads_n && is_named && report.fails_before(FEW_DICE) {
                // It may depend on what its `main` sets up, so run the file as its author would.
                let other = self.check(whole)?;
                if other.largest_n_checked > report.largest_n_checked || report.may_be_our_fault() {
                    report = other;
                }
            }
            tried.push(Tried { report, likelihood });
        }
        if reads_n && !is_named && !tried.iter().any(Tried::answers) {
            // No function did better, so the fault of the whole program is the one to report.
            tried[0].likelihood = Likelihood::Sure;
        }
        if may_run_whole && !reads_n && tried.is_empty() {
            // Nothing seems to take n, but the program may get it in a way that we do not know.
            let mut report = self.check(whole)?;
            if report.stage() == Some(Stage::Output) {
                report.fault = Some(source.no_entry());
            }
            tried.push(Tried { report, likelihood: Likelihood::Unlikely });
        }
        let gives_no_list = |it: &Tried| {
            it.likelihood == Likelihood::Unlikely
                && !it.answers()
                && matches!(it.report.stage(), Some(Stage::Entry | Stage::Output))
        };
        if !reads_n && tried.iter().all(gives_no_list) && source.answers_one_total() {
            tried = vec![Tried::unbuilt(source.no_entry())];
        }
        Ok(tried)
    }

    pub(crate) fn job<'a>(&'a self, source: &'a Source, goal: Goal<'a>) -> Job<'a> {
        Job { source, parts: self.parts, goal, root: self.host.root() }
    }

    fn check_function(&self, whole: &Source, entry: &Entry) -> Result<Report, Error> {
        let source = whole.without_rivals_of(entry);
        let mut report = self.check(&self.job(&source, Goal::Call(entry)))?;
        if source.text != whole.text {
            // Taking the other versions out may be what broke the build.
            report.excuse_build();
        }
        Ok(Report { entry: Some(entry.name()), ..report })
    }

    /// Builds and checks `job`. A whole program that fails at once is tried on each other input.
    fn check(&self, job: &Job) -> Result<Report, Error> {
        let recipe = match self.build(job)? {
            Ok((recipe, _)) => recipe,
            Err(fault) => return Ok(Report::unbuilt(fault)),
        };
        let check = |input| Solution::new(self.host, job, &recipe, input).check(self.options);
        let mut report = check(INPUTS[0])?;
        for input in &INPUTS[1..] {
            if job.entry().is_none() && report.fails_before(FEW_DICE) {
                let other = check(input)?;
                if other.largest_n_checked > report.largest_n_checked {
                    report = other;
                }
            }
        }
        Ok(report)
    }
}

/// The reports of those things `tried` that count as solutions, or `None` if there is nothing to
/// report. `is_root` says whether a report is of a file that none of the student's others uses.
pub(crate) fn reports(tried: Vec<Tried>, is_root: impl Fn(&Report) -> bool) -> Option<Vec<Report>> {
    let (solutions, others): (Vec<_>, Vec<_>) = tried.into_iter().partition(Tried::counts);
    let mut reports = Vec::from_iter(solutions.into_iter().map(|it| it.report));
    let mut others = Vec::from_iter(others.into_iter().map(|it| it.report));
    // If every solution has a fault, the student's real one may be a function that we did not
    // understand, in a separate program. Reporting that too sends the student for review.
    let is_rival = |other: &Report| {
        let stands_beside = |it: &Report| it.file != other.file && is_root(it) == is_root(other);
        reports.iter().all(|it| it.fault.is_some() && other.entry.is_some() && stands_beside(it))
    };
    if let Some(mut rival) = others.iter().position(is_rival).map(|index| others.remove(index)) {
        // It may not be meant as a solution at all, so whatever went wrong is not held against it.
        if let Some(fault) = rival.fault.as_mut().filter(|it| it.stage.has_run()) {
            fault.stage = Stage::Entry;
        }
        reports.push(rival);
    }
    let last = reports.last_mut()?;
    let others = Vec::from_iter(others.into_iter().filter_map(|it| it.entry)).join(", ");
    if !others.is_empty() {
        last.remarks.push(format!("Tried, and not taken for a solution: {others}."));
    }
    Some(reports)
}

/// A report, and how likely it was beforehand that its subject is a solution.
pub(crate) struct Tried {
    pub(crate) report: Report,
    likelihood: Likelihood,
}

impl Tried {
    pub(crate) fn unbuilt(fault: Fault) -> Self {
        Self { report: Report::unbuilt(fault), likelihood: Likelihood::Sure }
    }

    /// Whether it gave an answer to the question, right or wrong.
    pub(crate) fn answers(&self) -> bool {
        let Some(fault) = &self.report.fault else { return true };
        // Being right for one die alone proves little: any list of six ones would be.
        self.report.largest_n_checked > 1
            || (fault.stage == Stage::Answer && self.likelihood >= Likelihood::Likely)
    }

    /// Whether it is taken for a solution: it answers, or nothing else could be meant.
    fn counts(&self) -> bool {
        self.answers()
            || (self.likelihood == Likelihood::Sure && self.report.stage() != Some(Stage::Entry))
    }
}
