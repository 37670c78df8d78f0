//! Watches how much memory a program takes.
//!
//! The system's own limits count address space, which Java, Node and Go reserve by the gigabyte
//! and never use. So we look at what is resident, ten times a second.

use std::iter::successors;
use std::time::{Duration, Instant};

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

const INTERVAL: Duration = Duration::from_millis(100);

/// How many ancestors to follow. The limit ends the walk if reused process ids form a cycle.
const MOST_GENERATIONS: usize = 64;

pub(super) struct Watch {
    program: Pid,
    most_bytes: u64,
    system: System,
    last_look: Instant,
}

impl Watch {
    pub(super) fn new(program: u32, most_bytes: u64) -> Self {
        let program = Pid::from_u32(program);
        Self { program, most_bytes, system: System::new(), last_look: Instant::now() }
    }

    /// Whether the program and its descendants have been seen to pass the limit together.
    pub(super) fn is_exceeded(&mut self) -> bool {
        if self.last_look.elapsed() < INTERVAL {
            return false;
        }
        let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
        self.system.refresh_processes_specifics(ProcessesToUpdate::All, true, memory);
        self.last_look = Instant::now();

        let processes = self.system.processes();
        let descends = |id: Pid| {
            let ancestors = successors(Some(id), |id| processes.get(id)?.parent());
            ancestors.take(MOST_GENERATIONS).any(|id| id == self.program)
        };
        let family = processes.values().filter(|process| descends(process.pid()));
        family.map(|process| process.memory()).sum::<u64>() > self.most_bytes
    }
}
