//! Standard output in large writes, and a progress bar on standard error that keeps out of its way.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use dicesum::Solver;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::failure::{Failure, tell};

/// Large enough to make the system calls cheap, and small enough to stay in a core's own cache.
const BUFFER_BYTES: usize = 1 << 17;

/// Work that ends sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);
const REDRAW: Duration = Duration::from_millis(100);

pub(super) struct Output<'a> {
    /// What has not been written yet. Append to it, and call [`Self::end_line`].
    pub(super) buffer: Vec<u8>,
    gauge: &'a Mutex<Gauge>,
    is_terminal: bool,
}

struct Gauge {
    bar: Option<ProgressBar>,
    /// When the user last saw something happen.
    quiet_since: Instant,
}

/// Runs `work` with somewhere to write, and shows `solver`'s progress if that takes long.
pub(super) fn with_progress(
    solver: &Solver,
    work: impl FnOnce(&mut Output) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let started = Instant::now();
    let gauge = &Mutex::new(Gauge { bar: None, quiet_since: started });
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        if io::stderr().is_terminal() {
            scope.spawn(move || {
                while finished.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                    let mut gauge = gauge.lock().unwrap_or_else(PoisonError::into_inner);
                    gauge.draw(solver.progress(), started.elapsed());
                }
            });
        }
        let mut output =
            Output { buffer: Vec::new(), gauge, is_terminal: io::stdout().is_terminal() };
        work(&mut output)?;
        output.flush()
    })
}

impl Output<'_> {
    pub(super) fn push(&mut self, text: &str) {
        self.buffer.extend_from_slice(text.as_bytes());
    }

    pub(super) fn end_line(&mut self) -> Result<(), Failure> {
        self.buffer.push(b'\n');
        if self.buffer.len() < BUFFER_BYTES { Ok(()) } else { self.flush() }
    }

    pub(super) fn line(&mut self, text: &str) -> Result<(), Failure> {
        self.push(text);
        self.end_line()
    }

    pub(super) fn warn(&self, warning: &str) {
        let mut gauge = self.gauge.lock().unwrap_or_else(PoisonError::into_inner);
        gauge.hide();
        tell(format_args!("warning: {warning}"));
    }

    fn flush(&mut self) -> Result<(), Failure> {
        // Holding the lock keeps the bar from being drawn during the write.
        let mut gauge = self.gauge.lock().unwrap_or_else(PoisonError::into_inner);
        if self.is_terminal {
            gauge.hide();
        }
        let (started, mut stdout) = (Instant::now(), io::stdout().lock());
        stdout.write_all(&self.buffer).and_then(|()| stdout.flush()).map_err(Failure::output)?;
        self.buffer.clear();
        // A slow write probably means a pager such as `less`, which the bar must not draw over.
        if started.elapsed() > PATIENCE {
            gauge.hide();
        }
        Ok(())
    }
}

impl Gauge {
    fn draw(&mut self, share: Option<f64>, elapsed: Duration) {
        if self.quiet_since.elapsed() < PATIENCE {
            return;
        }
        let template = match share {
            Some(_) => "{spinner} working, {elapsed} {wide_bar} {percent:>3}%",
            None => "{spinner} working, {elapsed}",
        };
        let new =
            || ProgressBar::new(1000).with_elapsed(elapsed).with_finish(ProgressFinish::AndClear);
        let bar = self.bar.get_or_insert_with(new);
        bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
        bar.set_position((1000.0 * share.unwrap_or(0.0)) as u64);
        bar.tick();
    }

    /// Dropping the bar clears it from the screen.
    fn hide(&mut self) {
        *self = Self { bar: None, quiet_since: Instant::now() };
    }
}
