//! Runs a source file that has been built.

use std::fs::File;
use std::io::Read;

use dicesum::registry::Dice;

use super::build::{Built, Workshop};
use super::process::{Capture, Launcher, most_bytes};
use super::sandbox::scratch;
use crate::error::Error;
use crate::runner::{Progress, Run, Runner, Subject};
use crate::source::{Entry, Source};
use crate::trial::{Feed, take_answer};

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
        let (mut run, wrote) = self.launch(dice, progress.mode())?;
        if take_answer(&mut run, &wrote, self.source, self.entry, progress) {
            self.launcher.capture = Capture::Nowhere;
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
        let mut given = self.feed.lines(&n, &faces);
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
}
