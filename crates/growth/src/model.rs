//! Fits *overhead + factor × shape(n)* to some points.
//!
//! Everything here is a natural logarithm. That makes each point's error relative, and 6ⁿ cannot
//! overflow.

use crate::series::{Point, median};

/// The degrees of freedom of the Student's t distribution that errors are taken to follow. Its
/// heavy tails give an outlier little influence on the fit.
const TAIL_FREEDOM: f64 = 4.0;

/// How the part of a value that is not overhead depends on *n*.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    /// *n* to this power.
    Power(f64),
    /// *n* log *n*.
    Linearithmic,
    /// *e* to the power of *n* times this.
    Exponential(f64),
}

impl Shape {
    fn log_at(self, n: f64) -> f64 {
        match self {
            Self::Power(exponent) => exponent * n.ln(),
            // Use ln(1 + n), because ln n is zero at n = 1.
            Self::Linearithmic => n.ln() + n.ln_1p().ln(),
            Self::Exponential(log_base) => log_base * n,
        }
    }
}

/// A shape, with the factor and the overhead that fit it to some points.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Model {
    pub(crate) shape: Shape,
    log_overhead: f64,
    log_factor: f64,
    /// How badly it fits. Near the curve this is the sum of the squared errors, in units of the
    /// scatter.
    pub(crate) loss: f64,
}

impl Model {
    /// The best fit of `shape` to `points`, whose logarithms scatter by about `scatter`.
    pub(crate) fn fit(shape: Shape, points: &[Point], scatter: f64) -> Self {
        let logs = points.iter().map(|point| (shape.log_at(point.n), point.value.ln())).collect();
        let problem = Problem { shape, logs, scatter };
        let mut model = problem.first_guess();
        for _ in 0..30 {
            match problem.improve(model) {
                Some(better) => model = better,
                None => break,
            }
        }
        model
    }

    pub(crate) fn overhead(&self) -> f64 {
        self.log_overhead.exp()
    }

    /// The logarithm of the value at `n`, without the overhead.
    pub(crate) fn log_work_at(&self, n: f64) -> f64 {
        self.log_factor + self.shape.log_at(n)
    }

    /// How far above the curve `point` lies.
    pub(crate) fn error(&self, point: &Point) -> f64 {
        point.value.ln() - log_of_sum(self.log_overhead, self.log_work_at(point.n))
    }
}

struct Problem {
    shape: Shape,
    /// The shape and the value at each point.
    logs: Vec<(f64, f64)>,
    scatter: f64,
}

impl Problem {
    fn model(&self, log_overhead: f64, log_factor: f64) -> Model {
        let loss = self.logs.iter().map(|&(shape, value)| {
            let error = value - log_of_sum(log_overhead, log_factor + shape);
            (TAIL_FREEDOM + 1.0) * self.surprise(error).ln_1p()
        });
        Model { shape: self.shape, log_overhead, log_factor, loss: loss.sum() }
    }

    fn surprise(&self, error: f64) -> f64 {
        (error / self.scatter).powi(2) / TAIL_FREEDOM
    }

    /// Tries several places for the knee, where the work overtakes the overhead.
    fn first_guess(&self) -> Model {
        let (first, last) = (self.logs[0].0, self.logs[self.logs.len() - 1].0);
        let inside = self.logs.iter().rev().step_by(self.logs.len().div_ceil(8));
        let guesses = inside.map(|logs| logs.0).chain([first - 2.0, last + 2.0]).map(|knee| {
            let factors = self.logs.iter().map(|&(shape, value)| value - log_of_sum(knee, shape));
            let log_factor = median(factors);
            self.model(log_factor + knee, log_factor)
        });
        guesses.min_by(|left, right| left.loss.total_cmp(&right.loss)).expect("there are guesses")
    }

    /// One Gauss-Newton step, in which outliers weigh little. `None` once that stops helping.
    fn improve(&self, model: Model) -> Option<Model> {
        // The normal equations. The small diagonal keeps them solvable when one term has no share.
        let (mut overheads, mut mixed, mut works) = (1e-9, 0.0, 1e-9);
        let (mut overhead_pull, mut work_pull) = (0.0, 0.0);
        for &(shape, value) in &self.logs {
            let fitted = log_of_sum(model.log_overhead, model.log_factor + shape);
            let error = value - fitted;
            let weight = 1.0 / (1.0 + self.surprise(error));
            let overhead_share = (model.log_overhead - fitted).exp();
            let work_share = 1.0 - overhead_share;
            overheads += weight * overhead_share * overhead_share;
            mixed += weight * overhead_share * work_share;
            works += weight * work_share * work_share;
            overhead_pull += weight * overhead_share * error;
            work_pull += weight * work_share * error;
        }
        let determinant = overheads * works - mixed * mixed;
        // As the overhead nears zero, the step in its logarithm grows without bound, so clamp it.
        let overhead_step = (works * overhead_pull - mixed * work_pull) / determinant;
        let overhead_step = overhead_step.clamp(-3.0, 3.0);
        let overhead_change = overhead_step.exp_m1().min(overhead_step.max(0.0));
        let work_step = ((work_pull - mixed * overhead_change) / works).clamp(-3.0, 3.0);

        [1.0, 0.3, 0.1].into_iter().find_map(|length| {
            let next = self.model(
                model.log_overhead + length * overhead_step,
                model.log_factor + length * work_step,
            );
            (next.loss < model.loss - 1e-3).then_some(next)
        })
    }
}

/// ln(eˡᵉᶠᵗ + eʳⁱᵍʰᵗ).
fn log_of_sum(left: f64, right: f64) -> f64 {
    left.max(right) + (-(left - right).abs()).exp().ln_1p()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Student's t with four degrees of freedom, as −2 ln of its density, written out directly.
    fn loss(points: &[Point], exponent: f64, [log_overhead, log_factor]: [f64; 2]) -> f64 {
        let curve = |n: f64| log_overhead.exp() + log_factor.exp() * n.powf(exponent);
        let deviations = points.iter().map(|point| (point.value / curve(point.n)).ln() / 0.1);
        deviations.map(|t| 5.0 * (1.0 + t * t / 4.0).ln()).sum()
    }

    /// The least loss that a slow search finds, stepping from `place` on ever finer grids.
    fn searched(loss: impl Fn([f64; 2]) -> f64, mut place: [f64; 2]) -> f64 {
        for step in (0..10).map(|halvings| 0.5_f64.powi(halvings)) {
            let moves = [-4.0, -2.0, -1.0, 0.0, 1.0, 2.0, 4.0].map(|times| times * step);
            let around = moves.iter().flat_map(|x| moves.map(|y| [place[0] + x, place[1] + y]));
            place = around.min_by(|left, right| loss(*left).total_cmp(&loss(*right))).unwrap();
        }
        loss(place)
    }

    #[test]
    fn a_slow_search_finds_no_better_fit() {
        let mut random = fastrand::Rng::with_seed(6);
        let mut shortfall = 0.0;
        for _ in 0..200 {
            let (exponent, overhead) = (1.9 + 0.2 * random.f64(), (8.0 * random.f64()).exp());
            let point = |step| {
                let n = 1.5_f64.powi(step);
                let stall = if random.f64() < 0.1 { 3.0 } else { 1.0 };
                Point { n, value: (overhead + n * n) * stall * (0.85 + 0.3 * random.f64()) }
            };
            let points: Vec<Point> = (0..14).map(point).collect();
            let model = Model::fit(Shape::Power(exponent), &points, 0.1);
            let place = [model.log_overhead, model.log_factor];
            assert!((model.loss - loss(&points, exponent, place)).abs() < 1e-9);
            shortfall += model.loss - searched(|place| loss(&points, exponent, place), place);
        }
        assert!(shortfall / 200.0 < 3e-4, "{shortfall}");
    }
}
