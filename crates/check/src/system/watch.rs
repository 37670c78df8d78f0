//! Watches how much a program takes of memory, disk and processes.
//!
//! The system's own limits count address space, which Java, Node and Go reserve by the gigabyte
//! and never use, and count each file alone. So we look at what is in use, ten times a second.

use std::fs;
use std::iter::successors;
use std::path::Path;
use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};
use walkdir::WalkDir;

use crate::report::{Fault, Stage};
use crate::runner::End;

const INTERVAL: Duration = Duration::from_millis(100);

/// The limits of a run that has a scratch folder.
pub(super) const MOST_DISK_BYTES: u64 = 500_000_000;
const MOST_FILES: usize = 10_000;
const MOST_THREADS: u64 = 512;

/// How many ancestors to follow. The limit ends the walk if reused process ids form a cycle.
const MOST_GENERATIONS: usize = 64;

pub(super) struct Watch<'a> {
    program: Pid,
    most_memory: Option<u64>,
    desk: Option<&'a Path>,
    system: System,
    last_look: Instant,
}

impl<'a> Watch<'a> {
    pub(super) fn new(program: u32, most_memory: Option<u64>, desk: Option<&'a Path>) -> Self {
        let program = Pid::from_u32(program);
        Self { program, most_memory, desk, system: System::new(), last_look: Instant::now() }
    }

    /// How the run must end, if the program and its descendants have passed a limit together.
    pub(super) fn look(&mut self) -> Option<End> {
        if self.last_look.elapsed() < INTERVAL || (self.most_memory, self.desk) == (None, None) {
            return None;
        }
        let usage = ProcessRefreshKind::nothing().without_tasks().with_memory().with_disk_usage();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, usage);
        self.last_look = Instant::now();

        let processes = self.system.processes();
        let descends = |process: &&Process| {
            let ancestors = successors(Some(process.pid()), |id| processes.get(id)?.parent());
            ancestors.take(MOST_GENERATIONS).any(|id| id == self.program)
        };
        let family = Vec::from_iter(processes.values().filter(descends));
        let sum = |amount: fn(&Process) -> u64| family.iter().copied().map(amount).sum::<u64>();
        if self.most_memory.is_some_and(|most| sum(Process::memory) > most) {
            Some(End::OutOfMemory)
        } else if self.desk.is_some() && sum(threads) > MOST_THREADS {
            Some(past_limit(format!("It started over {MOST_THREADS} threads or processes")))
        } else {
            // What it has written includes files that it has deleted but still holds open.
            self.look_at_disk(sum(|process| process.disk_usage().total_written_bytes))
        }
    }

    /// How the run must end, if its scratch folder is too full or it has `written` too much.
    pub(super) fn look_at_disk(&self, written: u64) -> Option<End> {
        // A folder that cannot be read may hide anything. One that has just gone hides nothing.
        let size =
            |entry: walkdir::Result<walkdir::DirEntry>| match entry.and_then(|it| it.metadata()) {
                Ok(file) => file.len().min(MOST_DISK_BYTES),
                Err(error) if error.path().is_some_and(Path::exists) => MOST_DISK_BYTES,
                Err(_) => 0,
            };
        let sizes = WalkDir::new(self.desk?).into_iter().map(size);
        let sizes = Vec::from_iter(sizes.take(MOST_FILES + 1));
        let megabytes = MOST_DISK_BYTES / 1_000_000;
        (sizes.len() > MOST_FILES || written.max(sizes.iter().sum()) >= MOST_DISK_BYTES)
            .then(|| past_limit(format!("It wrote over {megabytes} MB or {MOST_FILES} files")))
    }
}

/// Only Linux lists a process's threads. Elsewhere each counts as one.
fn threads(process: &Process) -> u64 {
    fs::read_dir(format!("/proc/{}/task", process.pid())).map_or(1, |tasks| tasks.count() as u64)
}

fn past_limit(what: String) -> End {
    Fault::new(Stage::Machine, 1, format!("{what}, and was stopped.")).into()
}
