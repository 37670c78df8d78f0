//! One algorithm's time against *n* in one kind of number, and all that follows from it alone.

use dicesum_growth::{Class, Law, Reading, Step, Trend, trend};

use super::account::{Account, counted};
use super::name::Name;
use crate::results::{Algorithm, Numbers, Operations, Point, Series, Theory};
use crate::results::{Expectation, Method};

pub(in crate::page) struct Timing<'a> {
    pub(in crate::page) algorithm: &'a Algorithm,
    pub(in crate::page) series: &'a Series,
    pub(in crate::page) name: Name<'a>,
    pub(in crate::page) method: Option<&'a Method>,
    /// The class in theory, if it is one that this release knows.
    pub(in crate::page) predicted: Option<Class>,
    /// How the [work](Self::work) grows. It may be [modelled](Self::is_modelled).
    pub(in crate::page) counted: Option<Trend>,
    /// How the times grow.
    pub(in crate::page) timed: Option<Trend>,
    pub(in crate::page) account: Option<Account>,
    /// The doubling table, or for an exponential a step for each die.
    pub(in crate::page) table: Vec<Step>,
}

/// The slope of a line between two sizes on a log-log chart.
#[derive(Clone, Copy)]
pub(in crate::page) struct Slope {
    pub(in crate::page) exponent: f64,
}

pub(in crate::page) fn theory(algorithm: &Algorithm, numbers: Numbers) -> &Theory {
    match numbers {
        Numbers::Exact => &algorithm.exact,
        Numbers::Float => &algorithm.float,
    }
}

pub(super) fn reading(point: &Point) -> Reading {
    Reading::timed(point.n as f64, point.seconds, point.seconds_low)
}

/// The count that settles a class: operations in floats, and words in exact numbers.
fn work(numbers: Numbers, count: Operations) -> f64 {
    match numbers {
        Numbers::Exact => count.words as f64,
        Numbers::Float => count.arithmetic as f64,
    }
}

impl<'a> Timing<'a> {
    pub(super) fn new(
        algorithm: &'a Algorithm,
        series: &'a Series,
        name: Name<'a>,
        method: Option<&'a Method>,
    ) -> Self {
        let counts = counted(series)
            .map(|(point, count)| Reading::counted(point.n as f64, work(series.numbers, count)));
        let timed = trend(series.points.iter().map(reading));
        let law = timed.as_ref().map_or(Law::Power, |timed| timed.law);
        Self {
            algorithm,
            series,
            name,
            method,
            predicted: Class::named(&theory(algorithm, series.numbers).growth),
            counted: trend(counts),
            timed,
            account: Account::new(series, law == Law::Exponential),
            table: dicesum_growth::table(
                series.points.iter().map(|it| (it.n as f64, it.seconds)),
                law,
            ),
        }
    }

    pub(in crate::page) fn last(&self) -> &'a Point {
        &self.series.points[self.series.points.len() - 1]
    }

    pub(in crate::page) fn theory(&self) -> &'a Theory {
        theory(self.algorithm, self.series.numbers)
    }

    pub(in crate::page) fn work(&self, count: Operations) -> f64 {
        work(self.series.numbers, count)
    }

    /// Whether its counts come from a formula. Such counts only repeat the theory.
    pub(in crate::page) fn is_modelled(&self) -> bool {
        counted(self.series).any(|(_, count)| count.modelled)
    }

    /// The trend of its counts, if they were really counted.
    pub(in crate::page) fn evidence(&self) -> Option<&Trend> {
        self.counted.as_ref().filter(|_| !self.is_modelled())
    }

    pub(in crate::page) fn expectation(&self) -> Option<&'a Expectation> {
        self.method?.expectation.as_ref()
    }

    pub(in crate::page) fn is_exponential(&self) -> bool {
        self.timed.as_ref().is_some_and(|timed| timed.law == Law::Exponential)
    }

    /// How some quantity grew over the last doubling of *n* at which it is known.
    pub(in crate::page) fn last_slope(
        &self,
        quantity: impl Fn(&Point) -> Option<u64>,
    ) -> Option<Slope> {
        let known = |point: &Point| Some((point.n, quantity(point).filter(|&value| value > 0)?));
        let mut downwards = self.series.points.iter().rev().filter_map(known);
        let (to_n, to) = downwards.next()?;
        let (from_n, from) = downwards.find(|&(n, _)| 2 * n <= to_n)?;
        let exponent = (to as f64 / from as f64).log(to_n as f64 / from_n as f64);
        Some(Slope { exponent })
    }
}
