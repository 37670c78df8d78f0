//! What a run must show before a question is asked of the reader.
//!
//! A question on a class needs operation counts, which have no noise. One on speed needs times that
//! are clearly apart. A run without that evidence still shows its chart, but asks nothing.

use askama::Template;
use dicesum_growth::Class;

use crate::page::study::Timing;
use crate::page::study::{Contest, Outcome, Round, Sweep};
use crate::page::words::InWords;
use crate::results::{Numbers, Operations, Point, Series};

/// How far lower-order terms may move a count's ratio from that of its class.
const SLACK: f64 = 1.2;

/// How many times as fast an algorithm must be before a question asks which is faster.
const CLEARLY: f64 = 1.5;

/// One of the two ways to count work.
#[derive(Clone, Copy)]
pub(in crate::page) enum Count {
    Operations,
    Words,
}

impl Count {
    pub(in crate::page) fn of(self, operations: Operations) -> f64 {
        match self {
            Self::Operations => operations.arithmetic as f64,
            Self::Words => operations.words as f64,
        }
    }

    /// `(n, count)` for each point of `series` that was really counted.
    pub(in crate::page) fn along(self, series: &Series) -> impl Iterator<Item = (f64, f64)> {
        series.points.iter().filter_map(move |point| Some((point.n as f64, self.at(point)?)))
    }

    fn at(self, point: &Point) -> Option<f64> {
        point.operations.filter(|operations| !operations.modelled).map(|counted| self.of(counted))
    }
}

/// The work at one size, and at twice that size. It prints as a sentence.
#[derive(Template)]
#[template(path = "parts/doubling.html")]
pub(in crate::page) struct Doubling<'a> {
    sweep: Sweep,
    counted: &'static str,
    pub(in crate::page) from: &'a Point,
    pub(in crate::page) to: &'a Point,
    before: f64,
    after: f64,
    /// Why the time grows faster than the count, if a control run has shown it.
    pub(in crate::page) cause: Option<&'a str>,
}

impl askama::filters::HtmlSafe for Doubling<'_> {}

impl<'a> Doubling<'a> {
    /// The last doubling of the dice, if the counts name `class` and that doubling shows it.
    pub(in crate::page) fn showing(timing: &Timing<'a>, class: Class) -> Option<Self> {
        let count = match timing.series.numbers {
            Numbers::Exact => Count::Words,
            Numbers::Float => Count::Operations,
        };
        let last = Self::last(timing.series, Sweep::Dice, count)?;
        let ratio = match timing.evidence()?.class().filter(|&counted| counted == class)? {
            Class::Linear => 2.0,
            Class::Quadratic => 4.0,
            Class::Cubic => 8.0,
            Class::Exponential => (last.from.faces as f64).powf(last.from.n as f64),
            _ => return None,
        };
        last.by(ratio)
    }

    /// The last doubling in `series` that was counted.
    pub(in crate::page) fn last(series: &'a Series, sweep: Sweep, count: Count) -> Option<Self> {
        let counted = match count {
            Count::Operations => "operations",
            Count::Words => "words added",
        };
        series.points.iter().rev().find_map(|to| {
            let from = series.points.iter().find(|it| 2 * sweep.size(it) == sweep.size(to))?;
            let (before, after) = (count.at(from).filter(|&it| it > 0.0)?, count.at(to)?);
            Some(Self { sweep, counted, from, to, before, after, cause: None })
        })
    }

    pub(in crate::page) fn ratio(&self) -> f64 {
        self.after / self.before
    }

    fn time_ratio(&self) -> f64 {
        self.to.seconds / self.from.seconds
    }

    /// Why the time did not grow as the count did, if it did not.
    fn reason_for_gap(&self) -> Option<&str> {
        let measured = self.cause.filter(|_| self.time_ratio() > self.ratio());
        let general = "Unlike a count, a time also feels overheads, memory and noise.";
        (!is_near(self.time_ratio(), self.ratio())).then(|| measured.unwrap_or(general))
    }

    /// This doubling, if it multiplies the work by about `ratio`.
    pub(in crate::page) fn by(self, ratio: f64) -> Option<Self> {
        is_near(self.ratio(), ratio).then_some(self)
    }
}

fn is_near(one: f64, other: f64) -> bool {
    (1.0 / SLACK..SLACK).contains(&(one / other))
}

/// Whether the round has this outcome, by a wide margin.
pub(in crate::page) fn is_clearly(round: Round, outcome: Outcome) -> bool {
    round.outcome() == outcome && round.speed_up().max(round.speed_up().recip()) >= CLEARLY
}

/// A series that loses at a small size, and wins from a larger one on.
pub(in crate::page) struct Upset<'a> {
    pub(in crate::page) early: Round<'a>,
    /// The number of dice from which it wins.
    pub(in crate::page) from: u64,
    pub(in crate::page) late: Round<'a>,
}

impl<'a> Upset<'a> {
    pub(in crate::page) fn new(contest: &Contest<'a>) -> Option<Self> {
        // With one die some algorithms do no work at all, which would make it a trick question.
        let loses = |round: &&Round| round.own.n > 1 && is_clearly(**round, Outcome::Slower);
        let early = *contest.rounds.iter().rfind(loses)?;
        let (from, late) = (contest.settled_from()?.n, contest.last());
        (is_clearly(late, Outcome::Faster) && contest.is_settled()).then_some(Self {
            early,
            from,
            late,
        })
    }
}

/// The dice that `times` as much time would buy, if the work at `point` grew with this `exponent`.
pub(in crate::page) fn reach(point: &Point, times: f64, exponent: f64) -> f64 {
    point.n as f64 * times.powf(exponent.recip())
}
