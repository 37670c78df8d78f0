//! Builds a source file in its private copy, and says whose fault it is if it cannot.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;

use super::process::Launcher;
use super::sandbox::{Rules, Sandbox, scratch};
use super::submission::{Submission, inside, write};
use super::toolchain::Toolchain;
use crate::error::Error;
use crate::options::Options;
use crate::read::text;
use crate::report::{Fault, Stage};
use crate::runner::{End, Progress, Run};
use crate::source::{Goal, Job, Recipe, Source};
use crate::trial::{Refusal, refusal, uncallable};

const MOST_COMPILER_BYTES: u64 = 50_000_000;

/// How many missing imports are left out, in case nothing uses them.
const MOST_LEFT_OUT: usize = 6;

/// The private copy in which one source file is built and tried, and the tools for that.
pub(super) struct Workshop<'a> {
    pub(super) sandbox: &'a Sandbox,
    pub(super) toolchain: Toolchain,
    /// The private copy.
    pub(super) root: &'a Path,
    /// The student's other source files that this one needs.
    pub(super) parts: Vec<&'a Source>,
    pub(super) submission: &'a Submission,
    pub(super) options: &'a Options,
    pub(super) progress: &'a dyn Fn(Progress),
}

/// A source file, ready to run.
pub(super) struct Built {
    pub(super) program: PathBuf,
    pub(super) arguments: Vec<OsString>,
    /// What the tool printed.
    pub(super) said: String,
    /// Our name for each of the student's files, and theirs.
    names: Vec<(String, String)>,
}

impl Built {
    /// `output` with our names for the student's files, and the path of the `root`, taken out.
    pub(super) fn in_users_terms(&self, output: &[u8], root: &Path) -> String {
        let text = text::decode(output).replace(&format!("{}{MAIN_SEPARATOR}", root.display()), "");
        self.names.iter().fold(text, |text, (ours, theirs)| text.replace(ours, theirs))
    }
}

impl Workshop<'_> {
    /// Builds `source` for `goal`. The inner error is why it cannot be run.
    pub(super) fn build(&self, source: &Source, goal: Goal) -> Result<Result<Built, Fault>, Error> {
        let (mut source, mut first_fault) = (source.clone(), None);
        // Files from a collection often import their author's helpers, and never use them.
        for _ in 0..=MOST_LEFT_OUT {
            let (fault, import) = match self.attempt(&source, goal)? {
                Ok(built) => return Ok(Ok(built)),
                Err(refusal) => refusal,
            };
            first_fault.get_or_insert(fault);
            let Some(line) = import else { break };
            source.blank(source.lines(line, line));
        }
        let fault = first_fault.expect("there was an attempt");
        if fault.stage != Stage::Build || !matches!(goal, Goal::Call(_)) {
            return Ok(Err(fault));
        }
        // The fault is the student's only if their code fails without our driver too.
        Ok(Err(match self.attempt(&source, Goal::Alone)? {
            Err((own, _)) => own,
            Ok(_) => Fault { error_output: fault.error_output, ..uncallable() },
        }))
    }

    /// The command that runs `program`, which can read the copy and write only to `desk`.
    pub(super) fn command(&self, program: &Path, desk: &Path, is_compiler: bool) -> Command {
        let Toolchain { tool, readable, variables } = &self.toolchain;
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

    /// Tries each of the language's recipes. If all fail, the first says why.
    fn attempt(&self, source: &Source, goal: Goal) -> Result<Result<Built, Refusal>, Error> {
        let folder = &inside(self.root, source.folder());
        let job = Job { source, parts: &self.parts, goal, root: self.root, folder };
        let mut first_refusal = None;
        for Recipe { files, build, program, arguments } in (source.language.recipes)(&job) {
            for (name, text) in &files {
                write(&folder.join(name), text.as_bytes())?;
            }
            let theirs = [source].into_iter().chain(self.parts.iter().copied());
            let copies = theirs.zip(&files).filter(|(_, file)| file.0.starts_with("dicesum_own"));
            let names = copies.map(|(it, file)| (file.0.clone(), it.file_name().into())).collect();
            let program = match program {
                Some(name) => self.toolchain.tool.with_file_name(name),
                None => self.toolchain.tool.clone(),
            };
            let mut built = Built { program, arguments, said: String::new(), names };
            if build.is_empty() {
                return Ok(Ok(built));
            }
            let run = self.compile(&build, &job)?;
            if matches!(run.end, End::Finished) {
                built.said = text::decode(&run.output);
                return Ok(Ok(built));
            }
            let said = built.in_users_terms(&run.error_output, self.root);
            first_refusal.get_or_insert_with(|| refusal(&job, &said));
        }
        first_refusal.map(Err).ok_or(Error::NoEntry)
    }

    fn compile(&self, arguments: &[OsString], job: &Job) -> Result<Run, Error> {
        let desk = scratch()?;
        let command = || {
            // An interpreter could be led to run their code, so it gets no more than a program.
            let is_compiler = !job.source.language.is_script;
            let mut command = self.command(&self.toolchain.tool, desk.path(), is_compiler);
            command.args(arguments).current_dir(job.folder);
            command
        };
        let options = self.options.for_tools();
        Launcher::new(&options).run(&command, Some(desk.path()), "", MOST_COMPILER_BYTES)
    }
}
