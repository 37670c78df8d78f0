//! Names the growth class of a series of measurements.
//!
//! Give [`fit`] pairs of a size *n* and what was measured there: seconds, bytes or operations.
//!
//! ```
//! use dicesum_growth::{Class, fit};
//!
//! // 20 ms to start, and then 3 ns times n².
//! let sizes = (1..=16).map(|doublings| 2_f64.powi(doublings));
//! let growth = fit(sizes.map(|n| (n, 0.02 + 3e-9 * n * n)));
//!
//! assert_eq!(growth.class, Class::Quadratic);
//! let curve = growth.curve.unwrap();
//! assert!(curve.low < 2.0 && 2.0 < curve.high);
//! assert_eq!((curve.n_at(3000.0).unwrap() / 1e6).round(), 1.0); // a million, in 3,000 s
//! ```
//!
//! [`fit`] finds a curve through one noisy time at each size, under a large overhead. For counts,
//! or the medians of many samples, [`trend`] applies the doubling experiment directly, and the
//! report names its classes that way. `dicesum check` reports the curve from [`fit`], but marks
//! depend on its class, so it has a stricter rule of its own for that.
//!
//! # How `fit` works
//!
//! 1. Every model is *overhead + factor × shape(n)*, and is fitted to the logarithms of the
//!    values. Least squares on the values themselves would let the largest *n* decide alone, which
//!    is how 6ⁿ comes to be called cubic. The loss grows slowly far from the curve, so an outlier
//!    has little pull.
//! 2. Real curves bend as lower-order terms fade and caches fill. Small sizes are left out until
//!    the rate over the range agrees with the rate at its large end.
//! 3. Each class is fitted over that range. One is named only if every other fits clearly worse,
//!    given the scatter, and the freely fitted exponent is near its own. Otherwise the answer is
//!    [`Class::Inconclusive`], with the classes that remain.
//!
//! A class describes the sizes that were measured. It proves nothing about larger ones.

#![forbid(unsafe_code)]

mod class;
mod curve;
mod model;
mod series;
mod table;
mod trend;

pub use class::Class;
pub use curve::{Curve, Law};
pub use table::Step;
pub use trend::{Reading, Trend, trend};

/// How a series grows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Growth {
    /// The class that fits, if only one does.
    pub class: Class,
    /// The classes that the measurements leave open, slowest-growing first. Just
    /// [`class`](Self::class) if one was named, and none if there was too little to go on.
    pub candidates: Vec<Class>,
    /// The fitted exponent or base. `None` with fewer than five sizes.
    pub curve: Option<Curve>,
    /// The doubling table, smallest *n* first. If the curve is [`Law::Exponential`], it steps from
    /// each size to the next instead.
    pub table: Vec<Step>,
}

/// Finds how `measurements`, which are pairs of *n* and a value, grow.
///
/// They may come in any order. Values at the same *n* are replaced by their median. A pair is
/// ignored unless both of its numbers are finite and above zero.
pub fn fit(measurements: impl IntoIterator<Item = (f64, f64)>) -> Growth {
    let points = series::clean(measurements);
    let Some((curve, range)) = curve::fit(&points) else {
        let table = table::of(&points, Law::Power);
        return Growth { class: Class::Inconclusive, candidates: Vec::new(), curve: None, table };
    };
    let candidates = class::candidates(&range);
    let class = match candidates[..] {
        [only] => only,
        _ => Class::Inconclusive,
    };
    Growth { class, candidates, curve: Some(curve), table: table::of(&points, curve.law) }
}

/// The [table](Growth::table) of `measurements` alone, for a series that follows `law`.
pub fn table(measurements: impl IntoIterator<Item = (f64, f64)>, law: Law) -> Vec<Step> {
    table::of(&series::clean(measurements), law)
}
