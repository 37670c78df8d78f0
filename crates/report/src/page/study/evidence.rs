//! What a run must show before a question is asked of the reader.
//!
//! A question on a class needs operation counts, which have no noise. One on speed needs times that
//! are clearly apart. A run without that evidence still shows its chart, but asks nothing.

use dicesum_growth::Class;

use super::doubling::Doubling;
use super::rounding::{Entry, Rounding};
use super::{Account, Contest, Count, Limit, Outcome, Round, Study, Sweep, Takeover, Timing};
use crate::known::{FFT, MEMO, NAIVE, PARALLEL, RECURRENCE, ROLLING, WINDOW};
use crate::results::{Attempt, BreakingPoint, Mechanism, Numbers, Point};

/// How many times as fast an algorithm must be before a question asks which is faster.
const CLEARLY: f64 = 1.5;

/// How many times as fast the imagined machine is.
pub(crate) const FASTER: f64 = 1000.0;

/// The breaking point at which 64-bit counts overflow.
const OVERFLOW: &str = "i64-ways";

/// The breaking points that an interview's solutions run into.
const USUAL_FAULTS: [&str; 7] =
    ["i32-rolls", "i32-ways", "i64-rolls", OVERFLOW, "f64-inexact", "f64-rolls", "f64-zero"];

/// The last doubling of the dice for the algorithm `name`, if its counts in floats show `class`.
pub(crate) fn doubling<'a>(study: &Study<'a>, name: &str, class: Class) -> Option<Doubling<'a>> {
    Doubling::showing(study.in_floats(name)?, class)
}

/// The times of the algorithm `name` in floats, if its counts show `class`.
pub(crate) fn in_class<'a>(study: &'a Study, name: &str, class: Class) -> Option<&'a Timing<'a>> {
    doubling(study, name, class).and(study.in_floats(name))
}

/// The faces of the two dice in the first picture, if the picture bears the question out: one roll
/// makes the lowest total, and as many rolls as there are faces make the middle one.
pub(crate) fn grid_faces(study: &Study) -> Option<u32> {
    let grid = study.results.traces.iter().find(|trace| trace.algorithm.is_none())?;
    let Mechanism::Grid { ways } = &grid.mechanism else { return None };
    // With two faces, two of the question's choices would be the same.
    let faces = Some(grid.faces).filter(|&faces| faces > 2)?;
    (ways[0] == 1 && ways[faces as usize - 1] == faces).then_some(faces)
}

/// The last doubling of `naive`, unless it has so few dice or faces that two of the question's
/// choices would be the same.
pub(crate) fn naive_doubling<'a>(study: &Study<'a>) -> Option<Doubling<'a>> {
    let work = doubling(study, NAIVE, Class::Exponential)?;
    (work.from.n > 1 && work.from.faces > 2).then_some(work)
}

/// The last doubling of the faces, if it doubles the window's work and quadruples the DP's.
pub(crate) fn faces_doubling<'a>(study: &Study<'a>) -> Option<Doubling<'a>> {
    let doubling = |name, ratio| {
        let series = study.by_faces(name, Numbers::Float)?;
        Doubling::last(series, Sweep::Faces, Count::Operations)?.by(ratio)
    };
    doubling(ROLLING, 4.0).and(doubling(WINDOW, 2.0))
}

/// The exact DP's last doubling, if it makes 4 times the additions and 8 times the words.
pub(crate) fn words_doubling<'a>(study: &Study<'a>) -> Option<Doubling<'a>> {
    let rolling = study.timing(ROLLING, Numbers::Exact)?;
    Doubling::last(rolling.series, Sweep::Dice, Count::Operations)?.by(4.0)?;
    Doubling::showing(rolling, Class::Cubic)
}

/// The ratio of the exact DP's times two doublings before its last, if that is nearer to quadratic than to cubic.
pub(crate) fn earlier_ratio(study: &Study) -> Option<f64> {
    let &(from, to) = study.timing(ROLLING, Numbers::Exact)?.table().iter().rev().nth(2)?;
    Some(to.seconds / from.seconds).filter(|&ratio| ratio < 6.0)
}

/// The last round of `rolling` against `memo`, if it is clearly faster and both are quadratic.
pub(crate) fn constant_gain<'a>(study: &Study<'a>) -> Option<Round<'a>> {
    doubling(study, MEMO, Class::Quadratic)?;
    doubling(study, ROLLING, Class::Quadratic)?;
    let round = study.contest(ROLLING, MEMO, Numbers::Float)?.last();
    is_clearly(round, Outcome::Faster).then_some(round)
}

/// Where an interview's solutions first go wrong, by rising *n*.
pub(crate) fn usual_faults<'a>(study: &Study<'a>) -> Vec<&'a BreakingPoint> {
    let mut faults = study.breaking_points();
    faults.retain(|point| point.faces == 6 && USUAL_FAULTS.contains(&&*point.name));
    faults
}

pub(crate) fn overflow<'a>(study: &Study<'a>) -> Option<&'a BreakingPoint> {
    study.results.breaking_points.iter().find(|point| point.name == OVERFLOW)
}

/// Whether the round has this outcome, by a wide margin.
fn is_clearly(round: Round, outcome: Outcome) -> bool {
    round.outcome() == outcome && round.speed_up().max(round.speed_up().recip()) >= CLEARLY
}

/// `fft` loses to `rolling` at a small size, and wins from a larger one on.
pub(crate) struct Upset<'a> {
    pub(crate) early: Round<'a>,
    /// The number of dice from which it wins.
    pub(crate) from: u64,
    pub(crate) late: Round<'a>,
}

impl<'a> Upset<'a> {
    pub(crate) fn new(study: &Study<'a>) -> Option<Self> {
        let contest = study.contest(FFT, ROLLING, Numbers::Float)?;
        // With one die some algorithms do no work at all, which would make it a trick question.
        let loses = |round: &&Round| round.own.n > 1 && is_clearly(**round, Outcome::Slower);
        let early = *contest.rounds.iter().rfind(loses)?;
        let (from, late) = (contest.settled_from()?.n, contest.last());
        let wins = is_clearly(late, Outcome::Faster) && contest.is_settled();
        wins.then_some(Self { early, from, late })
    }
}

/// The dice that `times` as much time would buy, if the work at `point` grew with this `exponent`.
fn reach(point: &Point, times: f64, exponent: f64) -> f64 {
    point.n as f64 * times.powf(exponent.recip())
}

/// What `naive` would do on a machine [`FASTER`] times as fast.
pub(crate) struct FasterMachine<'a> {
    pub(crate) timing: &'a Timing<'a>,
    pub(crate) last: &'a Point,
}

impl<'a> FasterMachine<'a> {
    pub(crate) fn new(study: &'a Study<'a>) -> Option<Self> {
        let timing = naive_doubling(study).and(study.in_floats(NAIVE))?;
        Some(Self { timing, last: timing.last() }).filter(|it| it.seconds(100.0).is_normal())
    }

    /// The time for `n` dice on the real machine, at the pace of the largest size that was timed.
    pub(crate) fn seconds(&self, n: f64) -> f64 {
        self.last.seconds * (self.last.faces as f64).powf(n - self.last.n as f64)
    }

    /// The dice that the faster machine does in the time of the largest size that was timed.
    pub(crate) fn reach(&self) -> u64 {
        self.last.n + FASTER.log(self.last.faces as f64) as u64
    }

    /// The same, if the work grew as a power of *n*. These are the question's wrong choices.
    pub(crate) fn reach_if(&self, exponent: f64) -> f64 {
        reach(self.last, FASTER, exponent)
    }
}

/// What the exact DP pays for an addition and for a word, if that accounts for its times.
pub(crate) struct Prices<'a> {
    pub(crate) timing: &'a Timing<'a>,
    pub(crate) account: Account,
    pub(crate) takeover: Takeover,
}

impl<'a> Prices<'a> {
    pub(crate) fn new(study: &'a Study<'a>) -> Option<Self> {
        let timing = study.timing(ROLLING, Numbers::Exact)?;
        let account = timing.account.filter(|account| account.per_operation > 0.0)?;
        Some(Self { timing, account, takeover: account.takeover(timing.series)? })
    }
}

/// `parallel` in floats on the most threads, against itself on one.
pub(crate) fn most_threads<'a>(study: &Study<'a>) -> Option<Contest<'a>> {
    let mut contests = study.thread_contests();
    contests.retain(|it| it.own.algorithm == PARALLEL && it.own.numbers == Numbers::Float);
    contests.into_iter().max_by_key(|it| it.own.threads)
}

/// Whether threads give no gain at the smallest size, and a plausible gain at the largest.
pub(crate) fn threads_pay_late(contest: &Contest) -> bool {
    let outcomes = [contest.rounds[0], contest.last()].map(|it| it.outcome() == Outcome::Faster);
    outcomes == [false, true] && contest.is_settled() && !is_flattered(contest)
}

/// Whether the last speed-up is more than can be put down to the threads.
pub(crate) fn is_flattered(contest: &Contest) -> bool {
    contest.last().speed_up() > 1.025 * f64::from(contest.own.threads)
}

/// The first and the last attempt at a rare total, by the entrant called `name`.
pub(crate) fn attempts(study: &Study, name: &str) -> Option<(Attempt, Attempt)> {
    let tail = &study.results.one_total.iter().find(|it| it.name == name)?.tail;
    Some((*tail.first()?, *tail.last()?))
}

/// Whether the time hardly changes between sizes that are very far apart.
pub(crate) fn is_flat(first: &Attempt, last: &Attempt) -> bool {
    last.n / 1000 > first.n && (1.0 / 3.0..3.0).contains(&(last.seconds / first.seconds))
}

/// The dice that `recurrence` fits in a second, and a small measurement to foretell that from.
pub(crate) struct Forecast<'a> {
    pub(crate) known: &'a Point,
    pub(crate) dice: f64,
    pub(crate) is_measured: bool,
}

impl<'a> Forecast<'a> {
    /// `None` unless the linear forecast is right to within a factor of 3. The question's wrong
    /// choices are then over 10 times too small.
    pub(crate) fn new(study: &'a Study<'a>) -> Option<Self> {
        let timing = in_class(study, RECURRENCE, Class::Linear)?;
        let known = timing.series.points.iter().rfind(|point| point.seconds < 1e-3)?;
        let (dice, is_measured) = match timing.reach(1.0, study.memory_bytes()) {
            Limit::Measured(dice) => (dice, true),
            Limit::Extrapolated(dice) => (dice, false),
            _ => return None,
        };
        let forecast = Self { known, dice, is_measured };
        (1.0 / 3.0..3.0).contains(&(dice / forecast.reach_if(1.0))).then_some(forecast)
    }

    /// The dice in a second that the small measurement foretells, if work grows with this `exponent`.
    pub(crate) fn reach_if(&self, exponent: f64) -> f64 {
        reach(self.known, self.known.seconds.recip(), exponent)
    }

    pub(crate) fn was_high(&self) -> bool {
        self.dice < 0.8 * self.reach_if(1.0)
    }
}

/// Two multiples of *n*² that the times of `rolling` lie between.
pub(crate) struct Bounds<'a> {
    pub(crate) timing: &'a Timing<'a>,
    pub(crate) below: f64,
    pub(crate) above: f64,
    /// The number of dice from which they do.
    pub(crate) from: u64,
}

impl<'a> Bounds<'a> {
    /// Below this many dice a time is mostly overhead, so the bounds are not fitted to it.
    const SETTLED: u64 = 8;

    /// They keep at least this factor clear of the times, so that the three lines stand apart.
    const CLEARANCE: f64 = 1.5;

    pub(crate) fn new(study: &'a Study<'a>) -> Option<Self> {
        let timing = in_class(study, ROLLING, Class::Quadratic)?;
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
pub(crate) struct Drowned {
    pub(crate) dice: u64,
    pub(crate) entry: Entry,
    pub(crate) floor: f64,
    /// How many of the row's answers are negative.
    pub(crate) negative: usize,
}

impl Drowned {
    /// An answer is asked about if it is at least this many times too large.
    const FAR_OFF: f64 = 1e3;

    pub(crate) fn new(rounding: &Rounding) -> Option<Self> {
        let entry = rounding.entries().find(|it| it.given > 0.0 && it.error > Self::FAR_OFF)?;
        let (floor, negative) = (rounding.noise_floor()?, rounding.negative());
        Some(Self { dice: rounding.question.n, entry, floor, negative })
    }
}

/// How many times as much memory one side of `round` takes as its rival, if that is clearly more.
pub(crate) fn memory_ratio(round: &Round) -> Option<f64> {
    let ratio = round.own.peak_bytes as f64 / round.rival.peak_bytes.max(1) as f64;
    (ratio >= CLEARLY).then_some(ratio)
}
