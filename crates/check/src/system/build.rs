//! Builds a source file in its private copy, and says whose fault it is if it cannot.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;

use super::process::Launcher;
use super::sandbox::{Rules, Sandbox, scratch};
use super::submission::{Submission, inside, write};
use super::toolchain::Toolchain;
use crate::error::Error;
use crate::mishap::{ERROR_LINES, PYTHON_2};
use crate::options::Options;
use crate::read::text;
use crate::report::{Fault, Stage};
use crate::runner::{End, Progress, Run};
use crate::source::{Goal, Job, Recipe, Source, has, regex};

const MOST_COMPILER_BYTES: u64 = 50_000_000;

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

/// Why a build failed, and the line of a missing import, if that is why.
type Refusal = (Fault, Option<usize>);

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

pub(super) fn uncallable() -> Fault {
    Fault::new(Stage::Driver, 1, "The checker could not call it, or take what it returns.".into())
}

/// Why a tool that `said` this refused `job`.
fn refusal(job: &Job, said: &str) -> Refusal {
    let lines: Vec<&str> = said.lines().filter(|line| !line.trim().is_empty()).collect();
    let place = regex(r"([^/\\]+?):(\d+)(?::\d+)?(?:: (\S.*))?$");
    let own_error = lines.iter().enumerate().find_map(|(index, line)| {
        let found = place.captures(line).filter(|_| !line.contains(": note:"))?;
        let mut theirs = [job.source].into_iter().chain(job.parts.iter().copied());
        let source = theirs.find(|source| source.file_name() == &found[1])?;
        // Node gives the place first, and the reason some lines later.
        let later = || lines[index..].iter().copied().find(|line| line.contains("Error: "));
        let reason = found.get(3).map(|reason| reason.as_str()).or_else(later)?;
        let reason = reason.trim_start_matches("fatal ").trim_start_matches("error: ");
        Some((index, source, found[2].parse::<usize>().ok()?, reason))
    });

    let shown = lines[own_error.map_or(0, |(index, ..)| index)..].iter().take(ERROR_LINES);
    let error_output = shown.map(|line| text::excerpt(line)).collect();
    let Some((_, source, number, reason)) = own_error else {
        // The compiler has failed, or the linker, or the driver cannot take what is returned.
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
