//! Which classes the measurements leave open.

use std::fmt;

use crate::curve::{Law, Range};
use crate::model::{Model, Shape};

/// How far the fitted exponent may be from that of the class that is named. Caches and lower-order
/// terms move it by less than this, and *n*²·⁵ is neither quadratic nor cubic.
const EXPONENT_SLACK: f64 = 0.35;

/// A growth class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Class {
    /// No growth that stands out from the scatter.
    Constant,
    /// *n*.
    Linear,
    /// *n* log *n*.
    Linearithmic,
    /// *n*².
    Quadratic,
    /// *n*³.
    Cubic,
    /// *n*⁴.
    Quartic,
    /// *cⁿ*, for some *c* above 1.
    Exponential,
    /// The measurements do not single out a class.
    Inconclusive,
}

impl Class {
    /// `constant`, `n`, `n log n`, `n^2`, `n^3`, `n^4`, `exponential` or `inconclusive`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Constant => "constant",
            Self::Linear => "n",
            Self::Linearithmic => "n log n",
            Self::Quadratic => "n^2",
            Self::Cubic => "n^3",
            Self::Quartic => "n^4",
            Self::Exponential => "exponential",
            Self::Inconclusive => "inconclusive",
        }
    }

    /// Every class that a series can be in, slowest-growing first.
    pub const ALL: [Self; 7] = [
        Self::Constant,
        Self::Linear,
        Self::Linearithmic,
        Self::Quadratic,
        Self::Cubic,
        Self::Quartic,
        Self::Exponential,
    ];

    /// The power of *n* in it, if it has one. That of *n* log *n* is 1.
    pub const fn power(self) -> Option<i32> {
        match self {
            Self::Constant => Some(0),
            Self::Linear | Self::Linearithmic => Some(1),
            Self::Quadratic => Some(2),
            Self::Cubic => Some(3),
            Self::Quartic => Some(4),
            Self::Exponential | Self::Inconclusive => None,
        }
    }

    /// The one of [`ALL`](Self::ALL) that has this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|class| class.name() == name)
    }
}

impl fmt::Display for Class {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// Each class but the exponential, its shape, and about the exponent that it shows.
const POLYNOMIALS: [(Class, Shape, f64); 6] = [
    (Class::Constant, Shape::Power(0.0), 0.0),
    (Class::Linear, Shape::Power(1.0), 1.0),
    (Class::Linearithmic, Shape::Linearithmic, 1.1),
    (Class::Quadratic, Shape::Power(2.0), 2.0),
    (Class::Cubic, Shape::Power(3.0), 3.0),
    (Class::Quartic, Shape::Power(4.0), 4.0),
];

/// The classes that cannot be ruled out over `range`, slowest-growing first.
pub(crate) fn candidates(range: &Range<'_>) -> Vec<Class> {
    let mut losses: Vec<(Class, f64)> = POLYNOMIALS
        .iter()
        .map(|&(class, shape, _)| (class, Model::fit(shape, range.points, range.scatter).loss))
        .collect();
    // The exponential also fits its base, so it pays Akaike's penalty of 2 for that parameter.
    losses.push((Class::Exponential, range.exponential.loss + 2.0));

    let least = losses.iter().map(|&(_, loss)| loss).fold(f64::INFINITY, f64::min);
    losses.retain(|&(_, loss)| loss <= least + range.margin(2.5));
    let open: Vec<Class> = losses.into_iter().map(|(class, _)| class).collect();

    let exponent = range.steepness(Law::Power);
    let is_near = |class| {
        POLYNOMIALS.iter().any(|row| row.0 == class && (row.2 - exponent).abs() <= EXPONENT_SLACK)
    };
    match open[..] {
        // Any class fits level points with a factor of zero. Over a wide range, call it constant.
        [Class::Constant, ..] if is_wide(range) => vec![Class::Constant],
        // A rise in only the last point could be noise, so constant stays a candidate.
        [first, ..] if first != Class::Constant && !has_risen(range) => {
            [Class::Constant].into_iter().chain(open).collect()
        }
        [Class::Exponential] if range.law() == Law::Exponential => open,
        [only] if !is_near(only) => either_side_of(exponent, only),
        _ => open,
    }
}

/// Whether the value at the second-largest size is already clearly above the overhead.
fn has_risen(range: &Range<'_>) -> bool {
    let rise = range.points[range.points.len() - 2].value / range.best(range.law()).overhead();
    rise.ln() > (4.0 * range.scatter).min(1.0)
}

fn is_wide(range: &Range<'_>) -> bool {
    range.points[range.points.len() - 1].n >= 10.0 * range.points[0].n
}

/// The classes just below and above `exponent`, and `best`, which fits least badly.
fn either_side_of(exponent: f64, best: Class) -> Vec<Class> {
    let below = POLYNOMIALS.iter().rfind(|row| row.2 <= exponent).map(|row| row.0);
    let above = POLYNOMIALS.iter().find(|row| row.2 > exponent).map(|row| row.0);
    let mut classes =
        vec![below.unwrap_or(Class::Constant), above.unwrap_or(Class::Exponential), best];
    classes.sort();
    classes.dedup();
    classes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{curve, series};

    #[test]
    fn the_exponential_pays_akaikes_two_for_its_free_base() {
        let squares = series::clean((0..12).map(|power| (2_f64.powi(power), 4_f64.powi(power))));
        let (_, mut range) = curve::fit(&squares).unwrap();
        for (slack, is_open) in [(1.5, false), (2.5, true)] {
            range.exponential.loss = range.margin(2.5) - slack;
            assert_eq!(candidates(&range).contains(&Class::Exponential), is_open);
        }
    }
}
