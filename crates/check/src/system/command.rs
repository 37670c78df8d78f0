//! Checks the program that a command runs.

use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

use dicesum::registry::Dice;

use super::process::{Launcher, most_bytes};
use crate::error::Error;
use crate::options::Options;
use crate::report::Report;
use crate::runner::{Input, Progress, Run, Runner, Subject};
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
    let (program, arguments) =
        command.split_first().ok_or(Error::BadOption("there is no command to check"))?;
    let takes_n = command.iter().any(|word| word.to_str().is_some_and(|it| it.contains("{n}")));
    let mut runner = CommandRunner {
        program,
        arguments,
        input: if takes_n { Input::Arguments } else { Input::Standard },
        launcher: Launcher::new(options),
        progress: &mut progress,
    };
    examine(&mut runner, options)
}

struct CommandRunner<'a> {
    program: &'a OsString,
    arguments: &'a [OsString],
    input: Input,
    launcher: Launcher<'a>,
    progress: &'a mut dyn FnMut(Progress),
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
        self.launcher.run(&command, None, &typed, most_bytes(dice))
    }

    fn now(&self) -> f64 {
        self.launcher.age()
    }
}

fn fill_in(word: &OsString, dice: Dice) -> OsString {
    let Some(text) = word.to_str() else { return word.clone() };
    text.replace("{n}", &dice.count().to_string())
        .replace("{faces}", &dice.faces().to_string())
        .into()
}
