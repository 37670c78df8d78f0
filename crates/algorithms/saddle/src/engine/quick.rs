//! The chance of a range from one average round the circle, with its terms in `f64`.

use dicesum_core::precise::{Double, Precise};
use dicesum_tuned::Sum;

use super::budget::Budget;
use super::circle;
use super::estimate::Bounded;
use super::tilt::Tilt;

/// The chance of the offsets from `first` to `last`.
pub(super) fn between(
    [sum, reflected]: &[Sum; 2],
    (first, last): (u64, u64),
    budget: &mut Budget,
) -> Option<Bounded> {
    // Turn the dice over if need be, so that the range starts at or below the mean.
    let level = Tilt::new(sum, reflected, 0.0);
    if (Double::from(first) - level.mean).high > 0.0 {
        lower_range(Tilt::new(reflected, sum, 0.0), sum.span() - last, sum.span() - first, budget)
    } else {
        lower_range(level, first, last, budget)
    }
}

/// The chance of the offsets from `first` to `last`, where `first` is not above the mean of the
/// untilted dice, `level`.
fn lower_range(level: Tilt, first: u64, last: u64, budget: &mut Budget) -> Option<Bounded> {
    let rolls = level.weight(0)?;
    // A power multiplies the error of its base. Both the scale and the terms are such powers.
    let dice: f64 = level.sum.dice().map(|(_, count)| count as f64).sum();
    let powers = |offset: u64| 2_f64.powi(-103) * (dice + offset as f64);
    if last == 0 {
        return Some(scaled(level.sum.at(Precise::ZERO) / rolls, 1.0, powers(0)));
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
    let error = beyond_window + sum.error + powers(centre) * (sum.value.abs() + sum.size);
    Some(scaled(tilt.weight(centre)? / rolls, sum.value, error))
}

/// `scale` × (`value` ± `error`), with the scale rounded to 53 bits.
fn scaled(scale: Precise, value: f64, error: f64) -> Bounded {
    let scale = Bounded::within(scale.to_wide().into(), f64::EPSILON);
    scale * Bounded { value: value.into(), error: error.into() }
}
