//! Finding the few terms round the circle that matter, with a proof that the others do not.
//!
//! At the angle θ, let φ be a tilted die's polynomial over its value at θ = 0. A term's size is
//! the product of |φ| over all the dice. Two bounds show where that is negligible.
//!
//! - **Skipping.** Let H² be the sum of 1 − |φ|² over the dice, so the size is at most e^(−H²/2).
//!   H is the root mean square of some chords of the circle, so by the triangle inequality it
//!   changes by at most *s* a radian, where *s* is the tilted standard deviation. Where H has room
//!   to spare, so do all the angles within that room over *s*. No peak can be stepped over.
//! - **Stopping.** Cruder bounds rule out everything past some angle, the `horizon`.

use std::f64::consts::TAU;

use dicesum_core::precise::{Complex, Double};
use dicesum_tuned::{Die, Tilt};
use num_complex::Complex64;

use super::budget::Budget;
use super::horizon::horizon;

/// So many evenly spaced `points` round the circle whose radius is the tilt's ratio.
pub(super) struct Circle<'a> {
    tilt: &'a Tilt<'a>,
    points: u64,
    dice: Vec<Loaded<'a>>,
}

/// Some tilted dice of one kind.
struct Loaded<'a> {
    die: &'a Die,
    count: u64,
    /// The die's polynomial at the angle 0, and at the point last visited.
    whole: Double,
    value: Complex<Double>,
}

impl<'a> Circle<'a> {
    pub(super) fn new(tilt: &'a Tilt<'a>, points: u64) -> Self {
        let load = |(die, count): (&'a Die, u64)| {
            let whole = die.at(tilt.ratio);
            Loaded { die, count, whole, value: Complex::real(whole) }
        };
        Self { tilt, points, dice: tilt.sum.dice().map(load).collect() }
    }

    /// Calls `keep` with each point from 1 to halfway round whose term's size is at least
    /// e^−`depth`, and the logarithm of that size. It gives up as soon as the work so far forecasts
    /// more than the budget.
    pub(super) fn walk(
        &mut self,
        depth: f64,
        budget: &mut Budget,
        mut keep: impl FnMut(&Self, u64, f64, &mut Budget) -> Option<()>,
    ) -> Option<()> {
        let turn = horizon(self.tilt, depth, budget)? / TAU;
        let end = (2 + (turn * self.points as f64) as u64).min(self.points / 2 + 1);
        let (mut j, mut visited, seconds_at_start) = (1, 0_u64, budget.seconds_left);
        while j < end {
            budget.spend_on_point()?;
            visited += 1;
            if visited.is_multiple_of(budget.points_between_forecasts()) {
                let spent = seconds_at_start - budget.seconds_left;
                (spent * end as f64 / j as f64 <= seconds_at_start).then_some(())?;
            }
            let (log_size, spread) = self.visit(j);
            if log_size < -depth {
                let room = spread - (2.0 * depth).sqrt();
                j += (0.999 * room / self.tilt.deviation / self.angle(1)).min(end as f64) as u64;
            } else {
                keep(self, j, log_size, budget)?;
            }
            j += 1;
        }
        Some(())
    }

    /// The angle of the point so many `steps` round, in turns from −½ to ½.
    fn turns(&self, steps: u128) -> Double {
        let (points, steps) = (i128::from(self.points), (steps % u128::from(self.points)) as i128);
        Double::from(if steps > points / 2 { steps - points } else { steps }) / points.into()
    }

    fn angle(&self, steps: u128) -> f64 {
        TAU * self.turns(steps).high
    }

    /// Works out each die's polynomial at the point `j`. It gives the logarithm of the term's size,
    /// and the H of the module's doc, which the code calls the spread.
    fn visit(&mut self, j: u64) -> (f64, f64) {
        let point = Complex::on_circle(self.turns(j.into())).map(|part| part * self.tilt.ratio);
        let (mut log_size, mut spread_squared) = (0.0, 0.0);
        for loaded in &mut self.dice {
            loaded.value = loaded.die.at(point);
            let (square, whole) = (loaded.value.norm_sqr(), loaded.whole * loaded.whole);
            let lost = (whole - square).high / whole.high;
            let log_square =
                if lost < 0.5 { (-lost).ln_1p() } else { (square.high / whole.high).ln() };
            log_size += loaded.count as f64 * log_square / 2.0;
            spread_squared += loaded.count as f64 * lost;
        }
        (log_size, spread_squared.sqrt())
    }

    /// The angle of the sum's polynomial over x^`offset`, at the point `j` that was last visited.
    pub(super) fn phase(&self, j: u64, offset: u64) -> f64 {
        let start = -self.turns(u128::from(j) * u128::from(offset));
        let add = |turns, loaded: &Loaded| turns + loaded.value.turns() * loaded.count.into();
        TAU * self.dice.iter().fold(start, add).fraction()
    }

    /// x^`exponent` − 1 at the point `j`, which keeps its digits even next to x = 1.
    pub(super) fn power_less_one(&self, j: u64, exponent: u64) -> Complex64 {
        let log_size = self.tilt.slope * exponent as f64;
        let angle = self.angle(u128::from(j) * u128::from(exponent));
        let re = log_size.exp_m1() * angle.cos() - 2.0 * (angle / 2.0).sin().powi(2);
        Complex64::new(re, log_size.exp() * angle.sin())
    }

    /// 1 + x + … + x^(`width` − 1) at the point `j`.
    pub(super) fn series(&self, j: u64, width: u64) -> Complex64 {
        if width == 1 || j == 0 && self.tilt.slope == 0.0 {
            return (width as f64).into();
        }
        self.power_less_one(j, width) / self.power_less_one(j, 1)
    }
}
