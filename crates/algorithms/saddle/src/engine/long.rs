//! The average round the circle again, to 250 bits, and for running sums of any order.
//!
//! Running sums divide the polynomial by 1 − x, so each term is divided by that too. The tilt keeps
//! x inside the unit circle, where 1 / (1 − x)^*order* is at most K = 1 / (1 − r)^*order*. Every error
//! below is a multiple of K.

use dicesum_core::precise::{Complex, Double, Long, Ring};
use dicesum_tuned::Tilt;

use super::budget::Budget;
use super::circle::Circle;
use super::estimate::Bounded;

/// Running sums need a tilt, so that the weights of far totals die away. Moving the mean by this
/// many standard deviations costs only e^(4²/2) in accuracy.
const LEAST_SHIFT: f64 = 4.0;

/// 2⁻²³⁶: the error of a few hundred operations on [`Long`] numbers.
const ROUNDING: f64 = 1.0 / (1_u128 << 118) as f64 / (1_u128 << 118) as f64;

/// The relative error of a term in `f64`, whose exponent of up to 150 is rounded a few times.
const ROUGH_ERROR: f64 = 1e-12;

/// How good a running sum must be.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// Its relative error should be about e^−`depth`, unless the terms cancel.
    pub(super) depth: f64,
    /// If it is sure to be below this, it need not be worked out.
    pub(super) negligible: Long,
}

/// The running sum of this `order` at the offset `last`, which is above 0 and not above the mean of
/// the untilted dice, `level`. The order 0 is the chance itself.
pub(super) fn running_sum(
    level: Tilt,
    order: usize,
    last: u64,
    goal: Goal,
    budget: &mut Budget,
) -> Option<Bounded> {
    let gentlest = if order == 0 { 0.0 } else { -(LEAST_SHIFT / level.deviation).min(1.0) };
    let aimed = level.aimed_at(last, || budget.spend_on_point())?;
    let tilt = if aimed.slope > gentlest { Tilt::new(level.sum, gentlest) } else { aimed };
    let depth = goal.depth + tilt.deviation.ln_1p();
    let window = tilt.window(last, depth, || budget.spend_on_point())?;
    // The weights from d places on add up to at most 2^order·K·r^(d/2), so these are far enough.
    let fading = if order == 0 { 0.0 } else { 2.0 * depth / -tilt.slope };
    let reach = (last - window.start()).max(window.end() - last);
    let points = (fading as u64).checked_add(reach + 1)? | 1;

    budget.spend_on_long_terms(3)?;
    let (one, ratio, root) = (Long::ONE, Long::from(tilt.ratio), root_of_unity(points));
    let untilt = one / (ratio.power(last) * tilt.sum.at(one));
    let term = |j: u64| {
        let turned = root.power(j);
        let x = turned.map(|part| part * ratio);
        // 1 / (1 − x) is the conjugate of 1 − x, over its size squared.
        let conjugate_below = Complex { re: one - x.re, im: x.im };
        let per_norm = if order == 0 { one } else { one / conjugate_below.norm_sqr() };
        let sums = conjugate_below.map(|part| part * per_norm).power(order as u64);
        let back = Complex { im: -turned.im, ..turned }.power(last % points);
        (tilt.sum.at(x) * back * sums).re * untilt
    };
    // No term is larger than the first, so nor is their average.
    let first = term(0);
    if first < goal.negligible {
        return Some(Bounded { value: Long::ZERO, error: first });
    }

    // Small terms need few digits, so they are added in f64, as shares of the first. The large ones
    // are only listed, so that too many of them are refused before any is made.
    let most_rough = (-depth).exp() * points as f64 / (100.0 * ROUGH_ERROR);
    let (mut rough, mut rough_size, mut large) = (Double::ZERO, 0.0, Vec::new());
    Circle::new(&tilt, points).walk(depth, budget, |circle, j, log_size, budget| {
        let sums = (tilt.slope.exp_m1() / circle.power_less_one(j, 1)).powu(order as u32);
        let size = log_size.exp() * sums.norm();
        if size > most_rough {
            large.push(j);
            budget.can_afford_long_terms(large.len())?;
        } else if size > (-depth).exp() {
            budget.spend_on_phase()?;
            rough = rough + (size * (circle.phase(j, last) + sums.arg()).cos()).into();
            rough_size += size;
        }
        Some(())
    })?;
    budget.spend_on_long_terms(large.len())?;
    // The term at −j is the conjugate of that at j.
    let half = large.iter().fold(first * rough.into(), |all, &j| all + term(j));

    // Two tails wrap round, the weights do, and the smallest terms are left out.
    let left_out = (3.0 + 2_f64.powi(order as i32)) * (-depth).exp();
    // The point j carries j times the error of the root, and powers multiply that again.
    let powers = 2.0 * tilt.sum.span() as f64 + points as f64;
    let roots: f64 = large.iter().map(|&j| j as f64 + 1.0).sum();
    let rough_error = ROUGH_ERROR + 2_f64.powi(-101) * tilt.sum.span() as f64;
    let rounding = ROUNDING * powers * (1.0 + roots) + rough_error * rough_size;
    let error = first * (left_out + 2.0 * rounding / points as f64).into();
    Some(Bounded { value: (first + half + half) / points.into(), error })
}

/// e^(2πi / `order`), by Newton's method on z^`order` = 1 from a start that has 106 bits right.
fn root_of_unity(order: u64) -> Complex<Long> {
    let start = Complex::on_circle(Double::ONE / order.into()).map(Long::from);
    (0..3).fold(start, |root, _| {
        let Complex { re, im } = root.power(order);
        let miss = Complex { re: re - 1_u64.into(), im };
        root + root * miss.map(|part| -part / order.into())
    })
}
