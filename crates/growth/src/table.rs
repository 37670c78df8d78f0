//! The table that a student can check by hand.

use crate::series::{Point, clean};

/// The two families of curve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Law {
    /// *nᵏ*. The rate is the exponent *k*.
    Power,
    /// *cⁿ*. The rate is the base *c*.
    Exponential,
}

/// A row of the doubling table: what became of the value between two measured sizes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Step {
    /// The smaller size. In a doubling table it is the measured size nearest to half of `n`.
    pub from_n: f64,
    /// The value at `from_n`.
    pub from_value: f64,
    /// The larger size.
    pub n: f64,
    /// The value at `n`.
    pub value: f64,
}

impl Step {
    /// `value / from_value`.
    pub fn ratio(&self) -> f64 {
        self.value / self.from_value
    }

    fn between(from: Point, to: Point) -> Self {
        Self { from_n: from.n, from_value: from.value, n: to.n, value: to.value }
    }
}

/// The doubling table of `measurements`, which are pairs of *n* and a value, smallest *n* first.
/// For an exponential `law` it steps from each size to the next instead.
///
/// Values at the same *n* are replaced by their median. A pair is ignored unless both of its
/// numbers are finite and above zero.
pub fn table(measurements: impl IntoIterator<Item = (f64, f64)>, law: Law) -> Vec<Step> {
    let points = clean(measurements);
    match law {
        Law::Power => doublings(&points),
        Law::Exponential => points.windows(2).map(|pair| Step::between(pair[0], pair[1])).collect(),
    }
}

/// A chain of sizes, each as near as can be to twice the one before.
fn doublings(points: &[Point]) -> Vec<Step> {
    let Some(largest) = points.last() else { return Vec::new() };
    // A series often ends on an odd size that just fitted its budget. Exact doublings read better.
    let is_a_double = |to: &Point| {
        to.n > largest.n / 2.0
            && points.binary_search_by(|from| from.n.total_cmp(&(to.n / 2.0))).is_ok()
    };
    let mut to = points.iter().rposition(is_a_double).unwrap_or(points.len() - 1);

    let mut table = Vec::new();
    loop {
        let miss = |from: &usize| (2.0 * points[*from].n / points[to].n).ln().abs();
        let Some(from) = (0..to).min_by(|left, right| miss(left).total_cmp(&miss(right))) else {
            table.reverse();
            return table;
        };
        table.push(Step::between(points[from], points[to]));
        to = from;
    }
}
