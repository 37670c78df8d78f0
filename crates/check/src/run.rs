//! Runs a program once, and leaves none of it running.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use dicesum::registry::Dice;
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::Error;

/// How much of the end of the error output is kept.
const ERROR_BYTES: u64 = 8192;

/// A program and its limits.
pub(crate) struct Program<'a> {
    pub(crate) command: &'a [OsString],
    pub(crate) time_limit: Duration,
    pub(crate) interrupted: &'a AtomicBool,
}

/// What came of one run.
#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) end: End,
    pub(crate) seconds: f64,
    /// Its standard output, if it [finished](End::Finished).
    pub(crate) output: Vec<u8>,
    pub(crate) error_output: Vec<u8>,
    /// Whether it left processes running.
    pub(crate) left_children: bool,
}

#[derive(Debug)]
pub(crate) enum End {
    Finished,
    Crashed(ExitStatus),
    OutOfTime,
    /// It wrote more than this many bytes.
    Flooded(u64),
    NeverStarted(io::Error),
}

impl Run {
    pub(crate) fn new(end: End, seconds: f64) -> Self {
        Self { end, seconds, output: Vec::new(), error_output: Vec::new(), left_children: false }
    }
}

/// Whether some word of `command` has `placeholder` in it.
pub(crate) fn mentions(command: &[OsString], placeholder: &str) -> bool {
    command.iter().any(|word| word.to_str().is_some_and(|word| word.contains(placeholder)))
}

impl Program<'_> {
    /// Runs it on `dice`.
    ///
    /// Its three streams are nameless temporary files. Unlike a pipe, a file never makes the
    /// program wait for us, which would spoil its time, and a child that keeps one open never
    /// makes us wait.
    pub(crate) fn run(&self, dice: Dice) -> Result<Run, Error> {
        let [input, output, errors] = [(); 3].map(|()| tempfile::tempfile());
        let (mut input, output, errors) = (input?, output?, errors?);
        if !mentions(self.command, "{n}") {
            writeln!(input, "{}", dice.count())?;
            input.rewind()?;
        }
        let mut words = self.command.iter().map(|word| fill_in(word, dice));
        let mut command = Command::new(words.next().ok_or(Error::NoCommand)?);
        command.args(words).stdin(input).stdout(output.try_clone()?).stderr(errors.try_clone()?);

        let start = Instant::now();
        let mut family = match Family::start(command) {
            Ok(family) => family,
            Err(error) => return Ok(Run::new(End::NeverStarted(error), 0.0)),
        };
        let most_bytes = most_bytes(dice);
        let end = loop {
            let status = family.0.inner_mut().try_wait()?;
            if self.interrupted.load(Ordering::Relaxed) {
                return Err(Error::Interrupted);
            } else if output.metadata()?.len().max(errors.metadata()?.len()) > most_bytes {
                break End::Flooded(most_bytes);
            } else if let Some(status) = status {
                break if status.success() { End::Finished } else { End::Crashed(status) };
            } else if start.elapsed() > self.time_limit {
                break End::OutOfTime;
            }
            // Looking this often finds the time to within 1%.
            let pause = start.elapsed() / 100;
            thread::sleep(pause.clamp(Duration::from_micros(20), Duration::from_millis(5)));
        };
        let mut run = Run::new(end, start.elapsed().as_secs_f64());

        // Ending a process group fails if it is empty. A Windows job does not tell.
        let had_members = family.0.start_kill().is_ok() && cfg!(unix);
        drop(family);
        if matches!(run.end, End::Finished) {
            run.left_children = had_members;
            run.output = last_bytes(output, most_bytes)?;
        }
        run.error_output = last_bytes(errors, ERROR_BYTES)?;
        Ok(run)
    }
}

/// A process and all that it starts. They are ended when this is dropped.
struct Family(Box<dyn ChildWrapper>);

impl Family {
    fn start(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Self)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // These fail only when there is nothing left to end. The second is for a program that has
        // left its own group.
        let _ = self.0.start_kill();
        let _ = self.0.inner_mut().start_kill();
        let _ = self.0.wait();
    }
}

fn fill_in(word: &OsString, dice: Dice) -> OsString {
    let Some(text) = word.to_str() else { return word.clone() };
    text.replace("{n}", &dice.count().to_string())
        .replace("{faces}", &dice.faces().to_string())
        .into()
}

/// More than any answer for `dice` needs: a long line and several exact counts for each total.
fn most_bytes(dice: Dice) -> u64 {
    let (count, faces) = (dice.count() as f64, dice.faces() as f64);
    let line = 400.0 + 8.0 * count * faces.log10();
    (4e6 + count * faces * line).min(256e6) as u64
}

fn last_bytes(mut file: File, most: u64) -> io::Result<Vec<u8>> {
    // An even offset keeps UTF-16 in step.
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(most).next_multiple_of(2)))?;
    let mut bytes = Vec::new();
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
