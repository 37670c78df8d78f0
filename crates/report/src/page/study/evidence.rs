//! What a run must show before a question is asked of the reader.
//!
//! A question on a class needs operation counts, which have no noise. One on speed needs times that
//! are clearly apart. A run without that evidence still shows its chart, but asks nothing.

use askama::Template;
use dicesum_growth::Class;

use super::rounding::{Entry, Rounding};
use super::{
    Account, Contest, Known, Limit, Outcome, Round, Slope, Study, Sweep, Takeover, Timing,
};
use crate::page::words::InWords;
use crate::results::{Attempt, BreakingPoint, Mechanism, Numbers, Operations, Point, Series};

/// How far lower-order terms may move a count's ratio from that of its class.
const SLACK: f64 = 1.2;

/// How many times as fast an algorithm must be before a question asks which is faster.
const CLEARLY: f64 = 1.5;

/// How many times as fast the imagined machine is.
pub(in crate::page) const FASTER: f64 = 1000.0;

/// The breaking point at which 64-bit counts overflow.
const OVERFLOW: &str = "i64-ways";

/// The breaking points that an interview's solutions run into.
const USUAL_FAULTS: [&str; 7] =
    ["i32-rolls", "i32-ways", "i64-rolls", OVERFLOW, "f64-inexact", "f64-rolls", "f64-zero"];

/// One of the two ways to count work.
#[derive(Clone, Copy)]
pub(in crate::page) enum Count {
    Operations,
    Words,
}

impl Count {
    fn of(self, operations: Operations) -> f64 {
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
    pub(super) fn showing(timing: &Timing<'a>, class: Class) -> Option<Self> {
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
    fn last(series: &'a Series, sweep: Sweep, count: Count) -> Option<Self> {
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
    fn by(self, ratio: f64) -> Option<Self> {
        is_near(self.ratio(), ratio).then_some(self)
    }
}

fn is_near(one: f64, other: f64) -> bool {
    (1.0 / SLACK..SLACK).contains(&(one / other))
}

/// The faces of the two dice in the first picture, if the middle total has as many rolls as that.
pub(in crate::page) fn grid_faces(study: &Study) -> Option<u32> {
    let grid = study.results.traces.iter().find(|trace| trace.algorithm.is_none())?;
    let Mechanism::Grid { ways } = &grid.mechanism else { return None };
    // With two faces, two of the question's choices would be the same.
    let faces = Some(grid.faces).filter(|&faces| faces > 2)?;
    (ways[0] == 1 && ways[faces as usize - 1] == faces).then_some(faces)
}

/// The last doubling of `naive`, unless so few dice or faces would make two choices the same.
pub(in crate::page) fn naive_doubling<'a>(study: &Study<'a>) -> Option<Doubling<'a>> {
    let work = Known::Naive.doubling(Class::Exponential, study)?;
    (work.from.n > 1 && work.from.faces > 2).then_some(work)
}

/// The last doubling of the faces, if it doubles the window's work and quadruples the DP's.
pub(in crate::page) fn faces_doubling<'a>(study: &Study<'a>) -> Option<Doubling<'a>> {
    let doubling = |known: Known, ratio| {
        Doubling::last(known.by_faces(study)?, Sweep::Faces, Count::Operations)?.by(ratio)
    };
    doubling(Known::Rolling, 4.0).and(doubling(Known::Window, 2.0))
}

/// The exact DP's last doubling, if it makes 4 times the additions and 8 times the words.
pub(in crate::page) fn words_doubling<'a>(study: &Study<'a>) -> Option<Doubling<'a>> {
    let rolling = Known::Rolling.exact(study)?;
    Doubling::last(rolling.series, Sweep::Dice, Count::Operations)?.by(4.0)?;
    Doubling::showing(rolling, Class::Cubic)
}

/// The ratio of its times two doublings earlier, if that is nearer to quadratic than to cubic.
pub(in crate::page) fn earlier_ratio(study: &Study) -> Option<f64> {
    let ratio = Known::Rolling.exact(study)?.table.iter().rev().nth(2)?.ratio();
    (ratio < 6.0).then_some(ratio)
}

/// The last round of `rolling` against `memo`, if it is clearly faster and both are quadratic.
pub(in crate::page) fn constant_gain<'a>(study: &Study<'a>) -> Option<Round<'a>> {
    Known::Memo.doubling(Class::Quadratic, study)?;
    Known::Rolling.doubling(Class::Quadratic, study)?;
    let round = Known::Rolling.against(Known::Memo, study)?.last();
    is_clearly(round, Outcome::Faster).then_some(round)
}

/// Where an interview's solutions first go wrong, by rising *n*.
pub(in crate::page) fn usual_faults<'a>(study: &Study<'a>) -> Vec<&'a BreakingPoint> {
    let mut faults = study.breaking_points();
    faults.retain(|point| point.faces == 6 && USUAL_FAULTS.contains(&&*point.name));
    faults
}

pub(in crate::page) fn overflow<'a>(study: &Study<'a>) -> Option<&'a BreakingPoint> {
    study.results.breaking_points.iter().find(|point| point.name == OVERFLOW)
}

/// Whether the round has this outcome, by a wide margin.
fn is_clearly(round: Round, outcome: Outcome) -> bool {
    round.outcome() == outcome && round.speed_up().max(round.speed_up().recip()) >= CLEARLY
}

/// `fft` loses to `rolling` at a small size, and wins from a larger one on.
pub(in crate::page) struct Upset<'a> {
    pub(in crate::page) early: Round<'a>,
    /// The number of dice from which it wins.
    pub(in crate::page) from: u64,
    pub(in crate::page) late: Round<'a>,
}

impl<'a> Upset<'a> {
    pub(in crate::page) fn new(study: &Study<'a>) -> Option<Self> {
        let contest = Known::Fft.against(Known::Rolling, study)?;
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
fn reach(point: &Point, times: f64, exponent: f64) -> f64 {
    point.n as f64 * times.powf(exponent.recip())
}

/// What `naive` would do on a machine [`FASTER`] times as fast.
pub(in crate::page) struct FasterMachine<'a> {
    pub(in crate::page) timing: &'a Timing<'a>,
    pub(in crate::page) last: &'a Point,
}

impl<'a> FasterMachine<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>) -> Option<Self> {
        let timing = naive_doubling(study).and(Known::Naive.timing(study))?;
        Some(Self { timing, last: timing.last() }).filter(|it| it.seconds(100.0).is_normal())
    }

    /// The time for `n` dice on the real machine, at the pace of the largest size that was timed.
    pub(in crate::page) fn seconds(&self, n: f64) -> f64 {
        self.last.seconds * (self.last.faces as f64).powf(n - self.last.n as f64)
    }

    pub(in crate::page) fn reach(&self) -> u64 {
        self.last.n + FASTER.log(self.last.faces as f64) as u64
    }

    pub(in crate::page) fn reach_if(&self, exponent: f64) -> f64 {
        reach(self.last, FASTER, exponent)
    }
}

/// What the exact DP pays for an addition and for a word, if that accounts for its times.
pub(in crate::page) struct Prices<'a> {
    pub(in crate::page) timing: &'a Timing<'a>,
    pub(in crate::page) account: Account,
    pub(in crate::page) takeover: Takeover,
}

impl<'a> Prices<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>) -> Option<Self> {
        let timing = Known::Rolling.exact(study)?;
        let account = timing.account.filter(|account| account.per_operation > 0.0)?;
        Some(Self { timing, account, takeover: account.takeover(timing.series)? })
    }
}

/// `parallel` in floats on the most threads, against itself on one.
pub(in crate::page) fn most_threads<'a>(study: &Study<'a>) -> Option<Contest<'a>> {
    let mut contests = study.thread_contests();
    contests.retain(|it| {
        it.own.algorithm == Known::Parallel.name() && it.own.numbers == Numbers::Float
    });
    contests.into_iter().max_by_key(|it| it.own.threads)
}

/// Whether threads give no gain at the smallest size, and a plausible gain at the largest.
pub(in crate::page) fn threads_pay_late(contest: &Contest) -> bool {
    let outcomes = [contest.rounds[0], contest.last()].map(|it| it.outcome() == Outcome::Faster);
    outcomes == [false, true] && contest.is_settled() && !is_flattered(contest)
}

/// Whether the last speed-up is more than can be put down to the threads.
pub(in crate::page) fn is_flattered(contest: &Contest) -> bool {
    contest.last().speed_up() > 1.025 * f64::from(contest.own.threads)
}

/// The ways to one total that the course has words for.
#[derive(Clone, Copy)]
pub(in crate::page) enum Way {
    WholeTable,
    SaddlePoint,
    NormalCurve,
    Simulation,
}

impl Way {
    pub(in crate::page) fn name(self) -> &'static str {
        match self {
            Self::WholeTable => "whole-table",
            Self::SaddlePoint => "saddle-point",
            Self::NormalCurve => "normal-curve",
            Self::Simulation => "simulation",
        }
    }

    /// Its first and its last attempt at a rare total.
    pub(in crate::page) fn ends(self, study: &Study) -> Option<(Attempt, Attempt)> {
        let tail = &study.results.one_total.iter().find(|it| it.name == self.name())?.tail;
        Some((*tail.first()?, *tail.last()?))
    }
}

/// Whether the time hardly changes between sizes that are very far apart.
pub(in crate::page) fn is_flat(first: &Attempt, last: &Attempt) -> bool {
    last.n / 1000 > first.n && (1.0 / 3.0..3.0).contains(&(last.seconds / first.seconds))
}

/// The dice that `recurrence` fits in a second, and a small measurement to foretell that from.
pub(in crate::page) struct Forecast<'a> {
    pub(in crate::page) known: &'a Point,
    pub(in crate::page) dice: f64,
    pub(in crate::page) is_measured: bool,
}

impl<'a> Forecast<'a> {
    /// `None` unless the linear forecast is right to within a factor of 3. The question's wrong
    /// choices are then over 10 times too small.
    pub(in crate::page) fn new(study: &Study<'a>) -> Option<Self> {
        Known::Recurrence.doubling(Class::Linear, study)?;
        let timing = Known::Recurrence.timing(study)?;
        let known = timing.series.points.iter().rfind(|point| point.seconds < 1e-3)?;
        let (dice, is_measured) = match timing.reach(1.0, study.memory_bytes()) {
            Limit::Measured(dice) => (dice, true),
            Limit::Extrapolated(dice) => (dice, false),
            _ => return None,
        };
        let forecast = Self { known, dice, is_measured };
        (1.0 / 3.0..3.0).contains(&(dice / forecast.reach_if(1.0))).then_some(forecast)
    }

    pub(in crate::page) fn reach_if(&self, exponent: f64) -> f64 {
        reach(self.known, self.known.seconds.recip(), exponent)
    }

    pub(in crate::page) fn was_high(&self) -> bool {
        self.dice < 0.8 * self.reach_if(1.0)
    }
}

/// Two multiples of *n*² that the times of `rolling` lie between.
pub(in crate::page) struct Bounds<'a> {
    pub(in crate::page) timing: &'a Timing<'a>,
    pub(in crate::page) below: f64,
    pub(in crate::page) above: f64,
    /// The number of dice from which they do.
    pub(in crate::page) from: u64,
}

impl<'a> Bounds<'a> {
    /// Below this many dice a time is mostly overhead, so the bounds are not fitted to it.
    const SETTLED: u64 = 8;

    /// They keep at least this factor clear of the times, so that the three lines stand apart.
    const CLEARANCE: f64 = 1.5;

    pub(in crate::page) fn new(study: &'a Study<'a>) -> Option<Self> {
        let timing = Known::Rolling.in_class(Class::Quadratic, study)?;
        let points = &timing.series.points;
        let factor = |point: &Point| point.seconds / (point.n as f64).powi(2);
        let settled = || points.iter().filter(|point| point.n >= Self::SETTLED).map(factor);
        let below = 10_f64.powf((settled().reduce(f64::min)? / Self::CLEARANCE).log10().floor());
        let above = 10_f64.powf((settled().reduce(f64::max)? * Self::CLEARANCE).log10().ceil());
        let between = points.iter().rev().take_while(|it| (below..=above).contains(&factor(it)));
        Some(Self { timing, below, above, from: between.last()?.n })
    }
}

/// An answer that looks like a probability, and is only noise.
pub(in crate::page) struct Drowned {
    pub(in crate::page) dice: u64,
    pub(in crate::page) entry: Entry,
    pub(in crate::page) floor: f64,
    /// How many of the row's answers are negative.
    pub(in crate::page) negative: usize,
}

impl Drowned {
    /// An answer is asked about if it is at least this many times too large.
    const FAR_OFF: f64 = 1e3;

    pub(in crate::page) fn new(rounding: &Rounding) -> Option<Self> {
        let entry = rounding.entries().find(|it| it.given > 0.0 && it.error > Self::FAR_OFF)?;
        let (floor, negative) = (rounding.noise_floor()?, rounding.negative());
        Some(Self { dice: rounding.question.n, entry, floor, negative })
    }
}

/// The memory of the full table against that of two rows, at the largest size that both reached.
pub(in crate::page) struct Saving<'a> {
    pub(in crate::page) round: Round<'a>,
    /// How many times as much the table takes, if that is clearly more.
    pub(in crate::page) ratio: Option<f64>,
    pub(in crate::page) slopes: Option<(Slope, Slope)>,
}

impl<'a> Saving<'a> {
    pub(in crate::page) fn new(study: &Study<'a>, numbers: Numbers) -> Option<Self> {
        let table = study.timing(Known::FullTable.name(), numbers)?;
        let rows = study.timing(Known::Rolling.name(), numbers)?;
        let round = table.against(rows)?.last();
        let ratio = round.own.peak_bytes as f64 / round.rival.peak_bytes.max(1) as f64;
        let slope = |timing: &Timing| timing.last_slope(|point| Some(point.peak_bytes));
        let slopes = slope(table).zip(slope(rows));
        Some(Self { round, ratio: (ratio >= CLEARLY).then_some(ratio), slopes })
    }
}
