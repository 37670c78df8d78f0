//! One algorithm's time against *n* in one kind of number, and what follows from it.

use dicesum_growth::{Class, Law, Reading, Trend, table, trend};

use super::{Account, Cause, Contest, Count, Name, Verdict, counted};
use crate::chart::Line;
use crate::results::{
    Algorithm, Expectation, Method, Point, Series, Sweep, Theory, is_power_of_ten,
};

/// A time jumps if it rises by this factor more than its trend, even at the ends of the intervals.
const JUMP: f64 = 2.5;

pub(crate) struct Timing<'a> {
    pub(crate) algorithm: &'a Algorithm,
    pub(crate) series: &'a Series,
    pub(crate) name: Name<'a>,
    pub(crate) method: Option<&'a Method>,
    /// The points that its growth is read from. The powers of ten that were timed only for the
    /// ranking are left out, since they fall between two doublings.
    pub(super) ladder: Vec<&'a Point>,
    pub(crate) jump: Option<Jump<'a>>,
    /// The class in theory, if it is one that this release knows.
    pub(crate) predicted: Option<Class>,
    /// How the [work](Self::work) grows. It may be [modelled](Self::is_modelled).
    pub(crate) counted: Option<Trend>,
    /// How the times grow.
    pub(crate) timed: Option<Trend>,
    pub(crate) account: Option<Account>,
    /// This and the cause may rest on another series, so they are set once the study has them all.
    pub(crate) verdict: Verdict,
    /// Why its times grow otherwise than its class, if the run can tell.
    pub(crate) cause: Option<Cause<'a>>,
}

/// A sudden rise in the time, between two of the largest sizes.
#[derive(Clone, Copy)]
pub(crate) struct Jump<'a> {
    pub(crate) from: &'a Point,
    pub(crate) to: &'a Point,
    /// How much more the time rises than its trend accounts for.
    pub(crate) factor: f64,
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

pub(super) fn reading(point: &Point) -> Reading {
    Reading::timed(point.n as f64, point.seconds, point.seconds_low)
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
        let count = Count::deciding(series.numbers);
        let work =
            |point: &&Point| Some(Reading::counted(point.n as f64, count.of(point.counts()?)));
        let timed = trend(ladder.iter().map(|point| reading(point)));
        let is_exponential = timed.as_ref().is_some_and(|timed| timed.law == Law::Exponential);
        Self {
            algorithm,
            series,
            name,
            method,
            jump: timed.as_ref().and_then(|timed| Jump::find(series, timed)),
            predicted: Class::named(&algorithm.theory(series.numbers).growth),
            counted: trend(ladder.iter().filter_map(work)),
            timed,
            ladder,
            account: Account::new(series, u64::MAX, is_exponential),
            verdict: Verdict::Undecided,
            cause: None,
        }
    }

    pub(crate) fn at(&self, n: u64) -> Option<&'a Point> {
        self.series.points.iter().find(|point| point.n == n)
    }

    /// Its class in theory, or else the one that its counts or its times name.
    pub(crate) fn class(&self) -> Option<Class> {
        self.predicted.or_else(|| self.evidence().or(self.timed.as_ref())?.class())
    }

    /// How it compares with `rival` at the sizes that they share. A jump in either one's time would
    /// pass for a lead, so the contest ends before it.
    pub(crate) fn against(&self, rival: &Self) -> Option<Contest<'a>> {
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

    pub(crate) fn last(&self) -> &'a Point {
        &self.series.points[self.series.points.len() - 1]
    }

    pub(crate) fn theory(&self) -> &'a Theory {
        self.algorithm.theory(self.series.numbers)
    }

    pub(crate) fn line(&self) -> Line {
        self.name.times(self.series, Sweep::Dice)
    }

    pub(crate) fn count(&self) -> Count {
        Count::deciding(self.series.numbers)
    }

    /// The count at `point` that decides its class.
    pub(crate) fn work(&self, point: &Point) -> Option<f64> {
        point.counts().map(|counts| self.count().of(counts))
    }

    /// Whether its counts come from a formula. Such counts only repeat the theory.
    pub(crate) fn is_modelled(&self) -> bool {
        counted(self.series).any(|(_, count)| count.modelled)
    }

    /// The trend of its counts, if they were really counted.
    pub(crate) fn evidence(&self) -> Option<&Trend> {
        self.counted.as_ref().filter(|_| !self.is_modelled())
    }

    /// The registry's word on anything in its code that makes its time jump.
    pub(crate) fn remark(&self) -> Option<&'a str> {
        self.method?.remark.as_deref()
    }

    pub(crate) fn expectation(&self) -> Option<&'a Expectation> {
        self.method?.expectation.as_ref()
    }

    pub(crate) fn is_exponential(&self) -> bool {
        self.timed.as_ref().is_some_and(|timed| timed.law == Law::Exponential)
    }

    /// Pairs of its `usable` points, smallest first, that are as near as can be to a doubling apart,
    /// or for an exponential to one die apart.
    pub(super) fn steps(&self, usable: impl Fn(&Point) -> bool) -> Vec<(&'a Point, &'a Point)> {
        let law = if self.is_exponential() { Law::Exponential } else { Law::Power };
        let points = self.ladder.iter().filter(|point| usable(point));
        let steps = table(points.map(|point| (point.n as f64, point.seconds)), law);
        steps.iter().filter_map(|it| self.at(it.from_n as u64).zip(self.at(it.n as u64))).collect()
    }

    /// The doubling table: the steps that are exactly a doubling, or exactly one die.
    pub(crate) fn table(&self) -> Vec<(&'a Point, &'a Point)> {
        let next = |n: u64| if self.is_exponential() { n + 1 } else { 2 * n };
        self.steps(|_| true).into_iter().filter(|(from, to)| to.n == next(from.n)).collect()
    }

    /// The exponent of its peak heap, over the last doubling of *n*.
    pub(crate) fn memory_slope(&self) -> Option<f64> {
        let mut downwards = self.ladder.iter().rev().filter(|point| point.peak_bytes > 0);
        let to = downwards.next()?;
        let from = downwards.find(|from| 2 * from.n <= to.n)?;
        Some((to.peak_bytes as f64 / from.peak_bytes as f64).log(to.n as f64 / from.n as f64))
    }
}
