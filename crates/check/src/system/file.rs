//! Runs a source file that has been built.

use std::fs::File;
use std::io::Read;

use dicesum::registry::Dice;

use super::build::{Built, Workshop, uncallable};
use super::process::{Capture, Launcher, most_bytes};
use super::sandbox::{OUR_FAILURE, scratch};
use crate::error::Error;
use crate::report::{Fault, Stage};
use crate::runner::{End, Progress, Run, Runner, Subject, Time};
use crate::source::{Entry, Source};

/// What a whole program is given, in its arguments and on its standard input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Feed {
    Dice,
    /// For a program that waits for Enter before it ends.
    DiceThenEnter,
    DiceThenFaces,
    FacesThenDice,
}

pub(super) struct FileRunner<'a> {
    pub(super) workshop: &'a Workshop<'a>,
    pub(super) source: &'a Source,
    /// The function to call, or `None` for the whole program.
    pub(super) entry: Option<&'a Entry>,
    pub(super) feed: Feed,
    pub(super) built: &'a Built,
    pub(super) launcher: Launcher<'a>,
}

impl Runner for FileRunner<'_> {
    fn subject(&self) -> Subject {
        self.source.subject(self.entry)
    }

    fn run(&mut self, dice: Dice, progress: Progress) -> Result<Run, Error> {
        (self.workshop.progress)(progress);
        let mode = if matches!(progress, Progress::Timing(_)) { "time" } else { "answer" };
        let (mut run, wrote) = self.launch(dice, mode)?;
        if matches!(run.end, End::Exited(status) if status == i32::from(OUR_FAILURE)) {
            run.end = uncallable().into();
        } else if let Some(entry) = self.entry {
            self.take_answer(&mut run, &wrote, entry, mode == "answer");
        }
        Ok(run)
    }

    fn now(&self) -> f64 {
        self.launcher.age()
    }

    fn least_step(&self) -> f64 {
        self.sources().map(Source::least_step).fold(f64::INFINITY, f64::min)
    }

    fn holds_big_numbers(&mut self, dice: Dice) -> Result<bool, Error> {
        if self.source.language.can_inspect {
            return Ok(self.launch(dice, "inspect")?.1 == b"big");
        }
        Ok(self.sources().any(Source::names_big_numbers))
    }
}

impl FileRunner<'_> {
    fn sources(&self) -> impl Iterator<Item = &Source> {
        [self.source].into_iter().chain(self.workshop.parts.iter().copied())
    }

    /// Runs it once, in a new scratch folder. Also gives what the driver wrote.
    fn launch(&mut self, dice: Dice, mode: &str) -> Result<(Run, Vec<u8>), Error> {
        let (workshop, built, desk) = (self.workshop, self.built, scratch()?);
        workshop.submission.copy_data(self.source.folder(), desk.path())?;
        // We read it through this handle, so nothing that is put in its place can fool us.
        let answer_path = desk.path().join("dicesum-answer");
        let answer = File::create_new(&answer_path)?;

        let (n, faces) = (dice.count().to_string(), dice.faces().to_string());
        let mut given: Vec<&str> = match self.feed {
            Feed::Dice => vec![&n],
            Feed::DiceThenEnter => vec![&n, "", "", ""],
            Feed::DiceThenFaces => vec![&n, &faces],
            Feed::FacesThenDice => vec![&faces, &n],
        };
        let typed = given.join("\n") + "\n";
        given.retain(|word| !word.is_empty());
        given.extend((given.len() == 1 && dice.faces() != 6).then_some(&*faces));
        let reads_arguments = self.sources().any(Source::reads_arguments);
        let command = || {
            let mut command = workshop.command(&built.program, desk.path(), false);
            command.args(&built.arguments);
            if self.entry.is_some() {
                command.args([&n, &faces]).arg(&answer_path).arg(mode);
            } else if reads_arguments {
                command.args(&given);
            }
            command.envs((mode == "inspect").then_some(("DICESUM_INSPECT", &answer_path)));
            command
        };
        let mut run = self.launcher.run(&command, Some(desk.path()), &typed, most_bytes(dice))?;
        run.error_output = built.in_users_terms(&run.error_output, workshop.root).into_bytes();
        let mut wrote = Vec::new();
        answer.take(most_bytes(dice)).read_to_end(&mut wrote)?;
        Ok((run, wrote))
    }

    /// Puts what the driver `wrote` of a call of `entry` into `run`.
    fn take_answer(&mut self, run: &mut Run, wrote: &[u8], entry: &Entry, wants_answer: bool) {
        let mut lines = wrote.splitn(2, |&byte| byte == b'\n');
        let heading = String::from_utf8_lossy(lines.next().unwrap_or_default());
        let returned = lines.next().unwrap_or_default();
        let mut times = heading.split_whitespace().map(|time| time.replace(',', ".").parse().ok());
        // Windows counts the processor's time in steps of 16 ms.
        let (wall, processor) = (times.next().flatten(), times.next().flatten());
        run.call = wall.map(|wall| Time { wall, processor: processor.filter(|_| cfg!(unix)) });

        let name = entry.name();
        let failed = |stage, message| Fault::new(stage, 1, message).into();
        if !returned.trim_ascii().is_empty() {
            run.output = returned.to_vec();
            self.launcher.capture = Capture::Nowhere;
        } else if !matches!(run.end, End::Finished) {
            // It never returned, so what it printed may be debug output.
            run.output.clear();
        } else if run.call.is_none() {
            run.end =
                failed(Stage::Entry, format!("{name} ended the program, and never returned."));
        } else if wants_answer && run.output.trim_ascii().is_empty() {
            // A function that returns nothing may have left its answer for other code to show.
            run.end = if heading.ends_with("nothing") && !self.source.shows_apart_from(entry) {
                failed(Stage::Run, format!("{name} returns nothing, and prints nothing."))
            } else {
                let message = format!(
                    "{name} gives no list of the totals. It may answer another question, such as \
                     the chance of one total."
                );
                failed(Stage::Entry, message)
            };
        }
    }
}
