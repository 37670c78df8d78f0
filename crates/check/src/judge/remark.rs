//! What is worth knowing about decimals that are right within the tolerance.

use std::f64::consts::TAU;

use super::column::{Column, Kind, Precision, significant};
use super::expected::Expected;
use crate::read::{Number, text};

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

/// The remarks on `column`, whose values belong to `totals`.
pub(super) fn on(column: &Column, totals: &[i64], expected: &Expected) -> Vec<Remark> {
    let Kind::Decimals(precision) = column.kind else { return Vec::new() };
    let n = expected.dice.count();
    let values = || {
        let possible = column.values.iter().zip(totals).filter(|it| expected.is_possible(*it.1));
        possible.map(|(value, &total)| (value, total, expected.probability(total)))
    };
    let example = |(value, total, truth): (&Number, i64, f64)| {
        let truth = if value.is_zero() && precision.hides(truth) {
            "too small for the decimals that it prints".into()
        } else {
            significant(truth, 3)
        };
        let printed = text::excerpt(value.text);
        format!("it printed {printed} for the total {total}, whose probability is {truth}")
    };

    let rough = passes_for_normal(precision, expected).then(|| {
        format!(
            "{} cannot tell it from an approximation: at n = {n}, the normal curve would pass too.",
            precision.in_words()
        )
    });
    let negative = values().filter(|(value, ..)| value.value < 0.0);
    let count = negative.clone().count();
    let negative = negative.min_by(|left, right| left.0.value.total_cmp(&right.0.value));
    let negative = negative.map(|(value, total, _)| {
        format!(
            "At n = {n} it printed {count} negative {}, within the tolerance, down to {} for the \
             total {total}. Subtraction has left only rounding error there.",
            if count == 1 { "probability" } else { "probabilities" },
            text::excerpt(value.text)
        )
    });
    let held = || values().filter(|&(.., truth)| truth > SMALLEST_HELD);
    let wrong = held().find(|&(value, _, truth)| {
        let error = (column.probability(value, expected) - truth).abs();
        !value.is_zero() && error > precision.last_digit(truth).max(truth / 100.0)
    });
    let wrong = wrong.map(|found| {
        let limit = significant(precision.allowance(found.2), 1);
        format!("By n = {n}, values under {limit} are wrong, which passes: {}.", example(found))
    });
    let lost = held().find(|(value, ..)| value.is_zero()).map(|found| {
        format!("By n = {n} the tails are lost, within the tolerance: {}.", example(found))
    });

    let topics = [Topic::Rough, Topic::Negative, Topic::WrongTails, Topic::LostTails];
    let remarks = topics.into_iter().zip([rough, negative, wrong, lost]);
    remarks.filter_map(|(topic, sentence)| Some(Remark { topic, sentence: sentence? })).collect()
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
    // With few faces the probabilities are short decimals, which look rough but are exact.
    let is_exact = precision.last_digit(0.0) * expected.bits().exp2() <= 1.0
        && [2, 4, 5, 8, 10, 20, 100].contains(&expected.dice.faces());
    expected.dice.count() <= FEW_DICE
        && !is_exact
        && crate::read::possible_totals(expected.dice).all(is_near)
}
