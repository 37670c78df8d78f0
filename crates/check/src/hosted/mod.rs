//! Checks a script where no process can be started, as in a browser.

use std::ffi::OsString;
use std::path::Path;

use dicesum::registry::Dice;

use crate::error::Error;
use crate::options::Options;
use crate::report::{Fault, Report, Stage};
use crate::runner::Run;
use crate::source::{Goal, Job, Language, MOST_SOURCE_BYTES, Recipe, Source};
use crate::trial::{Host, INPUTS, Outcome, Purpose, Solution, Trial, reports};

const SMALL_STACK: &str = "That holds only a few hundred calls that pass through @cache or a \
    generator, though the command's holds far more. Ask for the row of one die first, then two, and \
    so on. Each call then finds what it needs in the cache, and the recursion stays shallow.";

/// Python or JavaScript inside a browser. It runs the same drivers that the command does.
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
    /// The interpreter's arguments. To call a function, the last four are `N FACES PATH MODE`: the
    /// dice, the file for the answer, and `answer` or `time`.
    pub arguments: Vec<String>,
    /// The standard input.
    pub input: String,
    /// Why it is made.
    pub purpose: Purpose,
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
    let trial = Trial { host: &Browser(interpreter), parts: &[], options };
    // Calling a function leaves out the file's own tests, whose output its author expects to see.
    let whole = trial.job(&source, Goal::Program);
    if let Ok((recipe, _)) = trial.build(&whole)? {
        let program = Solution::new(trial.host, &whole, &recipe, INPUTS[0]);
        trial.host.run(&program, Dice::new(3, 6).expect("these are few"), Purpose::Showing)?;
    }
    let tried = trial.try_all(source, entry)?;
    let known = |report| Report { file: Some(name.into()), handout, ..report };
    Ok(reports(tried, |_| true).ok_or(Error::NoEntry)?.into_iter().map(known).collect())
}

impl<'a> Order<'a> {
    fn new(recipe: &'a Recipe, arguments: &[OsString], input: String, purpose: Purpose) -> Self {
        let arguments = arguments.iter().map(|it| it.to_string_lossy().into()).collect();
        Self { files: &recipe.files, arguments, input, purpose }
    }
}

struct Browser<'a>(&'a dyn Interpreter);

impl Host for Browser<'_> {
    fn root(&self) -> &Path {
        Path::new("/work")
    }

    fn build(&self, _: &Job, recipe: &Recipe) -> Result<Option<Run>, Error> {
        let order = Order::new(recipe, &recipe.arguments, String::new(), Purpose::Reading);
        Ok((!recipe.build.is_empty()).then(|| self.0.run(&order).run))
    }

    fn run(&self, solution: &Solution, dice: Dice, purpose: Purpose) -> Result<Outcome, Error> {
        let arguments = solution.arguments(dice, Path::new("/answer"), purpose);
        let order = Order::new(solution.recipe, &arguments, solution.input(dice), purpose);
        let mut outcome = self.0.run(&order);
        // A full stack with ten dice or fewer is no fault of the browser's: only a recursion that
        // has no base case goes so deep.
        if outcome.filled_stack && dice.count() > 10 {
            let fault = Fault::new(Stage::Run, 1, "It filled the browser's stack.".into());
            outcome.run.end = fault.for_want_of(SMALL_STACK).into();
        }
        Ok(outcome)
    }

    fn now(&self) -> f64 {
        self.0.now()
    }

    fn tick(&self) -> Option<f64> {
        Some(self.0.tick())
    }
}

#[cfg(test)]
mod tests;
