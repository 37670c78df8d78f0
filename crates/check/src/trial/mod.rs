//! Finds the solutions in a file by trying them, and checks each.
//!
//! Names and parameters only suggest what to try. A function or a program counts as a solution if
//! nothing else could be meant, or if what it gives is an answer to the question.

mod answer;
mod refusal;

pub(crate) use answer::*;
pub(crate) use refusal::*;

use crate::error::Error;
use crate::report::{Fault, Report, Stage};
use crate::source::{Entry, Goal, Likelihood, Source};

/// The most functions that are tried in one file, and the most files.
pub(crate) const MOST_TRIED: usize = 12;

/// A fault that comes of how we ran it shows before this many dice.
const FEW_DICE: usize = 3;

/// Where a solution is built and run: on this machine, or in a browser.
pub(crate) trait Workbench {
    type Built;

    /// The student's other files that the source needs.
    fn parts(&self) -> &[&Source];

    /// What the language's tool printed.
    fn said(built: &Self::Built) -> &str;

    /// Builds `source` for `goal`. The inner error is why it cannot be run.
    fn build(&self, source: &Source, goal: Goal) -> Result<Result<Self::Built, Fault>, Error>;

    /// Checks `entry`, or else the whole program.
    fn examine(
        &self,
        source: &Source,
        entry: Option<&Entry>,
        built: &Self::Built,
        feed: Feed,
    ) -> Result<Report, Error>;

    /// Tries what is likeliest first, and the rest only if that gives no answer.
    fn try_all(&self, mut source: Source, wanted: Option<&str>) -> Result<Vec<Tried>, Error> {
        if source.language.can_inspect {
            match self.build(&source, Goal::Alone)? {
                Ok(built) => source.set_outline(Self::said(&built)),
                Err(fault) => return Ok(vec![Tried::unbuilt(fault)]),
            }
        }
        let source = &source;
        let mut sources = [source].into_iter().chain(self.parts().iter().copied());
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
}

/// The reports of the solutions among all that was `tried`, unless nothing was. `is_root` says
/// whether a report is of a file that no other uses.
pub(crate) fn reports(tried: Vec<Tried>, is_root: impl Fn(&Report) -> bool) -> Option<Vec<Report>> {
    let (solutions, others): (Vec<_>, Vec<_>) = tried.into_iter().partition(Tried::counts);
    let mut reports = Vec::from_iter(solutions.into_iter().map(|it| it.report));
    let mut others = Vec::from_iter(others.into_iter().map(|it| it.report));
    // If none is right, a function that we did not understand may be, if it has a program of its own.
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
        // A constant list is right for one number of dice, so that proves little.
        self.report.largest_n_checked > 1
            || (fault.stage == Stage::Answer && self.likelihood >= Likelihood::Likely)
    }

    fn counts(&self) -> bool {
        let stage = self.report.fault.as_ref().map(|fault| fault.stage);
        self.answers() || (self.likelihood == Likelihood::Sure && stage != Some(Stage::Entry))
    }
}
