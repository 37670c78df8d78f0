//! Checks the program that a command runs.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use dicesum::registry::Dice;

use super::process::{Launcher, most_bytes};
use crate::error::Error;
use crate::options::Options;
use crate::read::text;
use crate::report::{Fault, Report, Stage};
use crate::runner::{End, Input, Progress, Run, Runner, Subject, Time};
use crate::search::examine;
use crate::source::NODE_WARM_UP;

/// The time that a JVM with its default compilers can lose warming up, as a multiple of start-up.
const JIT_WARM_UP: f64 = 2.5;

/// Checks the program that `command` runs, and calls `progress` before each run.
///
/// The command is a program and its arguments, and no shell sees it. `{n}` and `{faces}` in it are
/// replaced by numbers. If it has no `{n}`, then *n* and a newline are its standard input. It runs
/// as typed, with all of the user's rights.
///
/// # Errors
///
/// See [`Error`].
pub fn check(
    command: &[OsString],
    options: &Options,
    mut progress: impl FnMut(Progress),
) -> Result<Report, Error> {
    options.validate()?;
    let (program, arguments) = command.split_first().ok_or(Error::NoCommand)?;
    let takes_n = command.iter().any(|word| word.to_str().is_some_and(|it| it.contains("{n}")));
    let mut runner = CommandRunner {
        program,
        arguments,
        input: if takes_n { Input::Arguments } else { Input::Standard },
        launcher: Launcher::new(options),
        progress: &mut progress,
        start: Instant::now(),
    };
    examine(&mut runner, options)
}

struct CommandRunner<'a> {
    program: &'a OsString,
    arguments: &'a [OsString],
    input: Input,
    launcher: Launcher<'a>,
    progress: &'a mut dyn FnMut(Progress),
    start: Instant,
}

impl Runner for CommandRunner<'_> {
    fn subject(&self) -> Subject {
        // Any command but Python may start a JIT compiler. The allowance is a multiple of the
        // start-up time, so it is tiny for a compiled program.
        let name = Path::new(self.program).file_stem().unwrap_or_default().to_string_lossy();
        let warm_up = match &*name {
            _ if name.starts_with("python") => 0.0,
            "py" => 0.0,
            "node" => NODE_WARM_UP,
            _ => JIT_WARM_UP,
        };
        Subject::Program { input: self.input, warm_up }
    }

    fn run(&mut self, dice: Dice, progress: Progress) -> Result<Run, Error> {
        (self.progress)(progress);
        let command = || {
            let mut command = Command::new(fill_in(self.program, dice));
            command.args(self.arguments.iter().map(|word| fill_in(word, dice)));
            command
        };
        let typed =
            if self.input == Input::Standard { format!("{}\n", dice.count()) } else { "".into() };
        Ok(self.launcher.run(&command, None, &typed, most_bytes(dice))?.unwrap_or_else(|error| {
            let fault = never_started(&error, &self.program.to_string_lossy());
            Run::new(End::Failed(Box::new(fault)), Time::wall(0.0))
        }))
    }

    fn now(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }
}

fn fill_in(word: &OsString, dice: Dice) -> OsString {
    let Some(text) = word.to_str() else { return word.clone() };
    text.replace("{n}", &dice.count().to_string())
        .replace("{faces}", &dice.faces().to_string())
        .into()
}

/// Why `program` could not be started.
pub(super) fn never_started(error: &io::Error, program: &str) -> Fault {
    let (shown, is_here) = (text::excerpt(program), Path::new(program).is_file());
    let is_a_path = program.contains(std::path::is_separator);
    let cause = match error.kind() {
        io::ErrorKind::NotFound if is_here && is_a_path => missing_interpreter(program),
        io::ErrorKind::NotFound if is_here => {
            Some("For a program in this folder, write ./ before its name.".into())
        }
        io::ErrorKind::NotFound if program.contains(' ') => {
            Some("No shell runs the command, so do not put quotes around the whole of it.".into())
        }
        io::ErrorKind::NotFound if !is_a_path => {
            Some(format!("{shown} is not installed, or is not on the PATH."))
        }
        io::ErrorKind::PermissionDenied if is_here => {
            Some(format!("It is not a program. For a source file, write: dicesum check {shown}"))
        }
        _ => None,
    };
    Fault {
        cause,
        ..Fault::new(Stage::Machine, 1, format!("`{shown}` cannot be started: {error}."))
    }
}

/// Explains "not found" for a script that exists: the program on its `#!` line is missing.
fn missing_interpreter(script: &str) -> Option<String> {
    let mut start = Vec::new();
    File::open(script).ok()?.take(256).read_to_end(&mut start).ok()?;
    let line = start.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?;
    if line.ends_with(b"\r") {
        return Some(crate::mishap::CARRIAGE_RETURN.into());
    }
    let interpreter = text::excerpt(String::from_utf8_lossy(line).split_whitespace().next()?);
    Some(format!("Its #! line names {interpreter}, which is not installed."))
}
