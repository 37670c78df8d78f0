//! Whether one output is the right answer.

mod cause;
mod column;
mod expected;
mod remark;

use std::collections::HashSet;

use cause::Evidence;
use column::{Cell, Column, Kind, Precision};
use dicesum::registry::Dice;
use expected::Expected;
pub(crate) use remark::{Remark, worth_saying};

use crate::read::{self, Comma, Reading, text};
use crate::report::{Fault, Stage};

/// Judges the outputs of one program, and learns from them how it prints.
#[derive(Debug)]
pub(crate) struct Judge {
    tolerance: Option<f64>,
    /// How its last good output was read, and how it last printed decimals.
    habits: Option<Habits>,
    precision: Option<Precision>,
}

/// The ways of printing that the text alone leaves in doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Habits {
    /// What the comma in `1,296` means.
    comma: Comma,
    /// Whether digits that follow a letter are a value, as in `count27`, and not part of a name, as
    /// in `float64`.
    joins_labels: bool,
}

/// An output with nothing wrong in it.
pub(crate) struct Accepted {
    /// Whether it has too few digits to show that it is right.
    pub(crate) is_coarse: bool,
    pub(crate) remark: Option<Remark>,
    precision: Option<Precision>,
}

/// An output's fault, and how many of its values are right and not zero.
type Rejected = (Box<Fault>, usize);

impl Judge {
    pub(crate) fn new(tolerance: Option<f64>) -> Self {
        Self { tolerance, habits: None, precision: None }
    }

    /// Whether every answer so far was in whole counts or fractions.
    pub(crate) fn has_seen_no_decimals(&self) -> bool {
        self.precision.is_none()
    }

    pub(crate) fn rule(&mut self, output: &[u8], dice: Dice) -> Result<Accepted, Box<Fault>> {
        let (text, expected) = (text::decode(output), Expected::new(dice));
        let guess = || Habits { comma: likeliest_comma(&text), joins_labels: false };
        let answer = |Habits { comma, joins_labels }| match joins_labels {
            true => self.last_answer(&text::with_labels_parted(&text), &expected, comma),
            false => self.last_answer(&text, &expected, comma),
        };
        let likeliest = self.habits.unwrap_or_else(guess);
        let (mut habits, mut best) = (likeliest, answer(likeliest));

        // Trying the other readings is safe, because a misreading cannot turn a wrong answer into
        // the right one. If none gives the right answer, the fault that is reported is that of the
        // reading with the most right values.
        let commas = [Comma::Separator, Comma::Decimal, Comma::Thousands];
        let others = commas.map(|comma| Habits { comma, ..likeliest }).into_iter();
        let others = others.chain([Habits { joins_labels: true, ..likeliest }]);
        for other in others.filter(|&it| it != likeliest) {
            let Err((_, most_right)) = best else { break };
            match answer(other) {
                Ok(Accepted { is_coarse: true, .. }) => {}
                Err((_, right)) if right <= most_right.max(1) => {}
                better => (habits, best) = (other, better),
            }
        }
        let accepted = best.map_err(|(fault, _)| fault)?;
        (self.habits, self.precision) = (Some(habits), accepted.precision.or(self.precision));
        Ok(accepted)
    }

    /// Judges the last answer in `text`. Any before it is working, or debug output.
    fn last_answer(
        &self,
        mut text: &str,
        expected: &Expected,
        comma: Comma,
    ) -> Result<Accepted, Rejected> {
        let mut was_right = false;
        loop {
            let reading = read::read(text, expected.dice, comma).map_err(|fault| (fault, 0));
            text = reading.as_ref().map_or("", |reading| &text[reading.end..]);
            let mut ruling = reading.and_then(|reading| self.weigh(&reading, expected));
            if !read::holds_an_answer(text, expected.dice, comma) {
                if was_right && let Err((fault, _)) = &mut ruling {
                    let cause =
                        "An earlier list in its output is right, but the last is the answer.";
                    fault.cause.get_or_insert(cause.into());
                }
                return ruling;
            }
            was_right |= ruling.is_ok_and(|accepted| !accepted.is_coarse);
        }
    }

    /// Compares every column of `reading` with the truth.
    fn weigh(&self, reading: &Reading, expected: &Expected) -> Result<Accepted, Rejected> {
        let columns = Column::answers(reading, expected, self.tolerance, self.precision);
        for column in &columns {
            if let Some(fault) = find_fault(column) {
                let right = column.cells.iter().filter(|it| it.is_right && !it.number.is_zero());
                return Err((fault.into(), right.count()));
            }
        }
        let is_coarse = |it: &Column| it.precision().is_some_and(|it| it.is_too_coarse(expected));
        let is_coarse = columns.iter().all(is_coarse);
        let remark = remark::on(&columns).filter(|_| !is_coarse);
        Ok(Accepted { is_coarse, remark, precision: columns.iter().find_map(Column::precision) })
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

/// The lowest total of `column` that is plainly wrong, or is missing, and why.
fn find_fault(column: &Column) -> Option<Fault> {
    let expected = column.expected;
    let printed: HashSet<i64> = column.cells.iter().map(|cell| cell.total).collect();
    let missing = read::possible_totals(expected.dice).find(|total| !printed.contains(total));
    let wrong = || column.cells.iter().filter(|cell| !cell.is_right);
    let worst = wrong().max_by(|left, right| left.error().total_cmp(&right.error()));
    // A value in a tail that is only just outside its tolerance would make a poor example.
    let is_slight = |cell: &Cell| {
        column.precision().is_some() && worst.is_some_and(|it| cell.error() < it.error() / 100.0)
    };
    let misprinted = wrong().filter(|it| !is_slight(it)).map(|it| (it.total, Some(it.number.text)));
    let (total, printed) = misprinted.chain(missing.map(|it| (it, None))).min_by_key(|it| it.0)?;

    let truth = text::excerpt(&match column.kind {
        Kind::Counts => expected.ways(total).to_string(),
        Kind::Fractions => format!("{}/{}", expected.ways(total), expected.rolls()),
        Kind::Decimals(precision) => precision.show(expected.probability(total)),
    });
    let printed = printed.map(text::excerpt);
    let message = match &printed {
        Some(printed) => format!("For the total {total} it printed {printed}, not {truth}."),
        None => format!("It printed nothing for the total {total}, which should have {truth}."),
    };

    let (cause, mistake) = match worst {
        None => (missing_cause(column), None),
        Some(_) if missing.is_some() => (shifted_totals(column), None),
        Some(worst) => Evidence { column, expected, worst }.likely_cause(),
    };
    let fault = Fault::new(Stage::Answer, expected.dice.count(), message);
    Some(Fault { total: Some(total), expected: Some(truth), printed, cause, mistake, ..fault })
}

/// The cause, if moving every total by one amount makes every value right.
fn shifted_totals(Column { cells, kind, expected }: &Column) -> Option<String> {
    let (lowest, n) = (cells.iter().map(|cell| cell.total).min()?, expected.dice.count() as i64);
    let moved = |cell: &Cell| kind.cell(cell.number, cell.total - lowest + n, expected).is_right;
    (cells.len() == expected.dice.totals() && cells.iter().all(moved)).then(|| {
        format!(
            "The values are right, but the totals are shifted: they start at {lowest}, not {n}."
        )
    })
}

/// Why totals may be missing, when all that are there are right.
fn missing_cause(column: &Column) -> Option<String> {
    let totals = || column.cells.iter().map(|cell| cell.total);
    let (lowest, highest) = (totals().min()?, totals().max()?);
    let (n, last) = read::possible_totals(column.expected.dice).into_inner();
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
