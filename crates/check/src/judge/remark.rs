//! What is worth knowing about decimals that are right within the tolerance.

use std::cmp::Reverse;
use std::f64::consts::TAU;

use super::column::{Cell, Column, Precision, significant};
use super::expected::Expected;
use crate::read::{possible_totals, text};

/// Smaller probabilities get no remark: near the limit of a double, our own lose digits too.
const SMALLEST_HELD: f64 = 1e-290;

/// Up to this many dice the normal curve is a poor match, so a tolerance that accepts it is noted.
const FEW_DICE: usize = 6;

/// A remark on one output.
#[derive(Clone, Debug)]
pub(crate) struct Remark {
    topic: Topic,
    sentence: String,
}

/// From the most telling to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Rough,
    Negative,
    WrongTails,
    LostTails,
}

/// The most important of `remarks`, which are in order of n. The others usually follow from it.
pub(crate) fn worth_saying<'a>(remarks: impl Iterator<Item = &'a Remark>) -> Option<String> {
    let most_telling = remarks.reduce(|best, next| {
        // Negative values are counted at the largest n. The rest are shown where they begin.
        let is_update = [best.topic, next.topic] == [Topic::Negative; 2];
        if next.topic < best.topic || is_update { next } else { best }
    });
    most_telling.map(|remark| remark.sentence.clone())
}

/// The remark on the best of `columns`, since one good column is enough.
pub(super) fn on(columns: &[Column]) -> Option<Remark> {
    let remarks: Option<Vec<Remark>> = columns.iter().map(on_column).collect();
    remarks?.into_iter().min_by_key(|remark| Reverse(remark.topic))
}

/// The most telling remark on `column`.
fn on_column(column: &Column) -> Option<Remark> {
    let (precision, dice) = (column.precision()?, column.expected.dice);
    let (n, remark) = (dice.count(), |topic, sentence| Some(Remark { topic, sentence }));
    let cells = column.cells.iter().filter(|cell| possible_totals(dice).contains(&cell.total));
    let example = |&Cell { number, total, truth, .. }: &Cell| {
        let truth = if number.is_zero() && precision.hides(truth) {
            "too small for the decimals that it prints".into()
        } else {
            significant(truth, 3)
        };
        let printed = text::excerpt(number.text);
        format!("it printed {printed} for the total {total}, whose probability is {truth}")
    };

    if passes_for_normal(precision, column.expected) {
        let sentence = format!(
            "{} cannot tell it from an approximation: at n = {n}, the normal curve would pass too.",
            precision.in_words()
        );
        return remark(Topic::Rough, sentence);
    }
    let negative = cells.clone().filter(|cell| cell.number.value < 0.0);
    if let Some(lowest) = negative.clone().min_by(|a, b| a.number.value.total_cmp(&b.number.value))
    {
        let count = negative.count();
        let sentence = format!(
            "At n = {n} it printed {count} negative {}, within the tolerance, down to {} for the \
             total {}. Subtraction has left only rounding error there.",
            if count == 1 { "probability" } else { "probabilities" },
            text::excerpt(lowest.number.text),
            lowest.total
        );
        return remark(Topic::Negative, sentence);
    }
    let mut held = cells.filter(|cell| cell.truth > SMALLEST_HELD);
    let is_off =
        |cell: &Cell| cell.error() > precision.last_digit(cell.truth).max(cell.truth / 100.0);
    if let Some(wrong) = held.clone().find(|cell| !cell.number.is_zero() && is_off(cell)) {
        let (limit, wrong) = (significant(precision.allowance(wrong.truth), 1), example(wrong));
        let sentence =
            format!("By n = {n}, values under {limit} are wrong, which passes: {wrong}.");
        return remark(Topic::WrongTails, sentence);
    }
    let lost = example(held.find(|cell| cell.number.is_zero())?);
    remark(
        Topic::LostTails,
        format!("By n = {n} the tails are lost, within the tolerance: {lost}."),
    )
}

/// Whether the normal curve is as near the truth as `precision` asks, though the dice are few.
fn passes_for_normal(precision: Precision, expected: &Expected) -> bool {
    let (n, faces) = (expected.dice.count() as f64, expected.dice.faces() as f64);
    let (mean, variance) = (n * (faces + 1.0) / 2.0, n * (faces * faces - 1.0) / 12.0);
    let is_near = |total: i64| {
        let height = (-(total as f64 - mean).powi(2) / (2.0 * variance)).exp();
        let truth = expected.probability(total);
        (height / (TAU * variance).sqrt() - truth).abs() <= precision.allowance(truth)
    };
    // With these faces every probability is a decimal that ends, so a short one can be exact.
    let is_exact = precision.last_digit(0.0) * expected.bits().exp2() <= 1.0
        && [2, 4, 5, 8, 10, 20, 100].contains(&expected.dice.faces());
    expected.dice.count() <= FEW_DICE && !is_exact && possible_totals(expected.dice).all(is_near)
}
