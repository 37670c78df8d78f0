//! Builds a source file, or says why it cannot be built and whose fault that is.

use super::Trial;
use super::solution::uncallable;
use crate::error::Error;
use crate::mishap::{ERROR_LINES, PYTHON_2};
use crate::read::text;
use crate::report::{Fault, Stage};
use crate::runner::End;
use crate::source::{Goal, Job, Recipe, has, regex};

/// How many missing imports are left out, in case nothing uses them.
const MOST_LEFT_OUT: usize = 6;

/// What compilers say of an import that is not there.
const MISSING_IMPORT: &str = "No such file or directory|file not found|does not exist|\
    cannot find (symbol|package|module)|no required module|is not in |unresolved import|\
    can't find crate|failed to resolve|too many leading";

/// What they say of a language that is newer than they are.
const TOO_NEW: &str = "requires go1|undefined: (min|max|clear)$|cannot range over|\
    preview feature|not supported in -source|unstable|is not in (GOROOT|std)|^f-string";

/// What Python 3 says of Python 2.
const OLD_PYTHON: &str = "Missing parentheses in call to|multiple exception types";

/// The recipe that worked, and what the language's tool printed.
type Built = (Recipe, String);

/// Why a build failed, and the number of the line with a missing import, if that is why.
type Refusal = (Fault, Option<usize>);

impl Trial<'_> {
    /// Builds `job`. The inner error is why it cannot be run.
    pub(crate) fn build(&self, job: &Job) -> Result<Result<Built, Fault>, Error> {
        let (mut source, mut first_fault) = (job.source.clone(), None);
        // Files from a collection often import their author's helpers, and never use them.
        for _ in 0..=MOST_LEFT_OUT {
            let (fault, import) = match self.attempt(&self.job(&source, job.goal))? {
                Ok(built) => return Ok(Ok(built)),
                Err(refusal) => refusal,
            };
            first_fault.get_or_insert(fault);
            let Some(line) = import else { break };
            source.blank(source.lines(line, line));
        }
        let fault = first_fault.expect("there was an attempt");
        if fault.stage != Stage::Build || job.entry().is_none() {
            return Ok(Err(fault));
        }
        // The fault is the student's only if their code fails without our driver too.
        Ok(Err(match self.attempt(&self.job(&source, Goal::Alone))? {
            Err((own, _)) => own,
            Ok(_) => Fault { error_output: fault.error_output, ..uncallable() },
        }))
    }

    /// Tries each of the language's recipes. If all fail, the first says why.
    fn attempt(&self, job: &Job) -> Result<Result<Built, Refusal>, Error> {
        let mut first_refusal = None;
        for recipe in (job.source.language.recipes)(job) {
            let Some(run) = self.host.build(job, &recipe)? else {
                return Ok(Ok((recipe, String::new())));
            };
            if matches!(run.end, End::Finished) {
                return Ok(Ok((recipe, text::decode(&run.output))));
            }
            let said = job.in_users_terms(&recipe, &run.error_output);
            first_refusal.get_or_insert_with(|| refusal(job, &said));
        }
        Ok(Err(first_refusal.expect("there is a recipe")))
    }
}

/// Why a tool that `said` this refused `job`.
fn refusal(job: &Job, said: &str) -> Refusal {
    let lines: Vec<&str> = said.lines().filter(|line| !line.trim().is_empty()).collect();
    let place = regex(r"([^/\\]+?):(\d+)(?::\d+)?(?:: (\S.*))?$");
    let own_error = lines.iter().enumerate().find_map(|(index, line)| {
        let found = place.captures(line).filter(|_| !line.contains(": note:"))?;
        let source = job.sources().find(|source| source.file_name() == &found[1])?;
        // Node gives the place first, and the reason some lines later.
        let later = || lines[index..].iter().copied().find(|line| line.contains("Error: "));
        let reason = found.get(3).map(|reason| reason.as_str()).or_else(later)?;
        let reason = reason.trim_start_matches("fatal ").trim_start_matches("error: ");
        Some((index, source, found[2].parse::<usize>().ok()?, reason))
    });

    let shown = lines[own_error.map_or(0, |(index, ..)| index)..].iter().take(ERROR_LINES);
    let error_output = shown.map(|line| text::excerpt(line)).collect();
    let Some((_, source, number, reason)) = own_error else {
        // No error is in the student's lines. The compiler itself may have failed, or the linker,
        // or our driver may not take the type that is returned.
        let fault = Fault::new(Stage::Driver, 1, "It cannot be built here.".into());
        return (Fault { error_output, ..fault }, None);
    };

    // An unclosed bracket is reported in the code added after the student's last line.
    let number = number.clamp(1, source.text.lines().count().max(1));
    let line = text::excerpt(source.text.lines().nth(number - 1).unwrap_or_default().trim());
    let says = |signs| has(reason, signs);
    let is_import = regex(r#"^(pub )?(import|#\s*include|use |mod |extern|(\S+ )?")"#);
    let is_missing = is_import.is_match(&line) && says(MISSING_IMPORT);
    let cause = if says(OLD_PYTHON) {
        Some(PYTHON_2.into())
    } else if is_missing {
        Some(format!("It imports something that is not installed here: {line}"))
    } else if says(TOO_NEW) {
        Some(format!("It may need a newer {} than is installed here.", source.language.name))
    } else if says("variable-sized object") && source.language.name == "C++" {
        Some("Only GCC lets an array of variable length be initialised. Use a vector.".into())
    } else {
        says("Permission denied").then(|| "It includes a file that is not its own.".into())
    };
    let stage = if cause.is_some() { Stage::Machine } else { Stage::Build };
    let (name, reason) = (text::excerpt(source.file_name()), text::excerpt(reason));
    let fault = Fault::new(stage, 1, format!("It does not compile. {name}:{number}: {reason}"));
    let import = (is_missing && source.name == job.source.name).then_some(number);
    (Fault { cause, line: Some(line), error_output, ..fault }, import)
}
