//! The table that a student can check by hand.

use crate::{is_usable, median};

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
}

/// The doubling table of `measurements`, which are pairs of *n* and a value, smallest *n* first.
/// For an exponential `law` it steps from each size to the next instead.
///
/// Values at the same *n* are replaced by their median. A pair is ignored unless both of its
/// numbers are finite and above zero.
pub fn table(measurements: impl IntoIterator<Item = (f64, f64)>, law: Law) -> Vec<Step> {
    let mut pairs = Vec::from_iter(measurements);
    pairs.retain(|&(n, value)| is_usable(n) && is_usable(value));
    pairs.sort_by(|left, right| left.0.total_cmp(&right.0));
    let (sizes, values): (Vec<f64>, Vec<f64>) = (pairs.chunk_by(|left, right| left.0 == right.0))
        .map(|same| (same[0].0, median(same.iter().map(|pair| pair.1))))
        .unzip();
    let chain = match law {
        Law::Power => doublings(&sizes),
        Law::Exponential => (0..sizes.len()).collect(),
    };
    let step = |(&from, &to): (&usize, &usize)| Step {
        from_n: sizes[from],
        from_value: values[from],
        n: sizes[to],
        value: values[to],
    };
    chain.iter().zip(chain.iter().skip(1)).map(step).collect()
}

/// The indices of a chain of `sizes`, each as near as can be to twice the one before.
fn doublings(sizes: &[f64]) -> Vec<usize> {
    let Some(largest) = sizes.last() else { return Vec::new() };
    // A series often ends on an odd size that just fitted its budget. Exact doublings read better.
    let is_a_double = |&n: &f64| n > largest / 2.0 && sizes.contains(&(n / 2.0));
    let top = sizes.iter().rposition(is_a_double).unwrap_or(sizes.len() - 1);
    let nearest_to_half = |&to: &usize| {
        let miss = |from: &usize| (2.0 * sizes[*from] / sizes[to]).ln().abs();
        (0..to).min_by(|left, right| miss(left).total_cmp(&miss(right)))
    };
    let mut chain: Vec<usize> = std::iter::successors(Some(top), nearest_to_half).collect();
    chain.reverse();
    chain
}
