//! One algorithm's time against *n* in one kind of number, and all that follows from it alone.

use dicesum_growth::{Class, Law, Reading, Step, Trend, trend};

use super::account::{Account, counted};
use super::contest::Contest;
use super::name::Name;
use crate::results::{
    Algorithm, Numbers, Operations, Point, Series, Sweep, Theory, is_power_of_ten,
};
use crate::results::{Expectation, Method};

/// A time jumps if it rises by this factor more than its trend, even at the ends of the intervals.
const JUMP: f64 = 2.5;

pub(in crate::page) struct Timing<'a> {
    pub(in crate::page) algorithm: &'a Algorithm,
    pub(in crate::page) series: &'a Series,
    pub(in crate::page) name: Name<'a>,
    pub(in crate::page) method: Option<&'a Method>,
    /// The points that its growth is read from: all but the powers of ten between two doublings.
    pub(super) ladder: Vec<&'a Point>,
    pub(in crate::page) jump: Option<Jump<'a>>,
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

/// A sudden rise in the time, between two of the largest sizes.
#[derive(Clone, Copy)]
pub(in crate::page) struct Jump<'a> {
    pub(in crate::page) from: &'a Point,
    pub(in crate::page) to: &'a Point,
    /// How much more the time rises than its trend accounts for.
    pub(in crate::page) factor: f64,
}

impl<'a> Jump<'a> {
    fn find(series: &'a Series, timed: &Trend) -> Option<Self> {
        series.points.windows(2).find_map(|pair| {
            let (from, to) = (&pair[0], &pair[1]);
            let usual = (to.n as f64 / from.n as f64).powf(timed.rate);
            let is_one = timed.law == Law::Power
                && from.n as f64 >= timed.from_n
                && to.seconds_low / from.seconds_high > JUMP * usual;
            is_one.then(|| Self { from, to, factor: to.seconds / from.seconds / usual })
        })
    }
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
        let has = |n: u64| series.points.iter().any(|point| point.n == n);
        let is_extra = |n: u64| is_power_of_ten(n) && has(1 << n.ilog2()) && !has(n - 1);
        let ladder: Vec<&Point> = series.points.iter().filter(|point| !is_extra(point.n)).collect();
        let counts = (counted(series).filter(|(point, _)| !is_extra(point.n)))
            .map(|(point, count)| Reading::counted(point.n as f64, work(series.numbers, count)));
        let timed = trend(ladder.iter().map(|point| reading(point)));
        let law = timed.as_ref().map_or(Law::Power, |timed| timed.law);
        let mut table =
            dicesum_growth::table(ladder.iter().map(|it| (it.n as f64, it.seconds)), law);
        table
            .retain(|it| it.n == if law == Law::Power { 2.0 * it.from_n } else { it.from_n + 1.0 });
        Self {
            algorithm,
            series,
            name,
            method,
            ladder,
            jump: timed.as_ref().and_then(|timed| Jump::find(series, timed)),
            predicted: Class::named(&theory(algorithm, series.numbers).growth),
            counted: trend(counts),
            timed,
            account: Account::new(series, u64::MAX, law == Law::Exponential),
            table,
        }
    }

    pub(in crate::page) fn at(&self, n: u64) -> Option<&'a Point> {
        self.series.points.iter().find(|point| point.n == n)
    }

    /// Its class in theory, or else the one that its counts or its times name.
    pub(in crate::page) fn class(&self) -> Option<Class> {
        self.predicted.or_else(|| self.evidence().or(self.timed.as_ref())?.class())
    }

    /// How it compares with `rival` at the sizes that they share. A jump in either one's time would
    /// pass for a lead, so the contest ends before it.
    pub(in crate::page) fn against(&self, rival: &Self) -> Option<Contest<'a>> {
        let mut contest = Contest::new(self.series, rival.series, Sweep::Dice)?;
        for timing in [self, rival] {
            let Some(jump) = timing.jump else { continue };
            let before = contest.rounds.partition_point(|round| round.own.n < jump.to.n);
            if (1..contest.rounds.len()).contains(&before) {
                contest.rounds.truncate(before);
                contest.jump = Some((timing.name.text, jump));
            }
        }
        Some(contest)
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

    /// The registry's word on anything in its code that makes its time jump.
    pub(in crate::page) fn remark(&self) -> Option<&'a str> {
        self.method?.remark.as_deref()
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
        let mut downwards = self.ladder.iter().rev().filter_map(|point| known(point));
        let (to_n, to) = downwards.next()?;
        let (from_n, from) = downwards.find(|&(n, _)| 2 * n <= to_n)?;
        let exponent = (to as f64 / from as f64).log(to_n as f64 / from_n as f64);
        Some(Slope { exponent })
    }
}
