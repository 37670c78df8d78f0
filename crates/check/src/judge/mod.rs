//! Whether one output is the right answer.

mod cause;
mod column;
mod expected;

use std::collections::HashSet;

use cause::Evidence;
use column::{Column, Kind, Precision, significant};
use dicesum::registry::Dice;
use expected::Expected;

use crate::read::{self, Comma, Misread, Number, Reading, text};
use crate::{Fault, Mismatch, Verdict};

/// What an output shows about the program that printed it.
#[derive(Debug)]
pub(crate) enum Ruling {
    /// It is right. Holds a remark, if it has lost its tails within the tolerance.
    Right(Option<String>),
    /// Nothing in it is wrong, but it is too coarse to count as right.
    Coarse,
    Faulty(Fault),
}

/// Judges the outputs of one program, and learns from them how it prints.
#[derive(Debug)]
pub(crate) struct Judge {
    tolerance: Option<f64>,
    comma: Option<Comma>,
    precision: Option<Precision>,
}

/// The ruling under one meaning of the comma.
struct Attempt {
    comma: Comma,
    ruling: Ruling,
    right_values: usize,
    precision: Option<Precision>,
}

impl Judge {
    pub(crate) fn new(tolerance: Option<f64>) -> Self {
        Self { tolerance, comma: None, precision: None }
    }

    pub(crate) fn rule(&mut self, output: &[u8], dice: Dice) -> Ruling {
        let (text, expected) = (text::decode(output), Expected::new(dice));
        let likeliest = self.comma.unwrap_or_else(|| likeliest_comma(&text));
        let mut best = self.attempt(&text, &expected, likeliest);

        // `1,296` has three meanings. No wrong answer turns into the right one under another of
        // them, so trying each is not guessing.
        for comma in [Comma::Separator, Comma::Decimal, Comma::Thousands] {
            if comma != likeliest && matches!(best.ruling, Ruling::Faulty(_)) {
                let other = self.attempt(&text, &expected, comma);
                let is_right = matches!(other.ruling, Ruling::Right(_));
                if is_right || other.right_values > best.right_values.max(1) {
                    best = other;
                }
            }
        }
        if !matches!(best.ruling, Ruling::Faulty(_)) {
            self.comma = Some(best.comma);
            self.precision = best.precision.or(self.precision);
        }
        best.ruling
    }

    fn attempt(&self, text: &str, expected: &Expected, comma: Comma) -> Attempt {
        let faulty = |fault, right_values| Attempt {
            comma,
            ruling: Ruling::Faulty(fault),
            right_values,
            precision: None,
        };
        let reading = match read::read(text, expected.dice, comma) {
            Ok(reading) => reading,
            Err(misread) => return faulty(unreadable(misread, text, expected.dice), 0),
        };
        let columns = Column::answers(&reading, expected, self.tolerance, self.precision);
        for column in &columns {
            let (right, wrong): (Vec<_>, Vec<_>) = (column.values.iter().zip(&reading.totals))
                .partition(|&(value, &total)| column.is_right(value, total, expected));
            if let Some(fault) = find_fault(column, &wrong, &reading, expected) {
                return faulty(fault, right.iter().filter(|(value, _)| !value.is_zero()).count());
            }
        }

        let precision = |column: &Column| match column.kind {
            Kind::Decimals(precision) => Some(precision),
            _ => None,
        };
        let is_coarse = |column| precision(column).is_some_and(|it| it.is_too_coarse(expected));
        let ruling = if columns.iter().all(is_coarse) {
            Ruling::Coarse
        } else {
            // One column that keeps the tails is enough.
            let remarks: Option<Vec<String>> =
                columns.iter().map(|column| lost_tail(column, &reading, expected)).collect();
            Ruling::Right(remarks.and_then(|remarks| remarks.into_iter().next()))
        };
        Attempt { comma, ruling, right_values: 0, precision: columns.iter().find_map(precision) }
    }
}

/// A comma is probably a decimal mark if `0,1` appears and `0.1` does not.
fn likeliest_comma(text: &str) -> Comma {
    let has_decimals = |mark: &str| {
        text.match_indices(mark).any(|(at, _)| {
            !text[..at].ends_with(|before: char| before.is_ascii_digit())
                && text[at + 2..].bytes().take_while(u8::is_ascii_digit).nth(1).is_some()
        })
    };
    if has_decimals("0,") && !has_decimals("0.") { Comma::Decimal } else { Comma::Separator }
}

fn unreadable(misread: Misread, text: &str, dice: Dice) -> Fault {
    let (n, totals) = (dice.count(), dice.totals());
    match misread {
        Misread::Length(length) => {
            Fault::new(Verdict::Wrong, n, format!("It lists {length} values for {totals} totals."))
        }
        Misread::Unclear(..) if text.trim().is_empty() => {
            Fault::new(Verdict::Error, n, "It printed nothing.".into())
        }
        Misread::Unclear(reason, at) => Fault {
            line: Some(text::line_at(text, at)),
            ..Fault::new(Verdict::Error, n, format!("Its output cannot be read: {reason}."))
        },
    }
}

/// The lowest total that is plainly `wrong`, or is missing, and why.
fn find_fault(
    column: &Column,
    wrong: &[(&Number, &i64)],
    reading: &Reading,
    expected: &Expected,
) -> Option<Fault> {
    let printed: HashSet<i64> = reading.totals.iter().copied().collect();
    let mut possible = read::possible_totals(expected.dice);
    let missing = possible.find(|total| !printed.contains(total)).map(|total| (total, None));
    let error = |&&(value, &total): &&(&Number, &i64)| {
        (column.probability(value, expected) - expected.probability(total)).abs()
    };
    let worst = wrong.iter().max_by(|left, right| error(left).total_cmp(&error(right)));
    // A value in a tail that is only just outside its tolerance would make a poor example.
    let is_slight = |pair: &_| {
        matches!(column.kind, Kind::Decimals(_))
            && worst.is_some_and(|worst| error(pair) < error(&worst) / 100.0)
    };
    let misprinted = wrong.iter().filter(|pair| !is_slight(pair));
    let misprinted = misprinted.map(|&(value, &total)| (total, Some(value)));
    let (total, value) = misprinted.chain(missing).min_by_key(|&(total, _)| total)?;

    let truth = text::excerpt(&match column.kind {
        Kind::Counts => expected.ways(total).to_string(),
        Kind::Fractions => format!("{}/{}", expected.ways(total), expected.rolls()),
        Kind::Decimals(precision) => precision.show(expected.probability(total)),
    });
    let printed = value.map(|value| text::excerpt(value.text));
    let message = match &printed {
        Some(printed) => format!("For the total {total} it printed {printed}, not {truth}."),
        None => format!("It printed nothing for the total {total}, which should have {truth}."),
    };

    let cause = match worst {
        Some(&(value, &total)) if missing.is_none() => {
            Evidence { column, totals: &reading.totals, expected, total, value }.likely_cause()
        }
        _ => missing_cause(column, reading, expected),
    };
    Some(Fault {
        mismatch: Some(Mismatch { total, expected: truth, printed }),
        cause,
        ..Fault::new(Verdict::Wrong, expected.dice.count(), message)
    })
}

/// Why totals may be missing.
fn missing_cause(column: &Column, reading: &Reading, expected: &Expected) -> Option<String> {
    let (&lowest, &highest) = reading.totals.iter().min().zip(reading.totals.iter().max())?;
    let (n, last) = read::possible_totals(expected.dice).into_inner();
    let starts_at_zero = lowest == 0 && !column.values[0].is_zero();
    let cause = if starts_at_zero && highest == last - n {
        "The totals start at 0, as if the faces did. Add n to each."
    } else if highest == last - 1 {
        "The highest total is missing, as when a loop stops one short."
    } else if lowest > n && last - highest >= lowest - n - 1 && n > 1 {
        "The least likely totals are missing. Print them even if they round to zero."
    } else {
        return None;
    };
    Some(cause.into())
}

/// A remark, if some possible total has a value that passes only because it is so small.
fn lost_tail(column: &Column, reading: &Reading, expected: &Expected) -> Option<String> {
    let Kind::Decimals(precision) = column.kind else { return None };
    let (value, &total) = column.values.iter().zip(&reading.totals).find(|&(value, &total)| {
        let truth = expected.probability(total);
        // Near the end of the range of an `f64`, the expected value is itself rough.
        let is_far =
            truth > 1e-290 && (column.probability(value, expected) / truth - 1.0).abs() > 1.0;
        expected.is_possible(total) && (value.is_zero() || value.value < 0.0 || is_far)
    })?;
    let (n, truth) = (expected.dice.count(), expected.probability(total));
    let reason = if value.is_zero() && precision.hides(truth) {
        "too small for the decimals that it prints".into()
    } else if truth < 1e-300 {
        "too small for a double".into()
    } else {
        significant(truth, 3)
    };
    Some(format!(
        "By n = {n} the tails are lost, within the tolerance: it printed {} for the total \
         {total}, whose probability is {reason}.",
        text::excerpt(value.text)
    ))
}
