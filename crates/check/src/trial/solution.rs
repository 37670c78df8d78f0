//! Runs a function or a program that has been built, and takes its answer.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::Path;

use dicesum::registry::Dice;
use dicesum_growth::Class;

use super::{Host, Outcome, Purpose};
use crate::error::Error;
use crate::options::Options;
use crate::report::{Fault, Growth, Report, Stage};
use crate::runner::{End, Input, Progress, Run, Runner, Subject, Time};
use crate::search::examine;
use crate::source::{Entry, Job, Recipe, Source};

/// The exit status by which a driver or the sandbox says that the failure is ours.
pub(crate) const OUR_FAILURE: u8 = 125;

/// The inputs that a whole program may expect, the likeliest first. The second is for a program
/// that waits for Enter before it ends.
pub(crate) const INPUTS: [&str; 4] = ["{n}\n", "{n}\n\n\n\n", "{n}\n{faces}\n", "{faces}\n{n}\n"];

/// A device counts as busy past this [`Outcome::delay`]. The rule for a growth class copes with a
/// time that is doubled, so this leaves a margin.
const MOST_DELAY: f64 = 1.5;

/// A function or a program, built and ready to run.
pub(crate) struct Solution<'a> {
    host: &'a dyn Host,
    pub(crate) job: &'a Job<'a>,
    pub(crate) recipe: &'a Recipe,
    /// One of the [`INPUTS`].
    input: &'static str,
    /// Whether it has been seen to return its answer, so that what it prints can be thrown away.
    pub(crate) returns_answer: bool,
    /// The least [`Outcome::delay`] at each size, since each size keeps its fastest run.
    delays: BTreeMap<usize, f64>,
}

impl<'a> Solution<'a> {
    pub(crate) fn new(
        host: &'a dyn Host,
        job: &'a Job,
        recipe: &'a Recipe,
        input: &'static str,
    ) -> Self {
        Self { host, job, recipe, input, returns_answer: false, delays: BTreeMap::new() }
    }

    pub(super) fn check(mut self, options: &Options) -> Result<Report, Error> {
        let mut report = examine(&mut self, options)?;
        self.doubt(&mut report.growth);
        Ok(report)
    }

    /// Its standard input for `dice`.
    pub(crate) fn input(&self, dice: Dice) -> String {
        let input = self.input.replace("{n}", &dice.count().to_string());
        input.replace("{faces}", &dice.faces().to_string())
    }

    /// All of its arguments for `dice`. A driver is told to write to `answer_path`.
    pub(crate) fn arguments(&self, dice: Dice, answer_path: &Path, why: Purpose) -> Vec<OsString> {
        let [n, faces] = [dice.count(), dice.faces()].map(|number| number.to_string().into());
        let mut given = Vec::new();
        if self.job.entry().is_some() {
            let mode = match why {
                Purpose::Checking(Progress::Trying(_) | Progress::Narrowing(_)) => "answer",
                _ => "time",
            };
            given = vec![n, faces, answer_path.into(), mode.into()];
        } else if self.job.sources().any(Source::reads_arguments) {
            // Any other program gets none: Python's `fileinput` would take them for file names.
            given.extend(self.input(dice).split_whitespace().map(OsString::from));
            given.extend((given.len() == 1 && dice.faces() != 6).then_some(faces));
        }
        [self.recipe.arguments.clone(), given].concat()
    }

    /// Completes `run` from what the driver `wrote` about its call of `entry`.
    fn take_answer(&mut self, run: &mut Run, wrote: &[u8], entry: &Entry, progress: Progress) {
        let mut lines = wrote.splitn(2, |&byte| byte == b'\n');
        let heading = String::from_utf8_lossy(lines.next().unwrap_or_default().trim_ascii());
        let returned = lines.next().unwrap_or_default();
        let mut times = heading.split_whitespace().map(|time| time.replace(',', ".").parse().ok());
        let (wall, processor) = (times.next().flatten(), times.next().flatten());
        // Windows counts the processor's time in steps of 16 ms, which is too coarse to use.
        run.call = wall.map(|wall| Time { wall, processor: processor.filter(|_| cfg!(unix)) });

        let name = entry.name();
        let failed = |stage, what: &str| Fault::new(stage, 1, format!("{name} {what}")).into();
        if !returned.trim_ascii().is_empty() {
            (run.output, self.returns_answer) = (returned.to_vec(), true);
        } else if !matches!(run.end, End::Finished) {
            // It never returned, so what it printed may be debug output.
            run.output.clear();
        } else if run.call.is_none() {
            run.end = failed(Stage::Entry, "ended the program, and never returned.");
        } else if !matches!(progress, Progress::Timing(_)) && run.output.trim_ascii().is_empty() {
            // To return nothing is their fault, unless other code in the file may show the answer.
            run.end = if heading.ends_with("nothing") && !self.job.source.shows_apart_from(entry) {
                failed(Stage::Run, "returns nothing, and prints nothing.")
            } else {
                let what = "gives no list of the totals. It may answer another question, such as \
                            the chance of one total.";
                failed(Stage::Entry, what)
            };
        }
    }

    /// Takes the class away if the sizes that decide it were only ever timed on a busy device.
    /// A browser gives no processor time, and other work delays long runs more than short ones.
    fn doubt(&self, growth: &mut Growth) {
        let from = growth.fit.map_or(0, |fit| fit.sizes.0);
        let delays = growth.work.iter().filter(|(n, _)| *n >= from).map(|(n, _)| self.delays[n]);
        // One slight delay is only scatter, which the rule for a class allows for.
        let delayed = Vec::from_iter(delays.filter(|&delay| delay > MOST_DELAY));
        if delayed.len() > 1 || delayed.iter().any(|&delay| delay > 2.0 * MOST_DELAY) {
            (growth.class, growth.candidates, growth.fit) = (Class::Inconclusive, vec![], None);
            growth.reasons = vec![
                "This device was busy: a known workload, timed in turns with yours, was unsteady. \
                 Close other programs, and check again."
                    .into(),
            ];
        }
    }
}

impl Runner for Solution<'_> {
    fn subject(&self) -> Subject {
        let (source, tick) = (self.job.source, self.host.tick());
        // A coarse clock may add one tick to a time, which is allowed for as warm-up is. A
        // program's start-up is only a few ticks of such a clock, so one tick is taken as half of
        // that.
        match self.job.entry() {
            Some(entry) => Subject::Function {
                name: entry.name(),
                warm_up: source.call_warm_up() + tick.unwrap_or(0.0),
            },
            None => Subject::Program {
                input: Input::AsItAsks,
                warm_up: source.language.program_warm_up + tick.map_or(0.0, |_| 0.5),
            },
        }
    }

    fn run(&mut self, dice: Dice, progress: Progress) -> Result<Run, Error> {
        let Outcome { mut run, wrote, delay, .. } =
            self.host.run(self, dice, Purpose::Checking(progress))?;
        self.delays.entry(dice.count()).and_modify(|it| *it = it.min(delay)).or_insert(delay);
        run.error_output = self.job.in_users_terms(self.recipe, &run.error_output).into_bytes();
        if matches!(run.end, End::Exited(status) if status == i32::from(OUR_FAILURE)) {
            run.end = uncallable().into();
        } else if let Some(entry) = self.job.entry() {
            self.take_answer(&mut run, &wrote, entry, progress);
        }
        Ok(run)
    }

    fn now(&self) -> f64 {
        self.host.now()
    }

    fn least_step(&self) -> f64 {
        self.job.sources().map(Source::least_step).fold(f64::INFINITY, f64::min)
    }

    fn holds_big_numbers(&mut self, dice: Dice) -> Result<bool, Error> {
        Ok(match self.job.source.language.can_inspect {
            true => self.host.run(self, dice, Purpose::Inspecting)?.wrote == b"big",
            false => self.job.sources().any(Source::names_big_numbers),
        })
    }
}

pub(super) fn uncallable() -> Fault {
    Fault::new(Stage::Driver, 1, "The checker could not call it, or take what it returns.".into())
}
