//! Chooses the sizes to try.
//!
//! Every small n is tried, because that is where most bugs and overflows first show. Then n climbs
//! by a factor of √2 until something stops it, or the growth class is plain. A fault is narrowed by
//! bisection. The sizes that were passed over are tried last, if that is cheap.

mod explain;
mod timing;

use std::collections::BTreeMap;

use dicesum::registry::Dice;

use crate::error::Error;
use crate::judge::{Judge, Remark, Ruling};
use crate::mishap;
use crate::options::{MOST_TOTALS, Options};
use crate::pace::Overrun;
use crate::report::{Fault, Report, Stage, Stop};
use crate::runner::{End, Progress, Run, Runner, Subject, Time};

/// Every n is tried up to here. With six faces even 128-bit counts have overflowed by 52.
const SMALL: usize = 64;

/// The seconds allowed for trying the sizes that the climb passed over: for up to 200 dice, which a
/// lecturer expects to be tried in full, and for more.
const MODEST: usize = 200;
const SECONDS_TO_FILL_IN: [f64; 2] = [20.0, 2.0];

/// No run is made whose output is forecast to be longer than this.
const MOST_OUTPUT_BYTES: f64 = 50e6;

/// Checks the solution that `runner` runs.
///
/// # Errors
///
/// If an option is out of its range, or the runner fails.
pub fn examine(runner: &mut dyn Runner, options: &Options) -> Result<Report, Error> {
    options.validate()?;
    Search {
        subject: runner.subject(),
        start: runner.now(),
        runner,
        options,
        judge: Judge::new(options.tolerance),
        passed: BTreeMap::new(),
        overrun: None,
        left_children: false,
    }
    .finish()
}

struct Search<'a> {
    runner: &'a mut dyn Runner,
    subject: Subject,
    options: &'a Options,
    start: f64,
    judge: Judge,
    passed: BTreeMap<usize, Pass>,
    /// The run that passed the time limit, if one did.
    overrun: Option<Overrun>,
    left_children: bool,
}

/// A size at which no fault was found.
struct Pass {
    /// How long all of its first run took.
    whole: Time,
    /// The time of each run, or of the call within it.
    times: Vec<Time>,
    /// How long all of its latest run took, which is what another would cost.
    cost: f64,
    bytes: usize,
    too_coarse: bool,
    remarks: Vec<Remark>,
}

enum Outcome {
    Passed,
    /// It met a limit, which is a result and not a fault.
    Stopped(Stop),
    Failed(Fault),
}

impl Search<'_> {
    fn finish(mut self) -> Result<Report, Error> {
        let mut remarks = Vec::new();
        let (mut stop, mut fault) = self.climb()?;
        if let Some(first_found) = fault.take() {
            fault = Some(self.narrow(first_found, &mut remarks)?);
        }
        if let Some(earlier) = self.fill_in()? {
            self.passed.retain(|&n, _| n < earlier.n);
            (stop, fault, self.overrun) = (Stop::Fault, Some(earlier), None);
        }
        let judged = self.passed.iter().rfind(|(_, pass)| !pass.too_coarse);
        let largest_n_checked = judged.map_or(0, |(&n, _)| n);
        let may_pass = self.options.require_n.is_some_and(|n| n <= largest_n_checked);
        if stop != Stop::Settled && (fault.is_none() || may_pass) {
            self.repeat()?;
        }
        if fault.is_none() && largest_n_checked == 0 {
            let coarse = Fault::new(Stage::Output, 1, "Its values are too coarse to judge.".into());
            fault = Some(coarse.because("Print more decimals, or lower the tolerance."));
        }
        remarks.extend(self.remarks(stop, fault.as_ref(), largest_n_checked));

        let mut pace = self.pace();
        self.allow_for_big_numbers(&mut pace)?;
        Ok(Report {
            file: None,
            handout: None,
            entry: match &self.subject {
                Subject::Function { name, .. } => Some(name.clone()),
                Subject::Program { .. } => None,
            },
            fault,
            largest_n_checked,
            tried: self.passed.keys().copied().filter(|&n| n <= largest_n_checked).collect(),
            stop,
            remarks,
            growth: pace.growth(stop, &self.subject, self.options.labels),
        })
    }

    fn spent(&self) -> f64 {
        self.runner.now() - self.start
    }

    /// The most seconds that a check should take, without `max_n`.
    fn budget(&self) -> f64 {
        (10.0 * self.patience()).max(if self.options.patience.is_some() { 0.0 } else { 50.0 })
    }

    fn patience(&self) -> f64 {
        self.options.patience.unwrap_or(self.options.time_limit).as_secs_f64()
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
            let required = self.options.require_n.filter(|&required| required > last);
            let goal = required.or(self.options.max_n);
            // A program that is slow to start cannot be given every small n.
            let is_dense = last < SMALL && self.spent() < self.budget() / 2.0;
            let n = if is_dense { last + 1 } else { rung_above(last) };
            let n = n.min(goal.unwrap_or(n));

            // Exact counts take space in proportion to n².
            let bytes = |pass: &Pass| pass.bytes as f64 * (n as f64 / last as f64).powi(2);
            let is_too_long = self.passed.get(&last).map_or(0.0, bytes) > MOST_OUTPUT_BYTES;
            if n == last {
                return Ok((Stop::MaxN, None));
            } else if is_too_long || n * self.options.faces > MOST_TOTALS {
                return Ok((Stop::OutputSize, None));
            } else if goal.is_none() && self.is_settled()? {
                return Ok((Stop::Settled, None));
            } else if goal.is_none() && self.spent() + self.patience() > self.budget() {
                return Ok((Stop::TotalTime, None));
            }
            match self.try_size(n, Progress::Trying(n))? {
                Outcome::Passed => {}
                Outcome::Stopped(stop) => return Ok((stop, None)),
                Outcome::Failed(fault) => return Ok((Stop::Fault, Some(fault))),
            }
        }
    }

    /// Tries every size that was passed over, up to the one that was asked for, if that is cheap.
    fn fill_in(&mut self) -> Result<Option<Fault>, Error> {
        let goal = self.options.require_n.or(self.options.max_n);
        let Some(goal) = goal.filter(|&goal| goal <= self.largest_passed()) else {
            return Ok(None);
        };
        let gaps = Vec::from_iter((1..goal).filter(|n| !self.passed.contains_key(n)));
        let next_cost = |&n: &usize| self.passed.range(n..).next().map(|(_, pass)| pass.cost);
        let forecast: f64 = gaps.iter().filter_map(next_cost).sum();
        if forecast > SECONDS_TO_FILL_IN[usize::from(goal > MODEST)] {
            return Ok(None);
        }
        for n in gaps {
            match self.try_size(n, Progress::Trying(n))? {
                Outcome::Passed => {}
                Outcome::Failed(fault) => return Ok(Some(fault)),
                // A larger size kept to the limits, so this is no answer, and not mere slowness.
                Outcome::Stopped(_) => {
                    let message = "It met a limit that it keeps to with more dice.".into();
                    return Ok(Some(Fault::new(Stage::Machine, n, message)));
                }
            }
        }
        Ok(None)
    }

    /// Bisects between the largest size that passed and the size of `fault`.
    fn narrow(&mut self, mut fault: Fault, remarks: &mut Vec<String>) -> Result<Fault, Error> {
        // Just where this machine gives out says nothing of the solution.
        while fault.n - self.largest_passed() > 1 && fault.stage != Stage::Machine {
            let n = self.largest_passed().midpoint(fault.n);
            match self.try_size(n, Progress::Narrowing(n))? {
                Outcome::Passed => {}
                Outcome::Failed(earlier) => fault = earlier,
                Outcome::Stopped(stop) => {
                    let what = if stop == Stop::TimeLimit(n) { "time" } else { "memory" };
                    remarks.push(format!(
                        "It ran out of {what} at n = {n}, so the first fault may be at any n from \
                         {} to {}.",
                        self.largest_passed() + 1,
                        fault.n
                    ));
                    break;
                }
            }
        }
        Ok(fault)
    }

    fn dice(&self, n: usize) -> Dice {
        Dice::new(n, self.options.faces).expect("the faces and the totals are within their limits")
    }

    fn run(&mut self, n: usize, progress: Progress) -> Result<Run, Error> {
        let dice = self.dice(n);
        let mut run = self.runner.run(dice, progress)?;
        if mishap::paused(&run, dice.totals()) {
            run.end = End::Finished;
        }
        self.left_children |= run.left_children;
        Ok(run)
    }

    fn try_size(&mut self, n: usize, progress: Progress) -> Result<Outcome, Error> {
        let run = self.run(n, progress)?;
        let mut fault = match &run.end {
            End::Finished => match self.judge(n, &run) {
                Some(fault) => self.explain_answer(fault, &run)?,
                None => return Ok(Outcome::Passed),
            },
            End::OutOfTime if self.has_no_excuse(n) => {
                mishap::hung(n, self.time_limit(), self.answers(&run, n, self.options.faces))
            }
            End::OutOfTime => {
                self.overrun = Some((n, self.less_start_up(run.whole)));
                return Ok(Outcome::Stopped(Stop::TimeLimit(n)));
            }
            End::OutOfMemory if self.has_no_excuse(n) => mishap::hogged(n, self.options),
            End::OutOfMemory => return Ok(Outcome::Stopped(Stop::MemoryLimit(n))),
            End::Failed(fault) => Fault { n, ..Fault::clone(fault) },
            _ if n > SMALL && mishap::lacked_memory(&run) => {
                return Ok(Outcome::Stopped(Stop::MemoryLimit(n)));
            }
            _ => self.explain_crash(n, &run),
        };
        fault.error_output = mishap::telling_lines(&run.error_output);
        Ok(Outcome::Failed(fault))
    }

    fn judge(&mut self, n: usize, run: &Run) -> Option<Fault> {
        let dice = self.dice(n);
        let (too_coarse, remarks) = match self.judge.rule(&run.output, dice) {
            Ruling::Right(remarks) => (false, remarks),
            Ruling::Coarse => (true, Vec::new()),
            Ruling::Faulty(fault) => return Some(fault),
        };
        let pass = Pass {
            whole: run.whole,
            times: vec![run.call.unwrap_or(run.whole)],
            cost: run.whole.wall,
            bytes: run.output.len(),
            too_coarse,
            remarks,
        };
        self.passed.insert(n, pass);
        None
    }
}

/// The next of 1, 2, 3, 4, 6, 8, 11, 16, 23, 32, … after `n`: the powers of √2, rounded.
fn rung_above(n: usize) -> usize {
    let rungs = (0..).map(|step| (f64::from(step) / 2.0).exp2().round() as usize);
    rungs.into_iter().find(|&rung| rung > n).expect("the rungs have no end")
}

#[cfg(test)]
mod tests;
