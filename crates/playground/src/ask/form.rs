//! What was typed under "Ask", and what it means.

use std::fmt::Display;
use std::ops::RangeInclusive;

use dicesum::registry::Numbers;
use dicesum::{Cost, Pool, Precision, Share, Solver, parse_number};
use serde::Deserialize;

use crate::algorithm_named;

/// The forecasts are for native code on a desktop. A browser is slower, and a phone has less room.
pub(crate) const MOST_SECONDS: f64 = 10.0;
pub(crate) const MOST_BYTES: f64 = 500e6;

#[derive(Deserialize)]
pub(crate) struct Form {
    pool: String,
    question: Choice,
    /// The total, share or rival pool that the question is about.
    #[serde(default)]
    value: String,
    /// The upper end of a range.
    #[serde(default)]
    to: String,
    /// Significant digits. Without it, the same as in the command's table.
    digits: Option<u32>,
    algorithm: Option<String>,
    numbers: Option<Numbers>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Choice {
    Table,
    Exactly,
    AtLeast,
    AtMost,
    Between,
    Quantile,
    Versus,
}

pub(super) enum Question {
    Table,
    /// Some totals, and the words for them.
    Chance(RangeInclusive<i64>, String),
    Quantile(Share),
    Versus(Pool),
}

impl Form {
    pub(super) fn pool(&self) -> Result<Pool, String> {
        self.pool.trim().parse().map_err(at("The pool"))
    }

    pub(super) fn question(&self) -> Result<Question, String> {
        let value = self.value.trim();
        let total = || parse_number(value).map_err(at("The total"));
        Ok(match self.question {
            Choice::Table => Question::Table,
            Choice::Exactly => total().map(|k| Question::Chance(k..=k, format!("exactly {k}")))?,
            Choice::AtLeast => {
                total().map(|k| Question::Chance(k..=i64::MAX, format!("at least {k}")))?
            }
            Choice::AtMost => {
                total().map(|k| Question::Chance(i64::MIN..=k, format!("at most {k}")))?
            }
            Choice::Between => {
                let least = total()?;
                let most = parse_number(self.to.trim()).map_err(at("The second total"))?;
                if least > most {
                    return Err(format!(
                        "no total is at least {least} and at most {most}\nPut the lower total first."
                    ));
                }
                Question::Chance(least..=most, format!("from {least} to {most}"))
            }
            Choice::Quantile => Question::Quantile(value.parse().map_err(at("The share"))?),
            Choice::Versus => Question::Versus(value.parse().map_err(at("The other pool"))?),
        })
    }

    pub(super) fn precision(&self) -> Precision {
        Precision::Digits(self.digits.unwrap_or(6))
    }

    /// As in the command, a mean of 3500003.5 is not rounded to a whole number unless that is asked.
    pub(super) fn precision_for(&self, size: f64) -> Precision {
        Precision::Digits(self.digits.unwrap_or((size.abs().log10() as u32 + 3).max(6)))
    }

    /// Whether the answer shows ways or a fraction, which the command does while they are short.
    pub(super) fn shows_counts(&self, pool: &Pool) -> bool {
        let is_short = pool.rolls().is_some_and(|rolls| rolls <= 10_000_000_000);
        is_short && self.numbers != Some(Numbers::Float)
    }

    pub(super) fn solver(&self) -> Result<Solver, String> {
        let limits = Cost::new(MOST_SECONDS, MOST_BYTES);
        let mut solver = Solver::new().limits(limits).precision(self.precision());
        if let Some(name) = &self.algorithm {
            solver = solver.algorithm(algorithm_named(name)?);
        }
        if let Some(numbers) = self.numbers {
            solver = solver.numbers(numbers);
        }
        Ok(solver)
    }
}

/// Says which field an error is in.
fn at<E: Display>(field: &'static str) -> impl Fn(E) -> String {
    move |error| format!("{field}: {error}")
}
