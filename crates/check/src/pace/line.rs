//! The straight line through some times on log-log axes. Its slope is their exponent.

/// A size, and the seconds of work there.
pub(super) type Point = (usize, f64);

/// A least-squares line, and how closely the points keep to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    pub(super) exponent: f64,
    /// The factor from the point furthest below the line to the point furthest above it.
    pub(super) scatter: f64,
    /// The average factor between the points in odd places and those in even ones: 1 if they do
    /// not go up and down by turns.
    pub(super) zigzag: f64,
    /// The largest size over the smallest.
    pub(super) span: f64,
}

impl Line {
    /// Through `points`, smallest first, with `overhead` taken off each. It takes three.
    pub(super) fn through(points: &[Point], overhead: f64) -> Option<Self> {
        let [first, _, .., last] = points else { return None };
        let logs = points.iter().map(|&(n, seconds)| ((n as f64).ln(), (seconds - overhead).ln()));
        let middle = logs.clone().map(|(x, _)| x).sum::<f64>() / points.len() as f64;
        let exponent = logs.clone().map(|(x, y)| (x - middle) * y).sum::<f64>()
            / logs.clone().map(|(x, _)| (x - middle).powi(2)).sum::<f64>();
        let heights = Vec::from_iter(logs.map(|(x, y)| y - exponent * x));
        let extreme = |pick| heights.iter().copied().reduce(pick);
        let bumps = heights.windows(3).map(|three| three[1] - three[0].midpoint(three[2]));
        let alternating = bumps.fold(0.0, |sum, bump| bump - sum);
        Some(Self {
            exponent,
            scatter: (extreme(f64::max as fn(_, _) -> _)? - extreme(f64::min)?).exp(),
            zigzag: (alternating.abs() / (points.len() - 2) as f64).exp(),
            span: last.0 as f64 / first.0 as f64,
        })
    }

    /// How far above the line `point` lies, as a logarithm, give or take a constant.
    pub(super) fn height(self, (n, seconds): Point) -> f64 {
        seconds.ln() - self.exponent * (n as f64).ln()
    }

    /// How far the exponent would move if one end of the line were off by `factor`.
    pub(super) fn tilt(self, factor: f64) -> f64 {
        factor.log(self.span)
    }
}
