//! What the user sees while waiting: a bar on a terminal, and otherwise a line now and then.

use std::io::{IsTerminal, stderr};
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};

/// Off a terminal, at most this many rounds get a line.
const MOST_LINES: usize = 10;

/// The bar is drawn only between calls. A thread that kept it ticking would disturb them.
pub(crate) struct Progress {
    started: Instant,
    /// Its position and length are in seconds.
    bar: ProgressBar,
    prints_lines: bool,
}

impl Progress {
    /// Starts the run's clock.
    pub(crate) fn start(quiet: bool) -> Self {
        let is_terminal = stderr().is_terminal();
        let bar =
            if is_terminal && !quiet { ProgressBar::no_length() } else { ProgressBar::hidden() };
        let style = ProgressStyle::with_template("{bar:20} {left} left  {prefix}  {wide_msg}");
        let left = |state: &indicatif::ProgressState, out: &mut dyn std::fmt::Write| {
            let _ = out.write_str(&minutes(state.len().unwrap_or(0).saturating_sub(state.pos())));
        };
        bar.set_style(style.expect("the template is valid").with_key("left", left));
        Self { started: Instant::now(), bar, prints_lines: !is_terminal && !quiet }
    }

    /// The seconds since the run started.
    pub(crate) fn elapsed(&self) -> f64 {
        self.started.elapsed().as_secs_f64()
    }

    /// Sets the bar to show that the run will end in `seconds`.
    pub(crate) fn expect(&self, seconds: f64) {
        self.bar.set_length((self.elapsed() + seconds).round() as u64);
    }

    pub(crate) fn stage(&self, name: &str) {
        self.bar.set_prefix(name.to_owned());
        self.working_on("");
        if self.prints_lines {
            let left = self.bar.length().unwrap_or(0).saturating_sub(self.bar.position());
            eprintln!("{name} (about {} left)", minutes(left));
        }
    }

    pub(crate) fn round(&self, index: usize, rounds: usize) {
        if !self.prints_lines || index.is_multiple_of(rounds.div_ceil(MOST_LINES)) {
            self.stage(&format!("Timing, round {} of {rounds}", index + 1));
        }
    }

    pub(crate) fn working_on(&self, name: &str) {
        self.bar.set_position(self.elapsed() as u64);
        self.bar.set_message(name.to_owned());
    }

    /// Prints a line that stays.
    pub(crate) fn tell(&self, line: &str) {
        self.bar.suspend(|| eprintln!("{line}"));
    }

    /// Takes the bar away, so that something else can print. Dropping it does the same.
    pub(crate) fn clear(&self) {
        self.bar.finish_and_clear();
    }
}

fn minutes(seconds: u64) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
