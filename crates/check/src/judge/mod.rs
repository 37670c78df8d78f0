//! Whether one output is the right answer.

mod cause;
mod column;
mod expected;
mod remark;

use std::collections::HashSet;

use cause::Evidence;
use column::{Column, Kind, Precision};
use dicesum::registry::Dice;
use expected::Expected;
pub(crate) use remark::{Remark, worth_saying};

use crate::read::{self, Comma, Number, Reading, text};
use crate::report::{Fault, Mismatch, Stage};

/// What an output shows about the program that printed it.
#[derive(Debug)]
pub(crate) enum Ruling {
    /// It is right, within the tolerance.
    Right(Vec<Remark>),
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

    /// Whether every answer so far was in whole counts or fractions.
    pub(crate) fn has_seen_no_decimals(&self) -> bool {
        self.precision.is_none()
    }

    pub(crate) fn rule(&mut self, output: &[u8], dice: Dice) -> Ruling {
        let (text, expected) = (text::decode(output), Expected::new(dice));
        let likeliest = self.comma.unwrap_or_else(|| likeliest_comma(&text));
        let mut best = self.attempt(&text, &expected, likeliest);

        // The comma in `1,296` has three possible meanings. Trying each is safe, because misreading
        // commas cannot turn a wrong answer into the right one.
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

    /// Judges the last answer in `text`. Any before it is working, or debug output.
    fn attempt(&self, text: &str, expected: &Expected, comma: Comma) -> Attempt {
        let (mut rest, mut was_right) = (text, false);
        loop {
            let reading = read::read(rest, expected.dice, comma);
            let after = reading.as_ref().map_or("", |reading| &rest[reading.end..]);
            let mut attempt = self.weigh(reading, expected, comma);
            if read::holds_an_answer(after, expected.dice, comma) {
                (rest, was_right) =
                    (after, was_right || matches!(attempt.ruling, Ruling::Right(_)));
                continue;
            }
            if let (true, Ruling::Faulty(fault)) = (was_right, &mut attempt.ruling) {
                fault.cause.get_or_insert_with(|| {
                    "An earlier list in its output is right, but the last is the answer.".into()
                });
            }
            return attempt;
        }
    }

    fn weigh(
        &self,
        reading: Result<Reading, Box<Fault>>,
        expected: &Expected,
        comma: Comma,
    ) -> Attempt {
        let faulty = |fault, right_values| Attempt {
            comma,
            ruling: Ruling::Faulty(fault),
            right_values,
            precision: None,
        };
        let reading = match reading {
            Ok(reading) => reading,
            Err(fault) => return faulty(*fault, 0),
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
            // One column that needs no remark is enough.
            let remarks = columns.iter().map(|it| remark::on(it, &reading.totals, expected));
            Ruling::Right(remarks.min_by_key(Vec::len).unwrap_or_default())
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

    let (cause, mistake) = match worst {
        None => (missing_cause(reading, expected), None),
        Some(_) if missing.is_some() => (shifted_totals(column, reading, expected), None),
        Some(&(value, &total)) => {
            Evidence { column, totals: &reading.totals, expected, total, value }.likely_cause()
        }
    };
    Some(Fault {
        mismatch: Some(Mismatch { total, expected: truth, printed }),
        cause,
        mistake,
        ..Fault::new(Stage::Answer, expected.dice.count(), message)
    })
}

/// The cause, if moving every total by one amount makes every value right.
fn shifted_totals(column: &Column, reading: &Reading, expected: &Expected) -> Option<String> {
    let (&lowest, n) = (reading.totals.iter().min()?, expected.dice.count() as i64);
    let mut pairs = column.values.iter().zip(&reading.totals);
    let fits = reading.totals.len() == expected.dice.totals()
        && pairs.all(|(value, total)| column.is_right(value, total - lowest + n, expected));
    fits.then(|| {
        format!(
            "The values are right, but the totals are shifted: they start at {lowest}, not {n}."
        )
    })
}

/// Why totals may be missing, when all that are there are right.
fn missing_cause(reading: &Reading, expected: &Expected) -> Option<String> {
    let (&lowest, &highest) = reading.totals.iter().min().zip(reading.totals.iter().max())?;
    let (n, last) = read::possible_totals(expected.dice).into_inner();
    let cause = if lowest > n && highest < last {
        "Totals are missing at both ends. Print the least likely too, even if they round to zero."
    } else if highest == last - 1 {
        "The highest total is missing, as when a loop stops one short."
    } else if lowest == n + 1 {
        "The lowest total is missing, as when a loop starts one late."
    } else {
        return None;
    };
    Some(cause.into())
}
