//! The classes, and their names.

use std::fmt;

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
