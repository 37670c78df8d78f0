//! The angle past which no term matters, from bounds that are quick and change slowly.

use std::f64::consts::{PI, TAU};

use dicesum_tuned::{Die, Tilt};

use super::budget::Budget;

/// An angle from which, up to π, every term's size is below e^−`depth`.
pub(super) fn horizon(tilt: &Tilt, depth: f64, budget: &mut Budget) -> Option<f64> {
    // Each kind of die's tilted weights, added up.
    let wholes: Vec<f64> = tilt.sum.dice().map(|(die, _)| die.at(tilt.ratio).high).collect();
    let mut angle = PI;
    while log_ceiling(tilt, &wholes, 0.8 * angle) < -depth {
        angle *= 0.8;
    }
    // Move the angle towards 0 in safe steps, until the steps become too small to matter.
    let pairs = pairs(tilt, &wholes);
    loop {
        budget.spend_on_point()?;
        let step = room(&pairs, angle, depth);
        if step <= angle / 4096.0 {
            return Some(angle);
        }
        angle -= step;
    }
}

/// A bound on the logarithm of a term's size that falls as the angle grows. A fair die's polynomial
/// is (1 − x^f) / (1 − x), whose top is at most 1 + |x|^f.
fn log_ceiling(tilt: &Tilt, wholes: &[f64], angle: f64) -> f64 {
    /// An upper bound on the rounding error in one die's logarithm.
    const MARGIN: f64 = 2e-15;
    let below = tilt.slope.exp_m1().hypot(2.0 * tilt.ratio.high.sqrt() * (angle / 2.0).sin());
    let of_dice = |((die, count), whole): ((&Die, u64), &f64)| {
        let Die::Fair(faces) = *die else { return 0.0 };
        let above = 1.0 + (tilt.slope * faces as f64).exp();
        count as f64 * ((above / below / whole).ln() + MARGIN).min(0.0)
    };
    tilt.sum.dice().zip(wholes).map(of_dice).sum()
}

/// The gap between each two neighbouring faces, narrowest first, with the product of their tilted
/// chances times the number of dice.
fn pairs(tilt: &Tilt, wholes: &[f64]) -> Vec<(f64, f64)> {
    let (slope, mut pairs) = (tilt.slope, Vec::new());
    for ((die, count), whole) in tilt.sum.dice().zip(wholes) {
        let scale = count as f64 / (whole * whole);
        if let Die::Listed(faces) = die {
            let weight =
                |(offset, weight): (u64, u64)| weight as f64 * (slope * offset as f64).exp();
            let pair = |two: &[(u64, u64)]| {
                ((two[1].0 - two[0].0) as f64, scale * weight(two[0]) * weight(two[1]))
            };
            pairs.extend(faces.windows(2).map(pair));
        } else {
            // All its gaps are 1, and their products make a geometric series.
            let gaps = die.span() as f64;
            let series = if slope == 0.0 {
                gaps
            } else {
                (2.0 * slope * gaps).exp_m1() / (2.0 * slope).exp_m1()
            };
            pairs.push((1.0, scale * tilt.ratio.high * series));
        }
    }
    pairs.sort_by(|left, right| left.0.total_cmp(&right.0));
    pairs
}

/// How far to each side of `angle` the terms are sure to be below e^−`depth`.
///
/// Each pair of faces adds a term to the H² of [`circle`](super::circle). Using only the narrowest
/// pairs gives a smaller H that changes far more slowly, so every prefix of `pairs` is tried.
fn room(pairs: &[(f64, f64)], angle: f64, depth: f64) -> f64 {
    let (mut spread_squared, mut speed_squared, mut room) = (0.0, 0.0, 0.0_f64);
    // Past a million turns, an `f64` angle is too coarse to be trusted.
    for &(gap, weight) in pairs.iter().take_while(|(gap, _)| gap * angle < 1e6 * TAU) {
        spread_squared += weight * (2.0 * (gap * angle / 2.0).sin()).powi(2);
        speed_squared += weight * gap * gap;
        room =
            room.max((0.999 * spread_squared.sqrt() - (2.0 * depth).sqrt()) / speed_squared.sqrt());
    }
    room
}

#[cfg(test)]
mod tests {
    use dicesum_tuned::Sum;
    use num_complex::Complex64;

    use super::*;

    const DEPTH: f64 = 40.0;

    /// The logarithm of the term's size at `angle`, straight from its definition.
    fn log_size(tilt: &Tilt, angle: f64) -> f64 {
        let size = |die: &Die, angle| {
            let term = |(offset, weight): (u64, u64)| {
                weight as f64 * (Complex64::new(tilt.slope, angle) * offset as f64).exp()
            };
            die.faces().map(term).sum::<Complex64>().norm()
        };
        let of_die = |die| (size(die, angle) / size(die, 0.0)).ln();
        tilt.sum.dice().map(|(die, count)| count as f64 * of_die(die)).sum()
    }

    #[test]
    fn no_term_past_the_horizon_matters() {
        let fair = |faces| Vec::from_iter((0..faces).map(|offset| (offset, 1)));
        // A rare face leaves the others nearly a common step, which makes more peaks.
        let uneven = [
            vec![(0, 1), (1, 1), (3, 1)],
            vec![(0, 1), (1, 1000), (3, 1000)],
            vec![(0, 1), (2, 1000), (5, 1000), (8, 1000)],
            vec![(0, 1000), (7, 1000), (8, 1)],
        ];
        for faces in [fair(2), fair(6)].into_iter().chain(uneven) {
            for count in [30, 100, 1000, 100_000] {
                let mut sum = Sum::new();
                sum.add_weighted(count, &faces).unwrap();
                for slope in [0.0, -0.05, -0.5, -3.0] {
                    let tilt = Tilt::new(&sum, slope);
                    let from = horizon(&tilt, DEPTH, &mut Budget::new(&sum, 1.0)).unwrap();
                    let angles = (0..2000).map(|step| from + PI * f64::from(step) / 2000.0);
                    for angle in angles.take_while(|&angle| angle < PI) {
                        let size = log_size(&tilt, angle);
                        assert!(size < -DEPTH, "{count} of {faces:?}, {slope}, {angle}: {size}");
                    }
                }
            }
        }
    }
}
