//! Builds and runs a source file on this machine, in its private copy.

use std::cell::RefCell;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::Command;

use dicesum::registry::Dice;

use super::process::{Capture, Launcher, most_bytes};
use super::sandbox::{Rules, Sandbox, scratch};
use super::submission::{Submission, write};
use super::toolchain::Toolchain;
use crate::error::Error;
use crate::options::Options;
use crate::runner::{Progress, Run};
use crate::source::{Job, Recipe};
use crate::trial::{Host, Outcome, Purpose, Solution};

/// The most that a compiler may print.
const MOST_COMPILER_BYTES: u64 = 50_000_000;

/// The private copy in which one source file is built and tried, and the tools for that.
pub(super) struct Workshop<'a> {
    pub(super) sandbox: &'a Sandbox,
    pub(super) toolchain: &'a Toolchain,
    /// The private copy.
    pub(super) root: &'a Path,
    pub(super) submission: &'a Submission,
    pub(super) options: &'a Options,
    pub(super) progress: &'a dyn Fn(Progress),
    /// Runs what was built last, and remembers how its output has to be captured.
    pub(super) launcher: RefCell<Launcher<'a>>,
}

impl Workshop<'_> {
    /// The command that runs `program`, which can read the copy and write only to `desk`, its
    /// scratch folder. A compiler can also write to the copy and to the compilers' cache.
    fn command(&self, program: &Path, desk: &Path, is_compiler: bool) -> Command {
        let Toolchain { tool, readable, variables } = self.toolchain;
        let readable = [readable, &[self.root.into(), program.into()][..]].concat();
        let mut rules = Rules { writable: vec![desk.into()], readable, is_compiler };
        if is_compiler {
            rules.writable.extend([self.root.into(), self.sandbox.cache.path().into()]);
            rules.readable.extend(tool.parent().map(Path::to_owned));
        }
        let mut command = self.sandbox.command(program, &rules);
        command.envs(variables.iter().cloned());
        command
    }
}

impl Host for Workshop<'_> {
    fn root(&self) -> &Path {
        self.root
    }

    fn build(&self, job: &Job, recipe: &Recipe) -> Result<Option<Run>, Error> {
        self.launcher.replace(Launcher::new(self.options));
        for (name, text) in &recipe.files {
            write(&job.folder().join(name), text.as_bytes())?;
        }
        if recipe.build.is_empty() {
            return Ok(None);
        }
        let desk = scratch()?;
        let command = || {
            // An interpreter could be led to run their code, so it gets only a program's rights.
            let is_compiler = !job.source.language.is_script;
            let mut command = self.command(&self.toolchain.tool, desk.path(), is_compiler);
            command.args(&recipe.build).current_dir(job.folder());
            command
        };
        let options = self.options.for_tools();
        Launcher::new(&options).run(&command, Some(desk.path()), "", MOST_COMPILER_BYTES).map(Some)
    }

    fn run(&self, solution: &Solution, dice: Dice, purpose: Purpose) -> Result<Outcome, Error> {
        if let Purpose::Checking(progress) = purpose {
            (self.progress)(progress);
        }
        let desk = scratch()?;
        self.submission.copy_data(solution.job.source.folder(), desk.path())?;
        // We read the answer through this handle, so nothing that is put at its path can fool us.
        let answer_path = desk.path().join("dicesum-answer");
        let answer = File::create_new(&answer_path)?;

        let (tool, name) = (&self.toolchain.tool, solution.recipe.program.as_ref());
        let program = name.map_or(tool.clone(), |name| tool.with_file_name(name));
        let command = || {
            let mut command = self.command(&program, desk.path(), false);
            command.args(solution.arguments(dice, &answer_path, purpose));
            if let Purpose::Inspecting = purpose {
                command.env("DICESUM_INSPECT", &answer_path);
            }
            command
        };
        let mut launcher = self.launcher.borrow_mut();
        if solution.returns_answer {
            launcher.capture = Capture::Nowhere;
        }
        let (input, most_bytes) = (solution.input(dice), most_bytes(dice));
        let run = launcher.run(&command, Some(desk.path()), &input, most_bytes)?;
        let mut wrote = Vec::new();
        answer.take(most_bytes).read_to_end(&mut wrote)?;
        Ok(Outcome { run, wrote, delay: 1.0, filled_stack: false })
    }

    fn now(&self) -> f64 {
        self.launcher.borrow().age()
    }

    fn tick(&self) -> Option<f64> {
        None
    }
}
