//! Checks a source file as it is.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use dicesum::registry::Dice;

use super::build::{Built, build};
use super::command::never_started;
use super::contents::read;
use super::process::{Capture, Launcher, most_bytes};
use crate::error::Error;
use crate::options::Options;
use crate::report::{Fault, Report};
use crate::runner::{End, Progress, Run, Runner, Subject, Time};
use crate::search::examine;
use crate::source::Job;

/// Checks the source file at `path`, and calls `progress` before each run.
///
/// It is built with the toolchain on the PATH, in a temporary folder. The function called `entry`
/// is checked. Without that, it is one with a name that online judges use; or else the whole
/// program, if that reads *n*; or else the only function that takes *n*.
///
/// # Errors
///
/// See [`Error`]. A file that does not compile gets a [`Report`].
pub fn check_file(
    path: &Path,
    entry: Option<&str>,
    options: &Options,
    mut progress: impl FnMut(Progress),
) -> Result<Report, Error> {
    options.validate()?;
    let source = read(path)?;
    let entry = source.entry(entry)?;
    let folder = tempfile::Builder::new().prefix("dicesum-").tempdir()?;
    let path = std::path::absolute(path)?;
    let job = Job {
        source: &source,
        entry: entry.as_ref(),
        home: path.parent().unwrap_or(&path),
        folder: &std::path::absolute(folder.path())?,
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let mut runner = FileRunner {
        built: build(&job, &name, options)?,
        job: &job,
        name: &name,
        launcher: Launcher { options, capture: Capture::File },
        progress: &mut progress,
        start: Instant::now(),
    };
    examine(&mut runner, options)
}

struct FileRunner<'a> {
    built: Result<Built, Fault>,
    job: &'a Job<'a>,
    name: &'a str,
    launcher: Launcher<'a>,
    progress: &'a mut dyn FnMut(Progress),
    start: Instant,
}

impl Runner for FileRunner<'_> {
    fn subject(&self) -> Subject {
        self.job.source.subject(self.job.entry)
    }

    fn run(&mut self, dice: Dice, progress: Progress) -> Result<Run, Error> {
        (self.progress)(progress);
        let unstarted = |fault| Run::new(End::Failed(Box::new(fault)), Time::wall(0.0));
        let built = match &self.built {
            Ok(built) => built,
            Err(fault) => return Ok(unstarted(Fault { is_from_build: true, ..fault.clone() })),
        };
        // Whatever a run writes to its folder is gone before the next.
        let desk = tempfile::tempdir_in(self.job.folder)?;
        let answer_path = desk.path().join("dicesum-answer");
        let (n, faces) = (dice.count().to_string(), dice.faces().to_string());
        let mode = if matches!(progress, Progress::Timing(_)) { "time" } else { "answer" };
        let command = || {
            let mut command = Command::new(&built.program);
            command.args(&built.arguments).current_dir(&desk);
            if self.job.entry.is_some() {
                command.args([&n, &faces]).arg(&answer_path).arg(mode);
            } else if self.job.source.reads_arguments() {
                command.arg(&n).args((dice.faces() != 6).then_some(&faces));
            }
            command
        };
        let mut run = match self.launcher.run(&command, &format!("{n}\n"), most_bytes(dice))? {
            Ok(run) => run,
            Err(error) => {
                return Ok(unstarted(never_started(&error, &built.program.to_string_lossy())));
            }
        };
        run.error_output = built.in_users_terms(&run.error_output, self.job, self.name);
        if self.job.entry.is_some() {
            self.take_answer(&mut run, &fs::read(&answer_path).unwrap_or_default());
        }
        Ok(run)
    }

    fn now(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }
}

impl FileRunner<'_> {
    /// Puts what the driver `wrote` into `run`.
    fn take_answer(&mut self, run: &mut Run, wrote: &[u8]) {
        let mut parts = wrote.splitn(2, |&byte| byte == b'\n');
        let (times, returned) =
            (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        let times = String::from_utf8_lossy(times);
        let mut times = times.split_whitespace().map(|time| time.replace(',', ".").parse().ok());
        // Windows counts the processor's time in steps of 16 ms.
        let (wall, processor) = (times.next().flatten(), times.next().flatten());
        run.call = wall.map(|wall| Time { wall, processor: processor.filter(|_| cfg!(unix)) });

        if !returned.trim_ascii().is_empty() {
            run.output = returned.to_vec();
            self.launcher.capture = Capture::Nowhere;
        } else if !matches!(run.end, End::Finished) {
            // It never returned, so what it printed may be debug output.
            run.output.clear();
        } else if run.call.is_none() {
            let message = "The function ended the program, and never returned.";
            run.end = End::Failed(Box::new(Fault::doubtful(1, message.into())));
        }
    }
}
