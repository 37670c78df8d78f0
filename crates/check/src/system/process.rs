//! Runs a program once, and leaves none of it running.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::Ordering;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use dicesum::registry::Dice;

use super::family::Family;
use super::unstarted::never_started;
use super::watch::Watch;
use crate::error::Error;
use crate::mishap;
use crate::options::Options;
use crate::runner::{End, Run, Time};

/// How much of the end of the error output is kept. A Java stack trace can be most of this.
const ERROR_BYTES: u64 = 100_000;

/// Written at the start of the output file. If it is gone, the program reopened `/dev/stdout`.
const SENTINEL: &[u8] = b"\0\x01";

/// Where a program's standard output goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Capture {
    /// A file never makes the program wait for us, which would spoil its time, and loses nothing
    /// when Node exits with a write under way.
    File,
    /// For a program that opens `/dev/stdout`, which would empty a file.
    Pipe,
    /// For output that is known not to be the answer.
    Nowhere,
}

/// Runs the programs of one check.
pub(super) struct Launcher<'a> {
    options: &'a Options,
    pub(super) capture: Capture,
    made: Instant,
}

impl<'a> Launcher<'a> {
    pub(super) fn new(options: &'a Options) -> Self {
        Self { options, capture: Capture::File, made: Instant::now() }
    }

    /// The seconds since it was made.
    pub(super) fn age(&self) -> f64 {
        self.made.elapsed().as_secs_f64()
    }

    /// Runs what `command` makes, on `input`, and watches its scratch folder, `desk`, if it has
    /// one.
    pub(super) fn run(
        &mut self,
        command: &dyn Fn() -> Command,
        desk: Option<&Path>,
        input: &str,
        most_bytes: u64,
    ) -> Result<Run, Error> {
        // A confined program can reopen `/dev/stdin` only if the file behind it is in its folder.
        let folder = desk.map_or_else(std::env::temp_dir, Path::to_owned);
        let mut typed = stream(&folder)?;
        typed.write_all(input.as_bytes())?;
        typed.rewind()?;
        let (mut output, mut errors) = (stream(&folder)?, stream(&folder)?);
        let (sink, drained) = self.sink(&output)?;
        let mut made = command();
        made.stdin(typed).stdout(sink).stderr(errors.try_clone()?);
        // Otherwise Python on Windows fails on characters outside a legacy code page.
        made.env("PYTHONIOENCODING", "utf-8");

        let mut family = Family::new()?;
        let (program, start) = (made.get_program().to_string_lossy().into_owned(), Instant::now());
        let id = match family.start(made) {
            Ok(id) => id,
            Err(error) => {
                return Ok(Run::new(never_started(&error, &program).into(), Time::wall(0.0)));
            }
        };
        let mut watch = Watch::new(id, self.options.memory_limit, desk);
        let stopped = loop {
            let has_ended = family.has_ended()?;
            let written = output.metadata()?.len().max(errors.metadata()?.len());
            if self.options.interrupted.load(Ordering::Relaxed) {
                return Err(Error::Interrupted);
            } else if written > most_bytes {
                break Some(mishap::flooded(most_bytes).into());
            } else if has_ended {
                break None;
            } else if start.elapsed() > self.options.time_limit {
                break Some(End::OutOfTime);
            } else if let Some(end) = watch.look() {
                break Some(end);
            }
            // Polling at this rate measures the time to within 1%.
            let pause = start.elapsed() / 100;
            thread::sleep(pause.clamp(Duration::from_micros(20), Duration::from_millis(5)));
        };
        let wall = start.elapsed().as_secs_f64();
        let ending = family.end()?;
        if let Some(drained) = drained {
            // Only a process that has left the group can still hold the pipe open.
            let _ = drained.recv_timeout(self.options.time_limit);
        }

        let stopped = stopped.or_else(|| watch.look_at_disk(0));
        let has_ended_itself = stopped.is_none();
        let end = stopped.unwrap_or_else(|| end_of(ending.status));
        let mut run = Run::new(end, Time { wall, processor: ending.processor });
        run.error_output = last_bytes(&mut errors, ERROR_BYTES)?;
        run.output = last_bytes(&mut output, most_bytes)?;
        run.left_children = has_ended_itself && ending.left_children;
        if run.output.starts_with(SENTINEL) {
            run.output.drain(..SENTINEL.len());
        } else if has_ended_itself && self.capture == Capture::File {
            self.capture = Capture::Pipe;
            return self.run(command, desk, input, most_bytes);
        }
        Ok(run)
    }

    /// A standard output that writes to `file`. For a pipe, also a channel that signals its end.
    fn sink(&self, mut file: &File) -> io::Result<(Stdio, Option<mpsc::Receiver<()>>)> {
        match self.capture {
            Capture::Nowhere => Ok((Stdio::null(), None)),
            Capture::File => {
                file.write_all(SENTINEL)?;
                Ok((file.try_clone()?.into(), None))
            }
            Capture::Pipe => {
                let ((mut reader, writer), mut file) = (io::pipe()?, file.try_clone()?);
                let (done, drained) = mpsc::channel();
                thread::spawn(move || {
                    let _ = io::copy(&mut reader, &mut file);
                    let _ = done.send(());
                });
                Ok((writer.into(), Some(drained)))
            }
        }
    }
}

/// A temporary file in `folder`. On Unix it appends, in case the program opens it a second time.
fn stream(folder: &Path) -> io::Result<File> {
    if cfg!(unix) {
        Ok(tempfile::Builder::new().append(true).tempfile_in(folder)?.into_file())
    } else {
        tempfile::tempfile_in(folder)
    }
}

fn end_of(status: ExitStatus) -> End {
    let description = status.to_string();
    // The last of these is Windows' access violation.
    let is_memory_fault =
        ["SIGSEGV", "SIGBUS", "0xc0000005"].iter().any(|name| description.contains(name));
    match status.code() {
        Some(0) => End::Finished,
        Some(code) if !is_memory_fault => End::Exited(code),
        _ => End::Signalled { description, is_memory_fault },
    }
}

/// More than any answer for `dice` needs: a long line and several exact counts for each total.
pub(super) fn most_bytes(dice: Dice) -> u64 {
    let (count, faces) = (dice.count() as f64, dice.faces() as f64);
    let line = 400.0 + 8.0 * count * faces.log10();
    (4e6 + count * faces * line).min(256e6) as u64
}

fn last_bytes(file: &mut File, most: u64) -> io::Result<Vec<u8>> {
    // An even offset keeps UTF-16 in step.
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(most).next_multiple_of(2)))?;
    let mut bytes = Vec::new();
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}
