//! The likely cause of a wrong answer.
//!
//! A cause is named only when redoing the mistake gives what the program printed, or when the
//! output has a property that no right answer has.

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::column::{Column, Kind, significant};
use super::expected::Expected;
use crate::read::{Form, Number};
use crate::report::Mistake;

const INTEGER_WIDTHS: [u32; 3] = [32, 64, 128];

/// The moduli that programming contests ask for.
const CONTEST_MODULI: [u32; 2] = [1_000_000_007, 998_244_353];

/// A wrong column, and the value in it that is furthest from the truth.
pub(super) struct Evidence<'e> {
    pub(super) column: &'e Column<'e, 'e>,
    pub(super) totals: &'e [i64],
    pub(super) expected: &'e Expected,
    pub(super) total: i64,
    pub(super) value: &'e Number<'e>,
}

impl Evidence<'_> {
    /// The first cause that fits, and its mistake if the search has more to say about that.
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

    /// Whether dividing `ways` by `rolls` gives what was printed.
    fn is_reproduced_by(&self, ways: &BigInt, rolls: &BigInt) -> bool {
        let exact = || self.value.exact(self.expected.most_digits());
        match self.column.kind {
            Kind::Counts => {
                exact().is_some_and(|(count, _)| count == *ways)
                    && *ways != self.expected.ways(self.total)
            }
            Kind::Fractions if rolls.is_zero() => !self.value.value.is_finite(),
            Kind::Fractions => exact().is_some_and(|(top, bottom)| top * rolls == ways * bottom),
            Kind::Decimals(precision) => {
                let (Some(ways), Some(rolls)) = (ways.to_f64(), rolls.to_f64()) else {
                    return false;
                };
                let (quotient, printed) = (ways / rolls, self.value.value / precision.scale);
                if rolls == 0.0 {
                    return !printed.is_finite();
                }
                let slack = precision.allowance(quotient.abs()) + 1e-6 * quotient.abs();
                let has_changed = (quotient - self.expected.probability(self.total)).abs() > slack;
                has_changed && (quotient - printed).abs() <= slack && !self.value.is_zero()
            }
        }
    }

    fn running_totals(&self) -> Option<String> {
        let mut so_far = 0.0;
        let mut is_sum_so_far = |(value, &total): (&Number, &i64)| {
            so_far += self.expected.probability(total);
            (self.column.probability(value, self.expected) - so_far).abs() < 0.011
        };
        let cause = "These are running totals: each is the chance of that total or less. Give \
                     the chance of each total alone.";
        self.pairs().all(&mut is_sum_so_far).then(|| cause.into())
    }

    /// Detects a row built from a subnormal first entry, 1/rolls, whose error every value shares.
    fn subnormal_start(&self) -> Option<String> {
        // Below 2⁻¹⁰²², a double is a whole multiple of 2⁻¹⁰⁷⁴.
        let multiple = (1074.0 - self.expected.bits()).exp2();
        let expected_error = multiple.round() / multiple - 1.0;
        let printed = self.column.probability(self.value, self.expected);
        let error = printed / self.expected.probability(self.total) - 1.0;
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
        let (ways, rolls) = (self.expected.ways(self.total), self.expected.rolls());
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
        let ways = self.expected.can_be_exact().then(|| self.expected.ways(self.total))?;
        let is_modulus = |&modulus: &u32| {
            ways >= modulus.into()
                && self.is_reproduced_by(&(&ways % modulus), self.expected.rolls())
        };
        let modulus = CONTEST_MODULI.into_iter().find(is_modulus)?;
        Some(format!("The counts are reduced modulo {modulus}."))
    }

    fn float_overflow(&self) -> Option<String> {
        let is_blank = |value: &Number| value.is_zero() || value.form == Form::NotFinite;
        if !self.column.values.iter().all(is_blank) && self.value.form != Form::NotFinite {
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
        self.column.values.iter().all(Number::is_zero).then(|| cause.into())
    }

    fn rounded_count(&self) -> Option<String> {
        if matches!(self.column.kind, Kind::Decimals(_)) {
            return None;
        }
        let cause = match self.error() / self.expected.peak() {
            error if error < 1e-12 && self.value.digits >= 12 || error < 1e-14 => {
                "The counts were rounded in floating point. A double holds only about 16 digits."
            }
            error if error < 1e-5 && self.value.last_place > 0 => {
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
        let could_be_single = |value: &Number| {
            let unit = 10_f64.powi(value.last_place).max(1e-15 * value.value);
            (f64::from(value.value as f32) - value.value).abs() <= unit
        };
        // 32-bit floats widened before the last division look like doubles, but fail at a small n.
        let is_single =
            self.column.values.iter().all(could_be_single) || self.expected.bits() < 64.0;
        let error = self.error() / self.expected.peak();
        ((1e-9..2e-6).contains(&error) && is_single).then(|| cause.into())
    }

    fn wrong_sum(&self) -> Option<String> {
        let (sum, slack) = self.sum();
        // NaN fails this too.
        if !((sum - 1.0).abs() > slack && sum.is_finite()) {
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
        let is_under = |(value, &total): (&Number, &i64)| {
            !self.column.is_right(value, total, self.expected)
                && self.column.probability(value, self.expected) < self.expected.probability(total)
        };
        let has_some_right = self.pairs().any(|(value, &total)| {
            !value.is_zero() && self.column.is_right(value, total, self.expected)
        });
        let hint = if has_some_right && !self.pairs().any(is_under) {
            " Some rolls are counted twice: is a reused array cleared in full?"
        } else {
            ""
        };
        Some(format!("{fact}{hint}"))
    }

    fn simulation(&self) -> Option<String> {
        let (sum, slack) = self.sum();
        let is_lopsided = self
            .pairs()
            .zip(self.column.values.iter().rev())
            .any(|((value, _), mirror)| value.value != mirror.value);
        let cause = "The values are near the truth but uneven, as from rolling dice at random. \
                     Count the ways instead.";
        ((sum - 1.0).abs() <= slack && is_lopsided && self.error() < 0.2 * self.expected.peak())
            .then(|| cause.into())
    }

    fn pairs(&self) -> impl Iterator<Item = (&Number<'_>, &i64)> {
        self.column.values.iter().zip(self.totals)
    }

    /// How far the worst value is from the truth, as a probability.
    fn error(&self) -> f64 {
        let printed = self.column.probability(self.value, self.expected);
        (printed - self.expected.probability(self.total)).abs()
    }

    /// The sum of the probabilities, and how far from 1 rounding could take it.
    fn sum(&self) -> (f64, f64) {
        let probability = |value| self.column.probability(value, self.expected);
        let slack = match self.column.kind {
            Kind::Decimals(precision) => {
                let allowance = |&total| precision.allowance(self.expected.probability(total));
                self.totals.iter().map(allowance).sum::<f64>() / 2.0
            }
            _ => 1e-11,
        };
        (self.column.values.iter().map(probability).sum(), slack)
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
