//! The likely cause of a wrong answer.
//!
//! A cause is named only when redoing the mistake gives what the program printed, or when the
//! output has a property that no right answer has.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::column::{Cell, Column, Kind, significant};
use super::expected::Expected;
use crate::read::Form;
use crate::report::Mistake;

const INTEGER_WIDTHS: [u32; 3] = [32, 64, 128];

/// The moduli that programming contests ask for.
const CONTEST_MODULI: [u32; 2] = [1_000_000_007, 998_244_353];

/// A wrong column, and the value in it that is furthest from the truth.
pub(super) struct Evidence<'e> {
    pub(super) column: &'e Column<'e>,
    pub(super) expected: &'e Expected,
    pub(super) worst: &'e Cell<'e>,
}

impl Evidence<'_> {
    /// The first cause that fits, in words, and also as a [`Mistake`] if it is one of those.
    pub(super) fn likely_cause(&self) -> (Option<String>, Option<Mistake>) {
        type Test<'e> = fn(&Evidence<'e>) -> Option<String>;
        let tests: [(Test, _); 10] = [
            (Self::running_totals, None),
            (Self::subnormal_start, None),
            (Self::float_overflow, None),
            (Self::integer_overflow, Some(Mistake::IntegerOverflow)),
            (Self::contest_modulus, None),
            (Self::integer_division, None),
            (Self::rounded_count, None),
            (Self::single_precision, None),
            (Self::wrong_sum, None),
            (Self::simulation, Some(Mistake::Simulation)),
        ];
        let mut causes = tests.into_iter().map(|(test, mistake)| (test(self), mistake));
        causes.find(|(cause, _)| cause.is_some()).unwrap_or_default()
    }

    /// The dice, as in `6^12`.
    fn power(&self) -> String {
        format!("{}^{}", self.expected.dice.faces(), self.expected.dice.count())
    }

    /// Whether a program that had these spoilt `ways` and `rolls` would print the worst value.
    fn is_reproduced_by(&self, ways: &BigInt, rolls: &BigInt) -> bool {
        let &Cell { total, number, probability, truth, .. } = self.worst;
        let exact = || number.exact(self.expected.most_digits());
        match self.column.kind {
            Kind::Counts => {
                exact().is_some_and(|(count, _)| count == *ways)
                    && *ways != self.expected.ways(total)
            }
            _ if rolls.is_zero() => !number.value.is_finite(),
            Kind::Fractions => exact().is_some_and(|(top, bottom)| top * rolls == ways * bottom),
            Kind::Decimals(precision) => {
                let [ways, rolls] = [ways, rolls].map(|it| it.to_f64().unwrap_or(f64::NAN));
                let quotient = ways / rolls;
                let slack = precision.allowance(quotient.abs()) + 1e-6 * quotient.abs();
                let has_changed = (quotient - truth).abs() > slack;
                has_changed && (quotient - probability).abs() <= slack && !number.is_zero()
            }
        }
    }

    fn running_totals(&self) -> Option<String> {
        let mut so_far = 0.0;
        let is_sum_so_far = |cell: &Cell| {
            so_far += cell.truth;
            (cell.probability - so_far).abs() < 0.011
        };
        let cause = "These are running totals: each is the chance of that total or less. Give \
                     the chance of each total alone.";
        self.column.cells.iter().all(is_sum_so_far).then(|| cause.into())
    }

    /// Detects a row built from a subnormal first entry, 1/rolls, whose error every value shares.
    fn subnormal_start(&self) -> Option<String> {
        // Below 2⁻¹⁰²², a double is a whole multiple of 2⁻¹⁰⁷⁴.
        let multiple = (1074.0 - self.expected.bits()).exp2();
        let expected_error = multiple.round() / multiple - 1.0;
        let printed = self.worst.probability;
        let error = printed / self.worst.truth - 1.0;
        let is_reproduced = (0.5..2.0).contains(&(error / expected_error)) && printed > 0.0;
        (self.expected.bits() > 1022.0 && is_reproduced).then(|| {
            format!(
                "The first probability, 1/{}, has gone subnormal: below 2.2e-308 a double loses \
                 digits, and every value is built on that one. Start from 1, and scale as you go.",
                self.power()
            )
        })
    }

    fn integer_overflow(&self) -> Option<String> {
        if !self.expected.can_be_exact() {
            return None;
        }
        let (ways, rolls) = (self.expected.ways(self.worst.total), self.expected.rolls());
        let explains = |ways: &BigInt, rolls: &BigInt| self.is_reproduced_by(ways, rolls);
        // Widest first: what has wrapped at 64 bits has the low 32 bits of the truth too.
        for bits in INTEGER_WIDTHS.into_iter().rev() {
            let (all_ways, all_rolls) = (overflowed(&ways, bits), overflowed(rolls, bits));
            if all_rolls.iter().any(|rolls| explains(&ways, rolls)) {
                let power = self.power();
                return Some(format!(
                    "{bits}-bit overflow: the number of rolls, {power}, does not fit a {bits}-bit \
                     integer."
                ));
            }
            let divisors = || all_rolls.iter().chain([rolls]);
            if all_ways.iter().any(|ways| divisors().any(|rolls| explains(ways, rolls))) {
                return Some(format!(
                    "{bits}-bit overflow: the largest counts do not fit a {bits}-bit integer."
                ));
            }
        }
        None
    }

    fn contest_modulus(&self) -> Option<String> {
        let ways = self.expected.can_be_exact().then(|| self.expected.ways(self.worst.total))?;
        let is_modulus = |&modulus: &u32| {
            ways >= modulus.into()
                && self.is_reproduced_by(&(&ways % modulus), self.expected.rolls())
        };
        let modulus = CONTEST_MODULI.into_iter().find(is_modulus)?;
        Some(format!("The counts are reduced modulo {modulus}."))
    }

    fn float_overflow(&self) -> Option<String> {
        let is_blank = |cell: &Cell| cell.number.is_zero() || cell.number.form == Form::NotFinite;
        if !self.column.cells.iter().all(is_blank) && self.worst.number.form != Form::NotFinite {
            return None;
        }
        let (name, largest) = match self.expected.bits() {
            1024.0.. => ("double", "1.8e308"),
            128.0.. => ("32-bit float", "3.4e38"),
            _ => return None,
        };
        Some(format!(
            "The number of rolls, {}, is past {largest}, so as a {name} it is infinite. Divide by \
             the faces after each die instead.",
            self.power()
        ))
    }

    fn integer_division(&self) -> Option<String> {
        let cause = "Every value is zero, as when one integer is divided by another.";
        self.column.cells.iter().all(|cell| cell.number.is_zero()).then(|| cause.into())
    }

    fn rounded_count(&self) -> Option<String> {
        if matches!(self.column.kind, Kind::Decimals(_)) {
            return None;
        }
        let cause = match self.error() {
            error if error < 1e-12 && self.worst.number.digits >= 12 || error < 1e-14 => {
                "The counts were rounded in floating point. A double holds only about 16 digits."
            }
            error if error < 1e-5 && self.worst.number.last_place > 0 => {
                "The counts are printed with too few digits. Print them as integers."
            }
            error if error < 1e-6 => "The counts were rounded, as by a 32-bit float.",
            _ => return None,
        };
        Some(cause.into())
    }

    fn single_precision(&self) -> Option<String> {
        let cause = "The values are right to about 7 digits, as with 32-bit floats. Use doubles, \
                     or check it with a tolerance of 1e-6.";
        let could_be_single = |&Cell { number, .. }: &Cell| {
            let unit = 10_f64.powi(number.last_place).max(1e-15 * number.value);
            (f64::from(number.value as f32) - number.value).abs() <= unit
        };
        // Counts kept in 32-bit floats and then divided as doubles do not look like 32-bit floats.
        // But with so few rolls, doubles could not have made an error of this size.
        let is_single =
            self.column.cells.iter().all(could_be_single) || self.expected.bits() < 64.0;
        ((1e-9..2e-6).contains(&self.error()) && is_single).then(|| cause.into())
    }

    fn wrong_sum(&self) -> Option<String> {
        let (sum, slack) = self.sum();
        // A sum that is NaN or infinite is no use as evidence.
        if !sum.is_finite() || (sum - 1.0).abs() <= slack {
            return None;
        }
        let fact = match self.column.kind {
            Kind::Counts => format!(
                "The counts add up to {}, not {}.",
                significant(sum * self.expected.bits().exp2(), 12),
                self.power()
            ),
            _ => format!("The probabilities add up to {}, not 1.", significant(sum, 6)),
        };
        let mut cells = self.column.cells.iter();
        let is_under = |cell: &Cell| !cell.is_right && cell.probability < cell.truth;
        let has_some_right = cells.clone().any(|cell| cell.is_right && !cell.number.is_zero());
        let hint = if has_some_right && !cells.any(is_under) {
            " Some rolls are counted twice: is a reused array cleared in full?"
        } else {
            ""
        };
        Some(format!("{fact}{hint}"))
    }

    fn simulation(&self) -> Option<String> {
        let (sum, slack) = self.sum();
        let values = self.column.cells.iter().map(|cell| cell.number.value);
        let is_lopsided = values.clone().ne(values.rev());
        let cause = "The values are near the truth but uneven, as from rolling dice at random. \
                     Count the ways instead.";
        ((sum - 1.0).abs() <= slack && is_lopsided && self.error() < 0.2).then(|| cause.into())
    }

    /// How far the worst value is from the truth, as a share of the highest probability.
    fn error(&self) -> f64 {
        self.worst.error() / self.expected.peak()
    }

    /// The sum of the probabilities, and how far from 1 rounding could take it.
    fn sum(&self) -> (f64, f64) {
        let cells = || self.column.cells.iter();
        let slack = self.column.precision().map_or(1e-11, |precision| {
            cells().map(|cell| precision.allowance(cell.truth)).sum::<f64>() / 2.0
        });
        (cells().map(|cell| cell.probability).sum(), slack)
    }
}

/// What `number` becomes in an integer of so many `bits`, if it does not fit: wrapped, with and
/// without a sign, or stuck at a limit, as a cast from floating point leaves it.
fn overflowed(number: &BigInt, bits: u32) -> Vec<BigInt> {
    let half: BigInt = BigInt::one() << (bits - 1);
    if number.abs() < half {
        return Vec::new();
    }
    let unsigned = number % (&half * 2);
    let signed = (number + &half) % (&half * 2) - &half;
    let mut results = vec![unsigned, signed, &half - 1, -half];
    results.retain(|result| result != number);
    results
}
