//! What a column of values means, and how closely it must match.

use super::expected::Expected;
use crate::read::{Form, Number, Reading};

/// The smallest error allowed in a decimal, unless a tolerance is given. Correct floating-point
/// methods stay well within it.
const LEAST_TOLERANCE: f64 = 1e-9;

/// The relative error of the expected probabilities, and of reading a decimal.
const OWN_ERROR: f64 = 2e-12;

/// One printed value for each total, set beside the truth.
pub(super) struct Column<'a> {
    pub(super) cells: Vec<Cell<'a>>,
    pub(super) kind: Kind,
    pub(super) expected: &'a Expected,
}

/// What was printed for one total.
pub(super) struct Cell<'a> {
    pub(super) total: i64,
    pub(super) number: &'a Number<'a>,
    /// The probability that the number stands for, and the true one.
    pub(super) probability: f64,
    pub(super) truth: f64,
    pub(super) is_right: bool,
}

impl Cell<'_> {
    /// How far it is from the truth, as a probability.
    pub(super) fn error(&self) -> f64 {
        (self.probability - self.truth).abs()
    }
}

/// What a column's values are. Counts and fractions must be exact.
#[derive(Clone, Copy, Debug)]
pub(super) enum Kind {
    Counts,
    Fractions,
    Decimals(Precision),
}

/// How closely decimals are held to the truth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Precision {
    /// What a certainty is printed as: 1, or 100 for percentages.
    pub(super) scale: f64,
    /// One unit in the finest decimal shown, as printed.
    finest: f64,
    /// The most significant digits shown.
    digits: u32,
    /// The user's tolerance. If given, it is used instead of the printed precision.
    tolerance: Option<f64>,
}

impl Precision {
    fn of(values: &[Number], scale: f64, tolerance: Option<f64>) -> Self {
        let place = values.iter().map(|value| value.last_place).min().unwrap_or(0);
        let digits = values.iter().map(|value| value.digits).max().unwrap_or(0);
        Self { scale, finest: 10_f64.powi(place.min(0)), digits, tolerance }
    }

    /// How far a value may be from the probability `truth`.
    pub(super) fn allowance(&self, truth: f64) -> f64 {
        self.tolerance.unwrap_or(self.last_digit(truth).max(LEAST_TOLERANCE)) + truth * OWN_ERROR
    }

    /// One unit in the last digit that the probability `truth` would be printed with.
    pub(super) fn last_digit(&self, truth: f64) -> f64 {
        // C++ prints a fixed number of significant digits: 0.166667 beside 2.14335e-05. In an
        // output with fixed decimals, `finest` is the larger unit, so it is the one used.
        let leading_place = (truth * self.scale).log10().floor();
        let last_digit = 10_f64.powf(leading_place + 1.0 - f64::from(self.digits.max(2)));
        self.finest.max(last_digit) / self.scale
    }

    /// What limits the precision, such as "Two decimals", as the subject of a sentence.
    pub(super) fn in_words(&self) -> String {
        match (self.tolerance, (self.scale / self.finest).log10().round() as usize) {
            (Some(tolerance), _) => format!("A tolerance of {tolerance}"),
            (None, 2) => "Two decimals".into(),
            (None, 3) => "Three decimals".into(),
            (None, _) => "So few digits".into(),
        }
    }

    /// Whether the allowance is so large that values quite unlike the answer would pass.
    pub(super) fn is_too_coarse(&self, expected: &Expected) -> bool {
        // The peak must be two units of the last digit, so that one unit out is still not zero.
        let units = if self.tolerance.is_some() { 1.0 } else { 2.0 };
        expected.peak() < units * self.allowance(expected.peak())
    }

    /// Whether the probability `truth` is below the last decimal of an output with a fixed number
    /// of them. Over 30 decimals are taken for scientific notation, which hides nothing.
    pub(super) fn hides(&self, truth: f64) -> bool {
        self.finest > 1e-30 && truth * self.scale < self.finest
    }

    /// `truth` in the column's own scale, with a little more than its own precision.
    pub(super) fn show(&self, truth: f64) -> String {
        let digits = self.digits.clamp(4, 10) as usize + 2;
        let unit = if self.scale == 1.0 { "" } else { "%" };
        format!("{}{unit}", significant(truth * self.scale, digits))
    }
}

/// `value` to so many significant `digits`.
pub(super) fn significant(value: f64, digits: usize) -> String {
    let scientific = format!("{value:.*e}", digits - 1);
    let is_moderate = value == 0.0 || (1e-5..1e9).contains(&value.abs());
    match scientific.parse::<f64>() {
        Ok(rounded) if is_moderate => rounded.to_string(),
        _ => scientific,
    }
}

impl<'a> Column<'a> {
    /// The columns of `reading` that claim to be answers. There is always at least one.
    ///
    /// `earlier` is how the program printed its decimals at a smaller n.
    pub(super) fn answers(
        reading: &'a Reading,
        expected: &'a Expected,
        tolerance: Option<f64>,
        earlier: Option<Precision>,
    ) -> Vec<Self> {
        let mut columns: Vec<&Vec<Number>> = reading.columns.iter().collect();
        if !columns.iter().all(|values| is_extra(values, &reading.totals, expected)) {
            columns.retain(|values| !is_extra(values, &reading.totals, expected));
        }
        let column = |values: &'a Vec<Number>| {
            let kind = kind(values, expected, tolerance, earlier);
            let cell = |(number, &total)| kind.cell(number, total, expected);
            Self { cells: values.iter().zip(&reading.totals).map(cell).collect(), kind, expected }
        };
        columns.into_iter().map(column).collect()
    }

    pub(super) fn precision(&self) -> Option<Precision> {
        if let Kind::Decimals(precision) = self.kind { Some(precision) } else { None }
    }
}

impl Kind {
    /// Judges `number` as the value for `total`.
    pub(super) fn cell<'a>(self, number: &'a Number, total: i64, expected: &Expected) -> Cell<'a> {
        let truth = expected.probability(total);
        let probability = match self {
            Self::Counts => number.value / expected.bits().exp2(),
            Self::Fractions => number.value,
            Self::Decimals(precision) => number.value / precision.scale,
        };
        let exact = || number.exact(expected.most_digits());
        let is_right = match self {
            Self::Counts => exact().is_some_and(|(count, _)| count == expected.ways(total)),
            Self::Fractions => exact().is_some_and(|(top, bottom)| {
                top * expected.rolls() == expected.ways(total) * bottom
            }),
            Self::Decimals(precision) => (probability - truth).abs() <= precision.allowance(truth),
        };
        Cell { total, number, probability, truth, is_right }
    }
}

/// Tells counts from fractions, percentages and plain probabilities, by their form and their sum.
fn kind(
    values: &[Number],
    expected: &Expected,
    tolerance: Option<f64>,
    earlier: Option<Precision>,
) -> Kind {
    let any = |form| values.iter().any(|value| value.form == form);
    let decimals = |scale| Kind::Decimals(Precision::of(values, scale, tolerance));
    // `0.0` and `NaN` show no precision of their own.
    let is_blank = values.iter().all(|value| value.digits == 0);
    if let Some(earlier) = earlier.filter(|_| is_blank) {
        return Kind::Decimals(earlier);
    }
    if any(Form::Percentage) {
        return decimals(100.0);
    }
    if !expected.can_be_exact() {
        return decimals(1.0);
    }
    if any(Form::Fraction) {
        return Kind::Fractions;
    }

    let sum: f64 = values.iter().map(|value| value.value).sum();
    let rolls = expected.bits().exp2();
    let is_whole = |value: &Number| value.value.fract() == 0.0 || value.value.is_infinite();
    let are_whole = values.iter().all(is_whole) && !(is_blank && any(Form::Decimal));
    // Percentages may have their sign only in a header, but they add up to about 100. A program
    // that has printed them before is still believed to when its sum has gone far wrong.
    let slack = if earlier.is_some_and(|earlier| earlier.scale == 100.0) { 90.0 } else { 10.0 };
    let are_percentages = any(Form::Decimal) && (sum - 100.0).abs() < slack;
    let add_up_to_rolls = (sum / rolls - 1.0).abs() < 1e-6 && rolls > 1.0;
    if add_up_to_rolls || (are_whole && !are_percentages) {
        Kind::Counts
    } else {
        decimals(if are_percentages { 100.0 } else { 1.0 })
    }
}

/// Whether a column is no answer, but something else that tables hold: the number of dice, faces
/// or rolls on every row, the number of the row, or a running sum.
fn is_extra(values: &[Number], totals: &[i64], expected: &Expected) -> bool {
    let (first, last) = (&values[0], &values[values.len() - 1]);
    let dice = expected.dice;
    if values.iter().all(|value| value.text == first.text) {
        let is_rolls =
            first.value.is_infinite() || (first.value.log2() - expected.bits()).abs() < 1e-9;
        let is_question = [dice.count(), dice.faces()].map(|it| it as f64).contains(&first.value);
        // For one die, a column of ones may just as well be the counts.
        return first.form == Form::Integer && first.value > 1.0 && (is_question || is_rolls);
    }
    // In order of totals the answer rises and then falls, so a sorted column is something else.
    let in_order = totals.is_sorted() || totals.iter().rev().is_sorted();
    let sizes = || values.iter().map(|value| value.value);
    let is_running = in_order
        && (sizes().is_sorted() || sizes().rev().is_sorted())
        && first.value != last.value
        && !(first.is_zero() && dice.count() == 1 && values[1].value == last.value);
    let numbers_rows = sizes().zip(sizes().skip(1)).all(|(above, below)| below == above + 1.0);
    is_running || numbers_rows
}
