//! Builds a source file in a folder of its own, and says why if it cannot.

use std::ffi::OsString;
use std::fs;
use std::process::Command;
use std::time::Duration;

use regex_lite::Regex;

use super::process::{Capture, Launcher};
use crate::error::Error;
use crate::mishap::{ERROR_LINES, PYTHON_2};
use crate::options::Options;
use crate::read::text;
use crate::report::{Fault, Verdict};
use crate::runner::{End, Run};
use crate::source::{Job, Recipe};

/// Go's first build compiles much of its library.
const BUILD_LIMIT: Duration = Duration::from_secs(300);

const MOST_COMPILER_BYTES: u64 = 50_000_000;

/// What compilers say of an import that is not there.
const MISSING_IMPORT: [&str; 9] = [
    "No such file or directory",
    "file not found",
    "does not exist",
    "no required module provides",
    "cannot find package",
    "is not in ",
    "unresolved import",
    "can't find crate",
    "crate `",
];

/// What Python 3 says of Python 2.
const OLD_PYTHON: [&str; 2] = ["Missing parentheses in call to", "multiple exception types"];

/// A source file, ready to run.
pub(super) struct Built {
    pub(super) program: OsString,
    pub(super) arguments: Vec<OsString>,
    /// The name of our copy of the user's file.
    copy: String,
}

impl Built {
    /// `output` with the path of our copy replaced by `name`, the name of the user's file.
    pub(super) fn in_users_terms(&self, output: &[u8], job: &Job, name: &str) -> Vec<u8> {
        in_users_terms(output, job, &self.copy, name).into_bytes()
    }
}

fn in_users_terms(output: &[u8], job: &Job, copy: &str, name: &str) -> String {
    let folder = format!("{}{}", job.folder.display(), std::path::MAIN_SEPARATOR);
    text::decode(output).replace(&folder, "").replace(copy, name)
}

/// Builds `job`, whose file the user calls `name`. The inner error is the solution's fault.
pub(super) fn build(
    job: &Job,
    name: &str,
    options: &Options,
) -> Result<Result<Built, Fault>, Error> {
    let options = Options { time_limit: BUILD_LIMIT, ..options.clone() };
    let mut first_fault = None;
    for recipe in (job.source.language.recipes)(job) {
        for (name, text) in &recipe.files {
            fs::write(job.folder.join(name), text)?;
        }
        let Some(run) = run_tool(job, &recipe, &options)? else { return Ok(Err(no_tool(job))) };
        let copy = recipe.files[0].0.clone();
        if matches!(run.end, End::Finished) {
            let printed = || String::from_utf8_lossy(&run.output).trim().into();
            let program = recipe.program.unwrap_or_else(printed);
            return Ok(Ok(Built { program, arguments: recipe.arguments, copy }));
        }
        first_fault.get_or_insert_with(|| refusal(job, &run, &copy, name));
    }
    first_fault.map(Err).ok_or(Error::NoEntry)
}

/// Runs the first of the language's tools that is installed.
fn run_tool(job: &Job, recipe: &Recipe, options: &Options) -> Result<Option<Run>, Error> {
    for tool in job.source.language.tools {
        let command = || {
            let mut command = Command::new(tool);
            command.args(&recipe.build).current_dir(job.folder);
            // We look for English in what a compiler says.
            command.env("LC_MESSAGES", "C").env("LANGUAGE", "C");
            command
        };
        let mut launcher = Launcher { options, capture: Capture::File };
        if let Ok(run) = launcher.run(&command, "", MOST_COMPILER_BYTES)? {
            return Ok(Some(run));
        }
    }
    Ok(None)
}

fn no_tool(job: &Job) -> Fault {
    let language = job.source.language;
    Fault::doubtful(1, "It cannot be built here.".into()).because(format!(
        "{} needs {}, which is not installed, or is not on the PATH.",
        language.name,
        language.tools.join(" or ")
    ))
}

/// Why the tool's `run` refused our `copy` of the file called `name`.
fn refusal(job: &Job, run: &Run, copy: &str, name: &str) -> Fault {
    let said = text::decode(&run.error_output);
    let lines: Vec<&str> = said.lines().filter(|line| !line.trim().is_empty()).collect();
    let place = Regex::new(&format!(r"{}:(\d+)(?::\d+)?(?:: (\S.*))?$", regex_lite::escape(copy)))
        .expect("the name is escaped");
    let own_error = lines.iter().enumerate().find_map(|(index, line)| {
        let found = place.captures(line).filter(|_| !line.contains(": note:"))?;
        let number: usize = found[1].parse().ok()?;
        // Node gives the place first, and the reason some lines later.
        let later = || lines[index..].iter().copied().find(|line| line.contains("Error: "));
        let reason = found.get(2).map(|reason| reason.as_str()).or_else(later)?;
        Some((index, number, reason.trim_start_matches("fatal ").trim_start_matches("error: ")))
    });

    let first = own_error.map_or(0, |(index, ..)| index);
    let shown = lines[first..].iter().take(ERROR_LINES);
    let shown = shown.map(|line| text::excerpt(&in_users_terms(line.as_bytes(), job, copy, name)));
    let error_output = shown.collect();
    let Some((_, number, reason)) = own_error else {
        // The compiler has failed, or the linker, or the driver cannot take what is returned.
        return Fault { error_output, ..Fault::doubtful(1, "It cannot be built here.".into()) };
    };

    // An unclosed bracket is reported in the code added after the user's last line.
    let number = number.clamp(1, job.source.text.lines().count().max(1));
    let line = job.source.text.lines().nth(number - 1).unwrap_or_default().trim();
    let is_import =
        ["import", "#include", "use ", "extern", "\""].iter().any(|it| line.starts_with(it));
    let cause = if OLD_PYTHON.iter().any(|sign| reason.contains(sign)) {
        Some(PYTHON_2.into())
    } else if is_import && MISSING_IMPORT.iter().any(|sign| reason.contains(sign)) {
        Some(format!("It imports something that is not installed here: {}", text::excerpt(line)))
    } else {
        None
    };
    let (name, reason) = (text::excerpt(name), text::excerpt(reason));
    Fault {
        is_doubtful: cause.is_some(),
        cause,
        line: Some(text::excerpt(line)),
        error_output,
        ..Fault::new(Verdict::Error, 1, format!("It does not compile. {name}:{number}: {reason}"))
    }
}
