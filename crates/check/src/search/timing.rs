//! Which sizes to time again, and when the times are enough.

use dicesum_growth::Class;

use super::{SMALL, Search, rung_above};
use crate::error::Error;
use crate::pace::{Hidden, Pace, busy_time};
use crate::runner::{End, Progress, Time};

/// A check goes on past this size if it can, even when the class is plain already. Doubles give
/// out near 400 dice, and arrays are often sized for 500.
const PAST_COMMON_FAULTS: usize = 512;

/// The most times that a size is run.
const MOST_RUNS: usize = 16;

/// How long repeats may go on while the class is undecided, in multiples of `Options::patience`.
const MOST_REPEATING: f64 = 2.5;

/// A program that has no more than this many rolls to count has no excuse for meeting a limit.
const FEW_ROLLS: f64 = 50_000.0;

/// Once the number of rolls has this many bits, the counts are too long even for 128-bit integers.
const BIG_BITS: f64 = 150.0;

/// The fewest seconds that an addition of big integers takes.
const BIG_STEP: f64 = 10e-9;

impl Search<'_> {
    pub(super) fn pace(&self) -> Pace {
        let samples =
            Vec::from_iter(self.timed().into_iter().map(|n| (n, &*self.passed[&n].times)));
        let mut pace = Pace::of(&samples, self.overrun, &self.subject);
        // A quadratic table whose rows have a fixed width costs the same for each die, so its times
        // look linear. Such a table has at least faces × n² entries, so only a run that is too
        // quick to fill that many rules it out. The whole run is what counts, since the table may
        // be filled before the function is called.
        if let Some((&n, pass)) = self.passed.last_key_value()
            && pace.is_nearly_linear()
            && busy_time(&pass.whole) > self.runner.least_step() * self.entries(n, 2)
        {
            pace.open_up_to(Class::Quadratic, Hidden::FixedRow);
        }
        pace
    }

    /// The entries of a table for `n` dice that has this `power` of n.
    fn entries(&self, n: usize, power: i32) -> f64 {
        self.options.faces as f64 * (n as f64).powi(power)
    }

    /// Big integers take time in proportion to n for each addition, but that shows only at sizes
    /// that few programs reach. So the next class stays open, unless the program is too quick to be
    /// making as many additions as its times suggest.
    pub(super) fn allow_for_big_numbers(&mut self, pace: &mut Pace) -> Result<(), Error> {
        let (power, next) = match pace.candidates.first() {
            Some(Class::Linear | Class::Linearithmic) => (1, Class::Quadratic),
            Some(Class::Quadratic) => (2, Class::Cubic),
            Some(Class::Cubic) => (3, Class::Quartic),
            _ => return Ok(()),
        };
        // The numbers are inspected at half this size, which is quicker, and still past 64 bits.
        let big_from = (BIG_BITS / (self.options.faces as f64).log2()).ceil() as usize;
        if let Some(&(n, seconds)) = pace.timings.last()
            && n >= big_from
            && seconds > self.runner.least_step().max(BIG_STEP) * self.entries(n, power)
            && (self.judge.has_seen_no_decimals()
                || self.runner.holds_big_numbers(self.dice(big_from / 2 + 1))?)
        {
            pace.open_up_to(next, Hidden::BigNumbers);
        }
        Ok(())
    }

    /// The sizes whose times are used: the powers of √2 and the largest. If the largest is small,
    /// also the few below it, since an exponential solution takes measurable time only at those.
    fn timed(&self) -> Vec<usize> {
        let largest = self.largest_passed();
        let is_timed = |&n: &usize| {
            n == largest || rung_above(n - 1) == n || (n + 8 > largest && largest < SMALL / 2)
        };
        self.passed.keys().copied().filter(is_timed).collect()
    }

    /// Whether the class is plain, so that larger sizes would add little but waiting.
    pub(super) fn is_settled(&mut self) -> Result<bool, Error> {
        let Some((&n, pass)) = self.passed.last_key_value() else { return Ok(false) };
        let work = self.less_start_up(pass.whole);
        let share_of_limit = busy_time(&work) / self.patience();
        let pace = self.pace();
        let exponent = if pace.candidates.first() >= Some(&Class::Cubic) { 3 } else { 2 };
        let forecast = work.wall * (PAST_COMMON_FAULTS as f64 / n as f64).powi(exponent);
        let is_far_enough = match pace.candidates[..] {
            _ if pace.hidden.is_some() => false,
            [Class::Exponential] => share_of_limit > 0.02,
            _ if n < PAST_COMMON_FAULTS && forecast < self.time_limit() => false,
            [_] => share_of_limit > 0.05,
            // If enough sizes stand clear of the warm-up, only noise keeps the class open. Repeats
            // remove that better than larger sizes, whose runs are too long to miss a slow spell.
            _ => share_of_limit > 0.1 && pace.has_signal(),
        };
        if !is_far_enough {
            return Ok(false);
        }
        self.repeat()?;
        let pace = self.pace();
        Ok(pace.candidates.len() == 1 || (pace.is_nearly_linear() && share_of_limit > 0.2))
    }

    /// Runs the sizes that matter again, since the fastest of several is the least noisy. It goes
    /// in rounds, so that a slow spell of the machine's falls on all sizes alike.
    pub(super) fn repeat(&mut self) -> Result<(), Error> {
        let start = self.spent();
        let allowed = self.patience();
        for round in 1..MOST_RUNS {
            let pace = self.pace();
            let mut sizes = self.timed();
            // The smallest size gives the start-up. Two rounds in three, only the slowest are run.
            let slowest = pace.slowest();
            let is_due = |n| round % 3 == 1 || slowest.contains(&n);
            sizes.retain(|&n| n == 1 || (n >= pace.smallest_deciding() && is_due(n)));
            let cost: f64 = sizes.iter().map(|n| self.passed[n].cost).sum();
            let is_enough = match pace.candidates.len() {
                _ if pace.hidden.is_some() => round > 1,
                // A plain class is confirmed once, unless that would be a long wait.
                1 => round > 1 || cost > allowed,
                // Repeating cannot make up for too few sizes.
                _ if slowest.is_empty() => round > 1,
                _ => round > 1 && self.spent() - start + cost > MOST_REPEATING * allowed,
            };
            if is_enough {
                break;
            }
            for &n in &sizes {
                if self.spent() + self.passed[&n].cost > self.budget().max(start + allowed) {
                    return Ok(());
                }
                let run = self.run(n, Progress::Timing(n))?;
                if let (End::Finished, Some(pass)) = (run.end, self.passed.get_mut(&n)) {
                    pass.times.push(run.call.unwrap_or(run.whole));
                    pass.cost = run.whole.wall;
                }
            }
        }
        Ok(())
    }

    /// What is left of a `whole` run without the start-up.
    pub(super) fn less_start_up(&self, whole: Time) -> Time {
        let wholes = || self.passed.values().map(|pass| pass.whole);
        let wall = wholes().map(|time| time.wall).fold(whole.wall, f64::min);
        let busy = wholes().map(|time| busy_time(&time)).fold(busy_time(&whole), f64::min);
        Time { wall: whole.wall - wall, processor: whole.processor.map(|seconds| seconds - busy) }
    }

    /// Whether using all of the time limit at `n` is far more than the runs before it suggest.
    pub(super) fn is_sudden(&self, n: usize) -> bool {
        let Some((&last, pass)) = self.passed.last_key_value() else { return true };
        let work = self.less_start_up(pass.whole).wall;
        let start_up = pass.whole.wall - work;
        // Each die multiplies the work of a brute-force search by the faces, and a little more.
        let steepest = (3.0 * self.options.faces as f64).powf((n - last) as f64);
        start_up + (work + 0.2 * start_up) * steepest < self.time_limit()
    }

    /// Whether `n` is so small that meeting a limit there is a fault.
    pub(super) fn has_no_excuse(&self, n: usize) -> bool {
        n == 1 || (self.is_sudden(n) && (self.options.faces as f64).powf(n as f64) <= FEW_ROLLS)
    }
}
