//! How a solution's time grows.

use dicesum_growth::{Class, Growth, Law};

/// The growth of `timings`. `overrun` is the size that passed the time limit, and that limit.
pub(crate) fn growth(timings: &[(usize, f64)], overrun: Option<(usize, f64)>) -> Growth {
    let fit = |extra: Option<&(usize, f64)>| {
        dicesum_growth::fit(timings.iter().chain(extra).map(|&(n, seconds)| (n as f64, seconds)))
    };
    let mut growth = fit(None);

    // An answer has more than n values, so no solution takes constant time.
    if growth.candidates.contains(&Class::Constant) {
        (growth.class, growth.candidates, growth.curve) = (Class::Inconclusive, Vec::new(), None);
    }

    // An exponential goes from unnoticed to too slow within two or three sizes. The run that was
    // stopped would have taken longer still, so if the limit alone rules out every power, so
    // would its real time. That is no measurement, so it stays out of the table and the curve.
    if growth.class == Class::Inconclusive && overrun.is_some() {
        let mut bounded = fit(overrun.as_ref());
        if bounded.class == Class::Exponential {
            bounded.table.pop();
            bounded.curve = growth.curve.filter(|curve| curve.law == Law::Exponential);
            return bounded;
        }
    }
    growth
}
