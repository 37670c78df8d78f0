//! Chooses the sizes to try.
//!
//! Every small n is tried, because that is where most bugs and overflows first show. Then n climbs
//! by a factor of √2 until something stops it. A fault is narrowed by bisection. If there is none,
//! the time that is left goes to repeating runs, since the fastest of several is the least noisy.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::time::Instant;

use dicesum::registry::Dice;

use crate::judge::{Judge, Ruling};
use crate::run::{self, End, Run};
use crate::{Error, Fault, Options, Progress, Report, Stop, Verdict, mishap, timing};

/// Every n is tried up to here. With six faces even 128-bit counts have overflowed by 52.
const SMALL: usize = 64;

/// No run is made whose highest total is above this, or whose output is forecast to be longer.
const MOST_TOTALS: usize = 2_000_000;
const MOST_OUTPUT_BYTES: f64 = 50e6;

/// A program that has no more than this many rolls to count has no excuse for running out of time.
const FEW_ROLLS: f64 = 50_000.0;

/// How many more times each timed size is run, if there is time.
const REPEATS: usize = 4;

pub(crate) struct Search<'a> {
    command: &'a [OsString],
    options: &'a Options,
    run: &'a mut dyn FnMut(Dice, Progress) -> Result<Run, Error>,
    judge: Judge,
    passed: BTreeMap<usize, Pass>,
    first_output: Vec<u8>,
    left_children: bool,
    /// The seconds that the runs and the judging have taken so far.
    spent: f64,
}

/// A run in which no fault was found.
struct Pass {
    seconds: f64,
    bytes: usize,
    too_coarse: bool,
    remark: Option<String>,
}

enum Outcome {
    Passed,
    OutOfTime,
    Failed(Fault),
}

impl<'a> Search<'a> {
    pub(crate) fn new(
        command: &'a [OsString],
        options: &'a Options,
        run: &'a mut dyn FnMut(Dice, Progress) -> Result<Run, Error>,
    ) -> Self {
        Self {
            command,
            options,
            run,
            judge: Judge::new(options.tolerance),
            passed: BTreeMap::new(),
            first_output: Vec::new(),
            left_children: false,
            spent: 0.0,
        }
    }

    pub(crate) fn finish(mut self) -> Result<Report, Error> {
        let mut remarks = Vec::new();
        let (stop, mut fault) = self.climb()?;
        match fault.take() {
            Some(first_found) => fault = Some(self.narrow(first_found, &mut remarks)?),
            None => self.repeat()?,
        }

        let judged = self.passed.iter().rfind(|(_, pass)| !pass.too_coarse);
        let largest_n_checked = judged.map_or(0, |(&n, _)| n);
        if fault.is_none() && largest_n_checked == 0 {
            fault = Some(Fault {
                cause: Some("Print more decimals, or lower the tolerance.".into()),
                ..Fault::new(Verdict::Error, 1, "Its values are too coarse to judge.".into())
            });
        }
        remarks.extend(self.remarks(stop, largest_n_checked));
        let timings = self.timings();
        let overrun = match stop {
            Stop::TimeLimit(n) => Some((n, self.time_limit())),
            _ => None,
        };
        let growth = timing::growth(&timings, overrun);
        Ok(Report { fault, largest_n_checked, stop, remarks, timings, growth })
    }

    /// The seconds that a check should take, without `max_n`.
    fn budget(&self) -> f64 {
        (10.0 * self.time_limit()).max(50.0)
    }

    fn time_limit(&self) -> f64 {
        self.options.time_limit.as_secs_f64()
    }

    fn largest_passed(&self) -> usize {
        self.passed.last_key_value().map_or(0, |(&n, _)| n)
    }

    fn climb(&mut self) -> Result<(Stop, Option<Fault>), Error> {
        loop {
            let last = self.largest_passed();
            // A program that is slow to start cannot be given every small n.
            let is_dense = last < SMALL && self.spent < self.budget() / 2.0;
            let n = if is_dense { last + 1 } else { rung_above(last) };
            let n = n.min(self.options.max_n.unwrap_or(n));

            // Exact counts take space in proportion to n².
            let bytes = |pass: &Pass| pass.bytes as f64 * (n as f64 / last as f64).powi(2);
            let is_too_long = self.passed.get(&last).map_or(0.0, bytes) > MOST_OUTPUT_BYTES;
            let is_late = self.spent + self.time_limit() > self.budget();
            if n == last {
                return Ok((Stop::MaxN, None));
            } else if is_too_long || n * self.options.faces > MOST_TOTALS {
                return Ok((Stop::OutputSize, None));
            } else if is_late && self.options.max_n.is_none() {
                return Ok((Stop::TotalTime, None));
            }
            match self.try_size(n, Progress::Trying(n))? {
                Outcome::Passed => {}
                Outcome::OutOfTime => return Ok((Stop::TimeLimit(n), None)),
                Outcome::Failed(fault) => return Ok((Stop::Fault, Some(fault))),
            }
        }
    }

    /// Bisects between the largest size that passed and the size of `fault`.
    fn narrow(&mut self, mut fault: Fault, remarks: &mut Vec<String>) -> Result<Fault, Error> {
        while fault.n - self.largest_passed() > 1 {
            let n = self.largest_passed().midpoint(fault.n);
            match self.try_size(n, Progress::Narrowing(n))? {
                Outcome::Passed => {}
                Outcome::Failed(earlier) => fault = earlier,
                Outcome::OutOfTime => {
                    remarks.push(format!(
                        "It ran out of time at n = {n}, so the first fault may be at any n from {} \
                         to {}.",
                        self.largest_passed() + 1,
                        fault.n
                    ));
                    break;
                }
            }
        }
        Ok(fault)
    }

    fn repeat(&mut self) -> Result<(), Error> {
        let deadline = self.budget().min(self.spent + 4.0 * self.time_limit());
        for _ in 0..REPEATS {
            for (n, seconds) in self.timings() {
                if self.spent + seconds > deadline {
                    break;
                }
                let run = self.run(n, Progress::Timing(n))?;
                if let (End::Finished, Some(pass)) = (run.end, self.passed.get_mut(&n)) {
                    pass.seconds = seconds.min(run.seconds);
                }
            }
        }
        Ok(())
    }

    /// The rungs, and the last few sizes, which are all that an exponential has above its start-up.
    fn timings(&self) -> Vec<(usize, f64)> {
        let largest = self.largest_passed();
        let is_timed = |n: usize| {
            n == largest || rung_above(n - 1) == n || (n + 8 > largest && largest < SMALL / 2)
        };
        let timed = self.passed.iter().filter(|&(&n, _)| is_timed(n));
        timed.map(|(&n, pass)| (n, pass.seconds)).collect()
    }

    fn dice(&self, n: usize) -> Dice {
        Dice::new(n, self.options.faces).expect("the faces and the totals are within their limits")
    }

    fn run(&mut self, n: usize, progress: Progress) -> Result<Run, Error> {
        let dice = self.dice(n);
        let run = (self.run)(dice, progress)?;
        self.spent += run.seconds;
        self.left_children |= run.left_children;
        Ok(run)
    }

    fn try_size(&mut self, n: usize, progress: Progress) -> Result<Outcome, Error> {
        let run = self.run(n, progress)?;
        let mut fault = match &run.end {
            End::Finished => match self.judge(n, &run) {
                Some(fault) => fault,
                None => return Ok(Outcome::Passed),
            },
            End::OutOfTime if self.is_hang(n) => mishap::hung(n, self.time_limit()),
            End::OutOfTime => return Ok(Outcome::OutOfTime),
            End::Crashed(status) => mishap::crashed(n, *status, &run.error_output),
            End::Flooded(most_bytes) => mishap::flooded(n, *most_bytes),
            End::NeverStarted(error) => {
                mishap::never_started(n, error, &self.command[0].to_string_lossy())
            }
        };
        fault.error_output = mishap::last_lines(&run.error_output);
        fault.cause = fault.cause.or_else(|| self.misunderstanding(n, &run));
        Ok(Outcome::Failed(fault))
    }

    fn judge(&mut self, n: usize, run: &Run) -> Option<Fault> {
        let start = Instant::now();
        let ruling = self.judge.rule(&run.output, self.dice(n));
        self.spent += start.elapsed().as_secs_f64();
        let (too_coarse, remark) = match ruling {
            Ruling::Right(remark) => (false, remark),
            Ruling::Coarse => (true, None),
            Ruling::Faulty(fault) => return Some(fault),
        };
        if n == 1 {
            self.first_output.clone_from(&run.output);
        }
        let (seconds, bytes) = (run.seconds, run.output.len());
        self.passed.insert(n, Pass { seconds, bytes, too_coarse, remark });
        None
    }

    /// A cause that lies in how the program gets its question.
    fn misunderstanding(&self, n: usize, run: &Run) -> Option<String> {
        let is_unstarted = matches!(run.end, End::NeverStarted(_));
        let ignores_n =
            n == 2 && matches!(run.end, End::Finished) && run.output == self.first_output;
        if is_unstarted || (n > 1 && !ignores_n) {
            return None;
        }
        let knows_faces = self.options.faces == 6 || run::mentions(self.command, "{faces}");
        Some(if !knows_faces && !ignores_n {
            format!(
                "Does it roll dice with {} faces? Put {{faces}} in its arguments to tell it.",
                self.options.faces
            )
        } else if run::mentions(self.command, "{n}") {
            "Does it read n from its arguments? Without {n}, n goes to its standard input.".into()
        } else {
            "Does it read n from its standard input? Put {n} in its arguments to pass it there."
                .into()
        })
    }

    /// Whether running out of time at `n` is far more than the runs before it would suggest.
    fn is_sudden(&self, n: usize) -> bool {
        let Some((&last, pass)) = self.passed.last_key_value() else { return true };
        let start_up = self.passed.values().map(|pass| pass.seconds).fold(f64::INFINITY, f64::min);
        // Each die multiplies the work of a brute-force search by the faces, and a little more.
        let steepest = (3.0 * self.options.faces as f64).powf((n - last) as f64);
        start_up + (pass.seconds - 0.8 * start_up) * steepest < self.time_limit()
    }

    fn is_hang(&self, n: usize) -> bool {
        n == 1 || (self.is_sudden(n) && (self.options.faces as f64).powf(n as f64) <= FEW_ROLLS)
    }

    fn remarks(&self, stop: Stop, largest_n_checked: usize) -> Vec<String> {
        let mut remarks = Vec::from_iter(self.passed.values().find_map(|pass| pass.remark.clone()));
        if (1..self.largest_passed()).contains(&largest_n_checked) {
            remarks.push(format!(
                "Past n = {largest_n_checked} its values are too coarse to judge, so those runs \
                 count only for time. Print more decimals."
            ));
        }
        if let Stop::TimeLimit(n) = stop
            && self.is_sudden(n)
        {
            remarks.push(format!("Its time leaps at n = {n}, so it may hang there."));
        }
        if self.left_children {
            remarks.push("It left processes running, which were stopped.".into());
        }
        remarks
    }
}

/// The next of 1, 2, 3, 4, 6, 8, 11, 16, 23, 32, … after `n`: the powers of √2, rounded.
fn rung_above(n: usize) -> usize {
    let rungs = (0..).map(|step| (f64::from(step) / 2.0).exp2().round() as usize);
    rungs.into_iter().find(|&rung| rung > n).expect("the rungs have no end")
}

#[cfg(test)]
mod tests;
