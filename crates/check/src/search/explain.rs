//! Causes and remarks that take more than one run, or more than its output, to see.

use dicesum::registry::Dice;

use super::{SMALL, Search};
use crate::error::Error;
use crate::judge::{self, Judge};
use crate::mishap;
use crate::report::{Fault, Mistake, Stop};
use crate::runner::{End, Input, Progress, Run, Subject};
use crate::source;

/// The most dice that LeetCode's version of the problem asks for.
const LEETCODE_DICE: usize = 11;

impl Search<'_> {
    /// `fault`, with a better cause if its output answers some other question.
    pub(super) fn explain_answer(&mut self, fault: Fault, run: &Run) -> Result<Fault, Error> {
        let (n, faces) = (fault.n, self.options.faces);
        if fault.mistake == Some(Mistake::Simulation) {
            // If it really rolls dice at random, a second run prints something different.
            let is_random = self.run(n, Progress::Narrowing(n))?.output != run.output;
            return Ok(Fault { cause: fault.cause.filter(|_| is_random), ..fault });
        }
        // A program that answers another question is wrong from the start.
        if n > 2 {
            return Ok(fault);
        }
        if faces != 6 && self.answers(run, n, 6) {
            let remedy = match self.subject {
                Subject::Function { .. } => "Give it a second parameter, named faces.",
                Subject::Program { input: Input::AsItAsks, .. } => {
                    "They are its second argument, if it takes n as its first."
                }
                Subject::Program { .. } => "Put {faces} in its arguments to tell it.",
            };
            return Ok(fault.because(format!("Its dice have 6 faces, not {faces}. {remedy}")));
        }
        // An answer has a value for each total, which bounds the dice that it can be for.
        let most_dice = SMALL.min(run.output.len() / faces);
        let answered = (1..=most_dice).find(|&other| other != n && self.answers(run, other, faces));
        let Some(other) = answered else { return Ok(fault) };
        if !self.answers_at(n + 1, other)? {
            return Ok(fault.because(format!("This is the answer for n = {other}, not {n}.")));
        }
        let mut cause = format!("This is the answer for n = {other}, at every n tried.");
        if let Subject::Program { input, .. } = self.subject {
            cause = format!("{cause} {}", mishap::how_n_arrives(input));
        }
        Ok(fault.because(cause))
    }

    /// Whether the output of `run` is right for `n` dice of so many `faces`.
    pub(super) fn answers(&self, run: &Run, n: usize, faces: usize) -> bool {
        let rule = |dice| Judge::new(self.options.tolerance).rule(&run.output, dice);
        Dice::new(n, faces).is_ok_and(|dice| rule(dice).is_ok_and(|it| !it.is_coarse))
    }

    /// Whether, given `n`, it prints the answer for `other`.
    fn answers_at(&mut self, n: usize, other: usize) -> Result<bool, Error> {
        if self.options.max_n.is_some_and(|max_n| n > max_n) {
            return Ok(false);
        }
        let run = self.run(n, Progress::Narrowing(n))?;
        Ok(matches!(run.end, End::Finished) && self.answers(&run, other, self.options.faces))
    }

    pub(super) fn remarks(&self, stop: Stop, largest_n_checked: usize) -> Vec<String> {
        let mut remarks = Vec::new();
        if let (Some(fault), Subject::Function { name, .. }) = (&self.fault, &self.subject)
            && source::is_known_name(name)
            && self.options.faces == 6
            && largest_n_checked >= LEETCODE_DICE
        {
            let overflows = fault.mistake == Some(Mistake::IntegerOverflow);
            let fails = if overflows { "overflows" } else { "fails" };
            remarks.push(format!(
                "It is right for n ≤ {LEETCODE_DICE}, as LeetCode asks; it {fails} at {}.",
                fault.n
            ));
        }
        remarks
            .extend(judge::worth_saying(self.passed.values().flat_map(|it| &it.accepted.remark)));
        if (1..self.largest_passed()).contains(&largest_n_checked) {
            remarks.push(format!(
                "Past n = {largest_n_checked} its values are too coarse to judge, so those runs \
                 count only for time. Print more decimals."
            ));
        }
        if let Stop::TimeLimit(n) = stop
            && self.is_sudden(n)
        {
            remarks.push(format!(
                "Its time leaps at n = {n}, as when a cache is too small for what the recursion \
                 needs, or a loop never ends."
            ));
        }
        if self.left_children {
            remarks.push("It left processes running, which were stopped.".into());
        }
        remarks
    }
}
