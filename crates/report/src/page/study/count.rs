//! The counted work at a point.

use crate::results::{Numbers, Operations, Point, Series};

/// One of the two ways to count work.
#[derive(Clone, Copy)]
pub(crate) enum Count {
    Operations,
    Words,
}

impl Count {
    /// The one that decides a class. A float is always one word, but an exact number grows.
    pub(crate) fn deciding(numbers: Numbers) -> Self {
        match numbers {
            Numbers::Exact => Self::Words,
            Numbers::Float => Self::Operations,
        }
    }

    pub(super) fn of(self, counts: Operations) -> f64 {
        match self {
            Self::Operations => counts.arithmetic as f64,
            Self::Words => counts.words as f64,
        }
    }

    /// `(n, count)` for each point of `series` that was really counted.
    pub(crate) fn along(self, series: &Series) -> impl Iterator<Item = (f64, f64)> {
        series.points.iter().filter_map(move |it| Some((it.n as f64, self.of(it.real_counts()?))))
    }
}

impl Point {
    /// Its counts, if it has them and did some arithmetic.
    pub(crate) fn counts(&self) -> Option<Operations> {
        self.operations.filter(|counts| counts.arithmetic > 0 && counts.words > 0)
    }

    /// The same, unless they come from a formula.
    pub(crate) fn real_counts(&self) -> Option<Operations> {
        self.counts().filter(|counts| !counts.modelled)
    }
}

/// The points of `series` that have [counts](Point::counts), each with them.
pub(crate) fn counted(series: &Series) -> impl Iterator<Item = (&Point, Operations)> {
    series.points.iter().filter_map(|point| Some((point, point.counts()?)))
}
