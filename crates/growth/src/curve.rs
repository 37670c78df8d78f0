//! The exponent or base that fits best, and the range of sizes over which it holds.

use crate::model::{Model, Shape};
use crate::series::{Point, median};

/// Three parameters are fitted, and the scatter needs two points more.
const FEWEST_POINTS: usize = 5;

/// No series is trusted to follow a formula more closely than this share of its values.
const LEAST_SCATTER: f64 = 0.03;

/// A power is not fitted over a narrower ratio of sizes than this, if there is a choice. A time
/// that rises in steps needs several of them to show its slope.
const NARROWEST_SPAN: f64 = 15.0;

/// The largest exponent that is tried.
const STEEPEST_POWER: f64 = 8.0;

/// The two families of curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Law {
    /// *nᵏ*. The rate is the exponent *k*.
    Power,
    /// *cⁿ*. The rate is the base *c*.
    Exponential,
}

/// *Overhead + factor × nᵏ*, or *overhead + factor × cⁿ*, fitted to the large end of a series.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Curve {
    /// Which of the two it is.
    pub law: Law,
    /// The exponent *k* or the base *c*.
    pub rate: f64,
    /// The low end of a 95% interval for the rate. It allows for scatter, but not for bias.
    pub low: f64,
    /// The high end of that interval.
    pub high: f64,
    /// The smallest size that it was fitted on.
    pub from_n: f64,
    /// The largest size that it was fitted on, which is the largest measured.
    pub to_n: f64,
    /// The part of each value that does not depend on *n*.
    pub overhead: f64,
    /// The curve's value at `to_n`, less the overhead.
    work: f64,
}

impl Curve {
    /// The size at which the curve reaches `value`, if it ever does. Past [`to_n`](Self::to_n)
    /// this is an extrapolation.
    pub fn n_at(&self, value: f64) -> Option<f64> {
        let gain = (value - self.overhead) / self.work;
        let n = match self.law {
            Law::Power => self.to_n * gain.powf(1.0 / self.rate),
            Law::Exponential => self.to_n + gain.ln() / self.rate.ln(),
        };
        (gain > 0.0 && n > 0.0 && n.is_finite()).then_some(n)
    }
}

/// The curve of a series, and the range that it was fitted on.
pub(crate) fn fit(points: &[Point]) -> Option<(Curve, Range<'_>)> {
    if points.len() < FEWEST_POINTS {
        return None;
    }
    let whole = Range::new(points);
    let law = whole.law();

    // From the large end, add smaller sizes for as long as the intervals for the rate overlap.
    let mut agreed = (f64::NEG_INFINITY, f64::INFINITY);
    let mut narrowest_interval = f64::INFINITY;
    let mut widest = whole;
    for start in starts(points, law) {
        let range = if start == 0 { whole } else { Range::new(&points[start..]) };
        let (low, high) = range.interval(law);
        agreed = (agreed.0.max(low), agreed.1.min(high));
        // More points should narrow the interval. If they widen it, they do not fit the law.
        if agreed.0 > agreed.1 || high - low > 2.0 * narrowest_interval {
            break;
        }
        narrowest_interval = narrowest_interval.min(high - low);
        widest = range;
    }
    Some((widest.curve(), widest))
}

/// Where a range may start, narrowest range first.
fn starts(points: &[Point], law: Law) -> Vec<usize> {
    let largest = points[points.len() - 1].n;
    let wide_enough = match law {
        Law::Power => points.iter().rposition(|point| point.n * NARROWEST_SPAN <= largest),
        Law::Exponential => Some(points.len() / 2),
    };
    let mut length = (points.len() - wide_enough.unwrap_or(0)).max(FEWEST_POINTS + 1);
    let mut starts = Vec::new();
    while length < points.len() {
        starts.push(points.len() - length);
        length += length.div_ceil(3);
    }
    starts.push(0);
    starts
}

/// Some consecutive points, and the best curve of each law through them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Range<'a> {
    pub(crate) points: &'a [Point],
    /// The standard deviation of the points' logarithms about the better curve.
    pub(crate) scatter: f64,
    pub(crate) power: Model,
    pub(crate) exponential: Model,
}

impl<'a> Range<'a> {
    fn new(points: &'a [Point]) -> Self {
        // The fit needs the scatter and the scatter needs a fit, so start from a typical one.
        let rough = Self::with_scatter(points, 0.1);
        let model = rough.best(rough.law());
        let errors: Vec<f64> = points.iter().map(|point| model.error(point).abs()).collect();
        // For normal errors this is five standard deviations. Anything further is an outlier.
        let fence = 7.5 * median(errors.iter().copied()).max(LEAST_SCATTER);
        let squares: Vec<f64> =
            errors.iter().filter(|error| **error <= fence).map(|error| error * error).collect();
        let freedom = squares.len().saturating_sub(3).max(1);
        let scatter = (squares.iter().sum::<f64>() / freedom as f64).sqrt();
        Self::with_scatter(points, scatter.max(LEAST_SCATTER))
    }

    fn with_scatter(points: &'a [Point], scatter: f64) -> Self {
        let best = |law| {
            let model = |steepness| Model::fit(shape(law, steepness, points), points, scatter);
            model(minimum(|steepness| model(steepness).loss, steepest(law)))
        };
        Self { points, scatter, power: best(Law::Power), exponential: best(Law::Exponential) }
    }

    /// How much more loss than the best a model must have to be ruled out at `deviations` standard
    /// deviations. With few points the scatter is itself unsure, so this follows Student's t.
    pub(crate) fn margin(&self, deviations: f64) -> f64 {
        let freedom = (self.points.len() - 3) as f64;
        deviations.powi(2) * (1.0 + deviations / freedom)
    }

    /// An exponential can pass for any gentle curve, so it has to fit clearly better than every
    /// power that an algorithm is likely to have.
    pub(crate) fn law(&self) -> Law {
        let lead = self.power.loss - self.exponential.loss;
        let too_steep = self.steepness(Law::Power) > 5.0;
        let needed = if too_steep { -self.margin(2.0) } else { self.margin(2.0) };
        if lead > needed { Law::Exponential } else { Law::Power }
    }

    pub(crate) fn best(&self, law: Law) -> Model {
        match law {
            Law::Power => self.power,
            Law::Exponential => self.exponential,
        }
    }

    /// The slope of the best curve's work on a log-log chart, at the largest size.
    pub(crate) fn steepness(&self, law: Law) -> f64 {
        match self.best(law).shape {
            Shape::Power(exponent) => exponent,
            Shape::Exponential(log_base) => log_base * self.largest(),
            Shape::Linearithmic => unreachable!("neither law has this shape"),
        }
    }

    fn largest(&self) -> f64 {
        self.points[self.points.len() - 1].n
    }

    /// The steepnesses that fit nearly as well as the best.
    fn interval(&self, law: Law) -> (f64, f64) {
        let worst = self.best(law).loss + self.margin(2.0);
        let edge = |mut outside: f64| {
            let mut inside = self.steepness(law);
            for _ in 0..14 {
                let middle = inside.midpoint(outside);
                let model = Model::fit(shape(law, middle, self.points), self.points, self.scatter);
                *(if model.loss <= worst { &mut inside } else { &mut outside }) = middle;
            }
            outside
        };
        (edge(0.0), edge(steepest(law)))
    }

    fn curve(&self) -> Curve {
        let (law, to_n) = (self.law(), self.largest());
        let rate = |steepness: f64| match law {
            Law::Power => steepness,
            Law::Exponential => (steepness / to_n).exp(),
        };
        let (low, high) = self.interval(law);
        Curve {
            law,
            rate: rate(self.steepness(law)),
            low: rate(low),
            high: rate(high),
            from_n: self.points[0].n,
            to_n,
            overhead: self.best(law).overhead(),
            work: self.best(law).log_work_at(to_n).exp(),
        }
    }
}

/// The shape of `law` whose log-log slope at the last of `points` is `steepness`. Searching by
/// steepness suits an exponential whether its sizes run to ten or to a million.
fn shape(law: Law, steepness: f64, points: &[Point]) -> Shape {
    match law {
        Law::Power => Shape::Power(steepness),
        Law::Exponential => Shape::Exponential(steepness / points[points.len() - 1].n),
    }
}

fn steepest(law: Law) -> f64 {
    match law {
        Law::Power => STEEPEST_POWER,
        // Far more than any measurement can span: e¹⁰⁰ is 10⁴³.
        Law::Exponential => 100.0,
    }
}

/// Where `loss` is least between 0 and `end`, found on ever finer grids.
fn minimum(loss: impl Fn(f64) -> f64, end: f64) -> f64 {
    let mut best = (0.0, loss(0.0));
    let mut consider = |place: f64| {
        let loss = loss(place);
        // On a tie, as when the points are level, keep the curve that was found first.
        if loss < best.1 - 1e-6 {
            best = (place, loss);
        }
        best.0
    };
    let mut step = end / 16.0;
    let mut centre = (1..=16).fold(0.0, |_, index| consider(f64::from(index) * step));
    for _ in 0..11 {
        step /= 2.0;
        consider((centre - step).max(0.0));
        centre = consider((centre + step).min(end));
    }
    centre
}

#[cfg(test)]
mod tests {
    use super::*;

    fn squares(sizes: impl Iterator<Item = f64>) -> Vec<Point> {
        sizes.map(|n| Point { n, value: n * n }).collect()
    }

    #[test]
    fn the_margin_follows_students_t() {
        // The 97.5th percentiles with 10 and 30 degrees of freedom.
        for (count, t) in [(13, 2.228_f64), (33, 2.042)] {
            let points = squares((1..=count).map(f64::from));
            assert!((Range::new(&points).margin(1.96).sqrt() / t - 1.0).abs() < 0.04);
        }
    }

    #[test]
    fn a_range_is_never_too_narrow_to_show_its_law() {
        let smallest_sizes = |points: &[Point], law| -> Vec<f64> {
            starts(points, law).into_iter().map(|start| points[start].n).collect()
        };
        // A power needs a span of 15, an exponential half of the points, and either needs six.
        let every_n = squares((1..=60).map(f64::from));
        assert_eq!(smallest_sizes(&every_n, Law::Power), [4.0, 1.0]);
        assert_eq!(smallest_sizes(&every_n, Law::Exponential), [31.0, 21.0, 7.0, 1.0]);
        let tens = squares((0..8).map(|power| 10_f64.powi(power)));
        assert_eq!(smallest_sizes(&tens, Law::Power), [100.0, 1.0]);
    }
}
