//! Checks a script where no process can be started, as in a browser.

use std::collections::BTreeMap;
use std::path::Path;

use dicesum::registry::Dice;
use dicesum_growth::Class;

use crate::error::Error;
use crate::options::Options;
use crate::read::text;
use crate::report::{Fault, Growth, Report, Stage};
use crate::runner::{End, Progress, Run, Runner, Subject};
use crate::search::examine;
use crate::source::{Entry, Goal, Job, Language, MOST_SOURCE_BYTES, Recipe, Source};
use crate::trial::{Feed, Workbench, refusal, reports, take_answer};

/// The rule for a class allows for a time that is doubled. This leaves a margin below that.
const MOST_DELAY: f64 = 1.5;

const SMALL_STACK: &str = "That holds only a few hundred calls that pass through @cache or a \
    generator, though the command's holds far more. Ask for the row of one die first, then two, and \
    so on. Each call then finds what it needs in the cache, and the recursion stays shallow.";

/// Runs a language's driver, as a process would.
pub trait Interpreter {
    /// Makes one run, from fresh state.
    fn run(&self, order: &Order) -> Outcome;

    /// The seconds on any clock that never goes back.
    fn now(&self) -> f64;

    /// The seconds in the smallest step of the clock that times a run.
    fn tick(&self) -> f64;
}

/// One run to make.
pub struct Order<'a> {
    /// The names and texts of the files. The student's comes first.
    pub files: &'a [(String, String)],
    /// The interpreter's arguments. A call's end in `N FACES PATH MODE`.
    pub arguments: Vec<String>,
    /// The standard input.
    pub input: String,
    /// Why it is made.
    pub purpose: Purpose,
}

/// Why a run is made.
#[derive(Clone, Copy)]
pub enum Purpose {
    /// To check the syntax, and list the functions.
    Reading,
    /// To show what the file prints when it is run from the top. It is not judged.
    Showing,
    /// To see whether it holds big integers.
    Inspecting,
    /// To judge it, or time it.
    Checking(Progress),
}

/// What came of an [`Order`].
pub struct Outcome {
    /// How it ended, and what it printed.
    pub run: Run,
    /// What the driver wrote to `PATH`.
    pub wrote: Vec<u8>,
    /// How many times longer than its due a known workload took, just before and after the run.
    pub delay: f64,
    /// Whether it filled the host's stack, which is far smaller than a judge's.
    pub filled_stack: bool,
}

/// As `check_submission`, for one Python or JavaScript file with this `name` and `text`.
///
/// # Errors
///
/// See [`Error`]. A file with a syntax error gets a [`Report`].
pub fn check_script(
    (name, text): (&str, &str),
    entry: Option<&str>,
    options: &Options,
    interpreter: &dyn Interpreter,
) -> Result<Vec<Report>, Error> {
    options.validate()?;
    let language = Language::of(name).filter(|it| it.is_script && text.len() <= MOST_SOURCE_BYTES);
    let refused = || Error::BadSource("the source must be a script of at most 1 MB".into());
    let source = Source::new(name, text, language.ok_or_else(refused)?);
    let handout = source.handout();
    let hosted = Hosted { interpreter, options };
    // Calling a function leaves out the file's own tests, whose output its author expects to see.
    if let Ok((recipe, _)) = hosted.build(&source, Goal::Program)? {
        hosted.run(&recipe, &["3"], "3\n".into(), Purpose::Showing);
    }
    let tried = hosted.try_all(source, entry)?;
    let known = |report| Report { file: Some(name.into()), handout, ..report };
    Ok(reports(tried, |_| true).ok_or(Error::NoEntry)?.into_iter().map(known).collect())
}

struct Hosted<'a> {
    interpreter: &'a dyn Interpreter,
    options: &'a Options,
}

impl Hosted<'_> {
    fn run(&self, recipe: &Recipe, more: &[&str], input: String, purpose: Purpose) -> Outcome {
        let first = recipe.arguments.iter().map(|it| it.to_string_lossy().into_owned());
        let arguments = first.chain(more.iter().map(|&it| it.into())).collect();
        self.interpreter.run(&Order { files: &recipe.files, arguments, input, purpose })
    }
}

impl Workbench for Hosted<'_> {
    type Built = (Recipe, String);

    fn parts(&self) -> &[&Source] {
        &[]
    }

    fn said(built: &Self::Built) -> &str {
        &built.1
    }

    fn build(&self, source: &Source, goal: Goal) -> Result<Result<Self::Built, Fault>, Error> {
        let here = Path::new("/work");
        let job = Job { source, parts: &[], goal, root: here, folder: here };
        let recipe = (source.language.recipes)(&job).swap_remove(0);
        if recipe.build.is_empty() {
            return Ok(Ok((recipe, String::new())));
        }
        let run = self.run(&recipe, &[], String::new(), Purpose::Reading).run;
        let errors = text::decode(&run.error_output).replace(&recipe.files[0].0, &source.name);
        Ok(match run.end {
            End::Finished => Ok((recipe, text::decode(&run.output))),
            _ => Err(refusal(&job, &errors).0),
        })
    }

    fn examine(
        &self,
        source: &Source,
        entry: Option<&Entry>,
        (recipe, _): &Self::Built,
        feed: Feed,
    ) -> Result<Report, Error> {
        let delays = BTreeMap::new();
        let mut runner = HostedRunner { bench: self, source, entry, recipe, feed, delays };
        let mut report = examine(&mut runner, self.options)?;
        runner.doubt(&mut report.growth);
        Ok(report)
    }
}

struct HostedRunner<'a> {
    bench: &'a Hosted<'a>,
    source: &'a Source,
    entry: Option<&'a Entry>,
    recipe: &'a Recipe,
    feed: Feed,
    /// The least [`Outcome::delay`] at each size, since each size keeps its fastest run.
    delays: BTreeMap<usize, f64>,
}

impl HostedRunner<'_> {
    fn launch(&self, dice: Dice, purpose: Purpose) -> Outcome {
        let (n, faces) = (dice.count().to_string(), dice.faces().to_string());
        let mut given = self.feed.lines(&n, &faces);
        let input = given.join("\n") + "\n";
        given.retain(|word| !word.is_empty());
        given.extend((given.len() == 1 && dice.faces() != 6).then_some(&*faces));
        if self.entry.is_some() {
            let mode = if let Purpose::Checking(it) = purpose { it.mode() } else { "inspect" };
            given = vec![&n, &faces, "/answer", mode];
        }
        self.bench.run(self.recipe, &given, input, purpose)
    }

    /// Takes the class away if sizes that bear on it were only ever timed on a busy device. There
    /// is no processor time here, and other work delays long runs more than short ones.
    fn doubt(&self, growth: &mut Growth) {
        let from = growth.fit.map_or(0, |fit| fit.from.0);
        let delays = growth.work.iter().filter(|(n, _)| *n >= from).map(|(n, _)| self.delays[n]);
        // One slight delay is only scatter, which the rule allows for.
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

impl Runner for HostedRunner<'_> {
    fn subject(&self) -> Subject {
        let mut subject = self.source.subject(self.entry);
        match &mut subject {
            // A time may be out by one tick of the clock, and a start-up here is only a few ticks.
            Subject::Function { warm_up, .. } => *warm_up += self.bench.interpreter.tick(),
            Subject::Program { warm_up, .. } => *warm_up += 0.5,
        }
        subject
    }

    fn run(&mut self, dice: Dice, progress: Progress) -> Result<Run, Error> {
        let Outcome { mut run, wrote, delay, filled_stack } =
            self.launch(dice, Purpose::Checking(progress));
        self.delays.entry(dice.count()).and_modify(|it| *it = it.min(delay)).or_insert(delay);
        let errors = text::decode(&run.error_output).replace("/work/", "");
        run.error_output = errors.replace(&self.recipe.files[0].0, &self.source.name).into_bytes();
        // With a few dice, only a recursion that has no base case goes so deep.
        if filled_stack && dice.count() > 10 {
            let fault = Fault::new(Stage::Run, 1, "It filled the browser's stack.".into());
            run.end = fault.for_want_of(SMALL_STACK).into();
        }
        take_answer(&mut run, &wrote, self.source, self.entry, progress);
        Ok(run)
    }

    fn now(&self) -> f64 {
        self.bench.interpreter.now()
    }

    fn least_step(&self) -> f64 {
        self.source.least_step()
    }

    fn holds_big_numbers(&mut self, dice: Dice) -> Result<bool, Error> {
        Ok(match self.source.language.can_inspect {
            true => self.launch(dice, Purpose::Inspecting).wrote == b"big",
            false => self.source.names_big_numbers(),
        })
    }
}
