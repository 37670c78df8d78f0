//! The chance of any range of totals, for any dice, to a relative 10⁻¹².
//!
//! It is the [lesson](crate)'s method, with three changes.
//!
//! - **Any dice.** The whole sum is tilted (`tilt`), and its exponents, which are as large as the
//!   number of dice, are worked out to 106 bits.
//! - **Any range.** Each term is multiplied by a geometric series over the range (`circle`). No two
//!   tails are subtracted, so a narrow range loses nothing.
//! - **Nothing is assumed.** Uneven dice can have rare far totals, and more peaks round the circle.
//!   So every total and term that is left out has a bound, and the bounds and the rounding are
//!   added up. If they could reach the twelfth digit, there is no answer.

mod budget;
mod circle;
mod horizon;
mod tilt;

use std::ops::RangeInclusive;

use dicesum_core::precise::{Double, Precise};
use dicesum_core::{Number, Wide};
use dicesum_tuned::Sum;

use budget::Budget;
use tilt::Tilt;

/// The largest relative error that is let through: half of what is promised.
const MOST_ERROR: f64 = 5e-13;

/// Answers questions about the totals of a [`Sum`], one at a time.
///
/// ```
/// let mut sum = dicesum_tuned::Sum::new();
/// sum.add_fair(1_000_000_000, 6)?;
/// // Totals are given as offsets from the lowest.
/// let mut engine = dicesum_saddle::engine::Engine::new(&sum, 1.0);
/// let chance = engine.between(2_500_100_000..=sum.span()).unwrap();
/// assert_eq!(format!("{:.12}", chance.to_f64()), "0.032039418395");
/// # Ok::<(), dicesum_tuned::TooLarge>(())
/// ```
#[derive(Clone, Debug)]
pub struct Engine {
    /// The dice without their common step, and the same dice turned over.
    sum: Sum,
    reflected: Sum,
    stride: u64,
    budget: Budget,
}

impl Engine {
    /// An engine that gives up after about `seconds` of work in all. The work is counted and not
    /// timed, so it gives up at the same point on every machine.
    pub fn new(sum: &Sum, seconds: f64) -> Self {
        let (sum, stride) = sum.without_stride();
        Self { reflected: sum.reflected(), budget: Budget::new(&sum, seconds), sum, stride }
    }

    /// The chance of all the totals in a range of offsets together.
    ///
    /// It gives `None` if the error cannot be bounded in time. That happens with a few dice whose
    /// faces are far apart, or for a total that is far less likely than its neighbours.
    pub fn between(&mut self, offsets: RangeInclusive<u64>) -> Option<Wide> {
        let span = self.sum.span();
        let first = offsets.start().div_ceil(self.stride);
        let last = span.min(offsets.end() / self.stride);
        if first > last {
            return Some(Wide::zero());
        } else if (first, last) == (0, span) {
            return Some(Wide::one());
        } else if self.sum.bits() > tilt::MOST_BITS {
            return None;
        }
        // Turn the dice over if need be, so that the range starts at or below the mean.
        self.budget.spend_on_point()?;
        let level = Tilt::new(&self.sum, &self.reflected, 0.0);
        let chance = if (Double::from(first) - level.mean).high > 0.0 {
            let level = Tilt::new(&self.reflected, &self.sum, 0.0);
            lower_range(level, span - last, span - first, &mut self.budget)?
        } else {
            lower_range(level, first, last, &mut self.budget)?
        };
        Some(if chance.exponent >= 0 { Wide::one() } else { chance.to_wide() })
    }
}

/// The chance of the offsets from `first` to `last`, where `first` is not above the mean of the
/// untilted dice, `level`.
fn lower_range(level: Tilt, first: u64, last: u64, budget: &mut Budget) -> Option<Precise> {
    let rolls = level.weight(0)?;
    if last == 0 {
        return Some(level.sum.at(Precise::ZERO) / rolls);
    }
    // Most of the range's chance lies at its total nearest the mean.
    let centre = last.min(level.mean.high as u64);
    let tilt = if centre == last { level.aimed_at(last, budget)? } else { level };

    // One total has a tilted chance of about 1/s, and e⁻³⁶ of that is below the last bit of an f64.
    let depth = 36.0 + tilt.deviation.ln_1p();
    let window = tilt.window(centre, depth, budget)?;
    let range = first.max(*window.start())..=last.min(*window.end());
    let points = (window.end() - window.start() + 1) | 1;
    let sum = circle::average(&tilt, range, points, depth, budget)?;

    // Each tail outside the window adds error twice: it is left out, and it wraps round.
    let beyond_window = 4.0 * (-depth).exp();
    // A power multiplies the error of its base. Both the scale and the terms are such powers.
    let dice: f64 = tilt.sum.dice().map(|(_, count)| count as f64).sum();
    let powers = 2_f64.powi(-103) * (dice + centre as f64) * (sum.value.abs() + sum.size);
    let error = beyond_window + sum.error + powers;
    (error < MOST_ERROR * sum.value).then_some(tilt.weight(centre)? / rolls * sum.value.into())
}
