//! The chance of a range from one average round the circle, with its terms in `f64`.

use dicesum_core::precise::{Double, Long, Precise};
use dicesum_tuned::{Sum, Tilt};
use num_complex::Complex64;

use super::budget::Budget;
use super::circle::Circle;
use super::estimate::Bounded;

/// The chance of the offsets from `first` to `last`.
pub(super) fn between(
    sum: &Sum,
    (first, last): (u64, u64),
    budget: &mut Budget,
) -> Option<Bounded> {
    // Turn the dice over if need be, so that the range starts at or below the mean.
    let (level, span) = (Tilt::new(sum, 0.0), sum.span());
    if (Double::from(first) - level.mean).high > 0.0 {
        lower_range(Tilt::new(&sum.reflected(), 0.0), span - last, span - first, budget)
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
    let tilt =
        if centre == last { level.aimed_at(last, || budget.spend_on_point())? } else { level };

    // One total has a tilted chance of about 1/s, and e⁻³⁶ of that is below the last bit of an f64.
    let depth = 36.0 + tilt.deviation.ln_1p();
    let window = tilt.window(centre, depth, || budget.spend_on_point())?;
    let last = last.min(*window.end());
    let width = last - first.max(*window.start()) + 1;
    // With an odd number of points, all but the first come in conjugate pairs.
    let points = (window.end() - window.start() + 1) | 1;

    // Multiplying a term by the series adds up the range, with each total's tilt undone.
    let mut circle = Circle::new(&tilt, points);
    let largest = circle.series(0, width).re;
    let (mut value, mut sizes, mut in_exponents) = (Double::from(largest), largest, 0.0);
    circle.walk(depth, budget, |circle, j, log_size, budget| {
        budget.spend_on_phase()?;
        let pair = Complex64::from_polar(2.0 * log_size.exp(), circle.phase(j, last))
            * circle.series(j, width);
        value = value + pair.re.into();
        sizes += pair.norm();
        in_exponents += pair.norm() * log_size.abs() * tilt.sum.dice().len().isqrt() as f64;
        Some(())
    })?;
    let [value, sizes, in_exponents] =
        [value.high, sizes, in_exponents].map(|sum| sum / points as f64);

    // Each of the two tails outside the window adds error twice: it is left out, and it wraps
    // round. Small terms are left out too, and no term's series is larger than the first's.
    let left_out = (4.0 + largest) * (-depth).exp();
    let rounding = f64::EPSILON * (8.0 * sizes + 2.0 * in_exponents);
    let error = left_out + rounding + powers(centre) * (value.abs() + sizes);
    Some(scaled(tilt.weight(centre)? / rolls, value, error))
}

/// `scale` × (`value` ± `error`), with the scale rounded to 53 bits.
fn scaled(scale: Precise, value: f64, error: f64) -> Bounded {
    let scale = Bounded::within(Long::from_wide(scale.to_wide()), f64::EPSILON);
    scale * Bounded { value: value.into(), error: error.into() }
}
