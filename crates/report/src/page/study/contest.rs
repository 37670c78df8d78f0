//! Which of two series is faster, by how much, and from which size.
//!
//! Every "faster" and "slower" on the page is decided here, from sizes at which both were timed.

use askama::Template;

use super::ratio;
use super::timing::Jump;
use crate::median::Median;
use crate::page::words::InWords;
use crate::results::{Point, Series, Sweep};

/// Times closer than this ratio count as level, however narrow their intervals. The state of
/// the machine can favour one algorithm by about this much for a whole run.
pub(crate) const LEVEL: f64 = 1.1;

impl Sweep {
    /// The size of `point` with its unit, such as `20 faces`.
    pub(crate) fn words(self, point: &Point) -> String {
        if self == Self::Faces { point.faces.of("face") } else { point.n.dice() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Faster,
    Level,
    Slower,
}

/// Two series' points at one size. It has nothing to do with the rounds in which samples are taken.
#[derive(Clone, Copy)]
pub(crate) struct Round<'a> {
    pub(crate) own: &'a Point,
    pub(crate) rival: &'a Point,
}

impl Round<'_> {
    pub(crate) fn speed_up(self) -> f64 {
        self.speed_up_range().value
    }

    pub(crate) fn speed_up_range(self) -> Median {
        ratio::in_turns(self.rival, self.own)
    }

    /// Whether a reader who divides the two times would get a visibly different speed-up.
    pub(crate) fn differs_from_the_times(self) -> bool {
        (self.speed_up() * self.own.seconds / self.rival.seconds - 1.0).abs() > 0.05
    }

    /// Whether the times differ by more than [`LEVEL`], but the samples scatter too widely to be sure.
    fn is_blurred(self) -> bool {
        self.outcome() == Outcome::Level && self.speed_up().max(self.speed_up().recip()) > LEVEL
    }

    pub(crate) fn outcome(self) -> Outcome {
        match self.speed_up_range() {
            Median { value, low, .. } if value > LEVEL && low > 1.0 => Outcome::Faster,
            Median { value, high, .. } if value < LEVEL.recip() && high < 1.0 => Outcome::Slower,
            _ => Outcome::Level,
        }
    }
}

/// One series against a rival. It prints as a sentence or two.
#[derive(Template)]
#[template(path = "parts/contest.html")]
pub(crate) struct Contest<'a> {
    pub(crate) own: &'a Series,
    pub(crate) rival: &'a Series,
    sweep: Sweep,
    /// One for each size that they share, smallest first. Never empty.
    pub(crate) rounds: Vec<Round<'a>>,
    /// The algorithm whose time jumps just after the last of those rounds, if one does.
    pub(super) jump: Option<(&'a str, Jump<'a>)>,
}

impl askama::filters::HtmlSafe for Contest<'_> {}

impl<'a> Contest<'a> {
    pub(crate) fn new(own: &'a Series, rival: &'a Series, sweep: Sweep) -> Option<Self> {
        let round = |own: &'a Point| {
            let same = |point: &&Point| (point.n, point.faces) == (own.n, own.faces);
            Some(Round { own, rival: rival.points.iter().find(same)? })
        };
        let rounds: Vec<Round> = own.points.iter().filter_map(round).collect();
        (!rounds.is_empty()).then_some(Self { own, rival, sweep, rounds, jump: None })
    }

    /// The round at the largest size.
    pub(crate) fn last(&self) -> Round<'a> {
        self.rounds[self.rounds.len() - 1]
    }

    /// How many rounds in a row, up to the last, end the same way.
    fn streak(&self) -> usize {
        let last = self.last().outcome();
        self.rounds.iter().rev().take_while(|round| round.outcome() == last).count()
    }

    /// Whether the last outcome rests on more than the last point.
    pub(crate) fn is_settled(&self) -> bool {
        self.streak() > 1
    }

    /// The point where the final streak starts, or `None` if it covers every round.
    pub(crate) fn settled_from(&self) -> Option<&'a Point> {
        let start = self.rounds.len() - self.streak();
        (start > 0).then(|| self.rounds[start].own)
    }
}
