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
use crate::judge::{Accepted, Judge};
use crate::mishap;
use crate::options::{MOST_TOTALS, Options};
use crate::pace::Overrun;
use crate::report::{Fault, Report, Stage, Stop};
use crate::runner::{End, Progress, Run, Runner, Subject, Time};

/// Every n is tried up to here. With six faces even 128-bit counts have overflowed by 52.
const SMALL: usize = 64;

/// A lecturer who asks for no more than this many dice expects every size to be tried.
const MODEST: usize = 200;

/// No run is made whose output is forecast to be longer than this.
const MOST_OUTPUT_BYTES: f64 = 50e6;

/// Checks the solution that `runner` runs, unless an option is out of range or the runner fails.
pub(crate) fn examine(runner: &mut dyn Runner, options: &Options) -> Result<Report, Error> {
    options.validate()?;
    Search {
        subject: runner.subject(),
        start: runner.now(),
        runner,
        options,
        judge: Judge::new(options.tolerance),
        passed: BTreeMap::new(),
        fault: None,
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
    /// The fault at the smallest size so far.
    fault: Option<Fault>,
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
    /// The length of its output.
    bytes: usize,
    accepted: Accepted,
}

impl Search<'_> {
    fn finish(mut self) -> Result<Report, Error> {
        let mut stop = self.climb()?;
        let mut remarks = Vec::from_iter(self.narrow()?);
        if self.fill_in()? {
            stop = Stop::Fault;
        }
        let judged = self.passed.iter().rfind(|(_, pass)| !pass.accepted.is_coarse);
        let largest_n_checked = judged.map_or(0, |(&n, _)| n);
        let may_pass = self.options.require_n.is_some_and(|n| n <= largest_n_checked);
        // A check that has settled has made its repeats already.
        if stop != Stop::Settled && (self.fault.is_none() || may_pass) {
            self.repeat()?;
        }
        if self.fault.is_none() && largest_n_checked == 0 {
            let coarse = Fault::new(Stage::Output, 1, "Its values are too coarse to judge.".into());
            self.fault = Some(coarse.because("Print more decimals, or lower the tolerance."));
        }
        remarks.extend(self.remarks(stop, largest_n_checked));

        let mut pace = self.pace();
        self.allow_for_big_numbers(&mut pace)?;
        Ok(Report {
            file: None,
            handout: None,
            entry: None,
            fault: self.fault,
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

    /// Tries ever larger sizes, until something stops it.
    fn climb(&mut self) -> Result<Stop, Error> {
        loop {
            let last = self.largest_passed();
            let required = self.options.require_n.filter(|&required| required > last);
            let goal = required.or(self.options.max_n);
            // A program that is slow to start cannot be given every small n.
            let is_dense = last < SMALL && self.spent() < self.budget() / 2.0;
            let n = if is_dense { last + 1 } else { rung_above(last) };
            let n = n.min(goal.unwrap_or(n));

            // The forecast assumes the longest kind of output: exact counts, which grow as n².
            let bytes = |pass: &Pass| pass.bytes as f64 * (n as f64 / last as f64).powi(2);
            let is_too_long = self.passed.get(&last).map_or(0.0, bytes) > MOST_OUTPUT_BYTES;
            if n == last {
                return Ok(Stop::MaxN);
            } else if is_too_long || n * self.options.faces > MOST_TOTALS {
                return Ok(Stop::OutputSize);
            } else if goal.is_none() && self.is_settled()? {
                return Ok(Stop::Settled);
            } else if goal.is_none() && self.spent() + self.patience() > self.budget() {
                return Ok(Stop::TotalTime);
            } else if let Some(stop) = self.try_size(n, Progress::Trying(n))? {
                return Ok(stop);
            }
        }
    }

    /// Tries every size that was passed over, up to the one that was asked for, if that is cheap.
    /// Gives whether it found a fault.
    fn fill_in(&mut self) -> Result<bool, Error> {
        let goal = self.options.require_n.or(self.options.max_n);
        let Some(goal) = goal.filter(|&goal| goal <= self.largest_passed()) else {
            return Ok(false);
        };
        let gaps = Vec::from_iter((1..goal).filter(|n| !self.passed.contains_key(n)));
        let next_cost = |&n: &usize| self.passed.range(n..).next().map(|(_, pass)| pass.cost);
        let forecast: f64 = gaps.iter().filter_map(next_cost).sum();
        let seconds_allowed = if goal <= MODEST { 20.0 } else { 2.0 };
        if forecast > seconds_allowed {
            return Ok(false);
        }
        for n in gaps {
            let Some(stop) = self.try_size(n, Progress::Trying(n))? else { continue };
            if stop != Stop::Fault {
                // A larger size kept to the limits, so it is not merely too slow for this one.
                let message = "It met a limit that it keeps to with more dice.".into();
                self.fault = Some(Fault::new(Stage::Machine, n, message));
            }
            self.passed.retain(|&smaller, _| smaller < n);
            self.overrun = None;
            return Ok(true);
        }
        Ok(false)
    }

    /// Bisects between the largest size that passed and the size of the fault, if there is one.
    /// Gives a remark if a limit cuts that short.
    fn narrow(&mut self) -> Result<Option<String>, Error> {
        // A fault that comes of this machine's limits has no first n that is worth finding.
        while let Some(&Fault { n: highest, stage, .. }) = self.fault.as_ref()
            && highest - self.largest_passed() > 1
            && stage != Stage::Machine
        {
            let n = self.largest_passed().midpoint(highest);
            let what = match self.try_size(n, Progress::Narrowing(n))? {
                Some(Stop::TimeLimit(_)) => "time",
                Some(Stop::MemoryLimit(_)) => "memory",
                _ => continue,
            };
            let lowest = self.largest_passed() + 1;
            return Ok(Some(format!(
                "It ran out of {what} at n = {n}, so the first fault may be at any n from {lowest} \
                 to {highest}."
            )));
        }
        Ok(None)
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

    /// Runs and judges `n` dice, and records the pass or the fault. Gives why it did not pass.
    fn try_size(&mut self, n: usize, progress: Progress) -> Result<Option<Stop>, Error> {
        let (run, dice) = (self.run(n, progress)?, self.dice(n));
        let has_answered = |search: &Self| search.answers(&run, n, dice.faces());
        let fault = match &run.end {
            End::Finished => match self.judge.rule(&run.output, dice) {
                Ok(accepted) => {
                    let (whole, bytes) = (run.whole, run.output.len());
                    let times = vec![run.call.unwrap_or(whole)];
                    self.passed.insert(n, Pass { whole, times, cost: whole.wall, bytes, accepted });
                    return Ok(None);
                }
                Err(fault) => self.explain_answer(*fault, &run)?,
            },
            End::OutOfTime if self.has_no_excuse(n) => {
                mishap::hung(n, self.time_limit(), has_answered(self))
            }
            End::OutOfTime => {
                self.overrun = Some((n, self.less_start_up(run.whole)));
                return Ok(Some(Stop::TimeLimit(n)));
            }
            End::OutOfMemory if self.has_no_excuse(n) => mishap::hogged(n, self.options),
            End::OutOfMemory => return Ok(Some(Stop::MemoryLimit(n))),
            End::Failed(fault) => Fault { n, ..Fault::clone(fault) },
            _ if n > SMALL && mishap::lacked_memory(&run) => return Ok(Some(Stop::MemoryLimit(n))),
            _ => mishap::crashed(n, &run, &self.subject, has_answered(self)),
        };
        self.fault =
            Some(Fault { error_output: mishap::telling_lines(&run.error_output), ..fault });
        Ok(Some(Stop::Fault))
    }
}

/// The next of 1, 2, 3, 4, 6, 8, 11, 16, 23, 32, … after `n`: the powers of √2, rounded.
fn rung_above(n: usize) -> usize {
    let rungs = (0..).map(|step| (f64::from(step) / 2.0).exp2().round() as usize);
    rungs.into_iter().find(|&rung| rung > n).expect("the rungs have no end")
}

#[cfg(test)]
mod tests;
