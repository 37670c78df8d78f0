//! Which growth classes a solution's times leave open.
//!
//! The report's rule, `dicesum_growth::trend`, reads counts, or the medians of many samples of a
//! warm function. Here there are a few runs of any program, with its start-up and its JIT compiler
//! in them, and marks depend on the answer. So this rule allows for those, and never leaves a rate
//! without a class.
//!
//! 1. A line is drawn through the last four doublings of *n*, on log-log axes. A cache or a busy
//!    machine can double a time, but over those sizes the next class would multiply it by 16.
//! 2. Its exponent becomes a range: with and without all the warm-up that the times may hold, and
//!    tilted each way by as much as the times scatter about it.
//! 3. A class stays open if its band meets that range, so noise can only add candidates.
//! 4. No class lies between *n*⁴ and exponential. If a power there could fit, both stay open.

mod line;
mod reasons;

use dicesum_growth::{Class, Law};

use self::line::{Line, Point};
use crate::options::Labels;
use crate::report::{Fit, Growth, Stop};
use crate::runner::{Subject, Time};

/// Each class, and the exponents that point to it. They reach further up than down, because caches
/// and garbage collection make a large run slower than its operations say. Where two overlap,
/// neither is named.
const BANDS: [(Class, f64, f64); 6] = [
    (Class::Linear, f64::NEG_INFINITY, 1.35),
    (Class::Linearithmic, f64::NEG_INFINITY, 1.5),
    (Class::Quadratic, 1.35, 2.7),
    (Class::Cubic, 2.55, 3.7),
    (Class::Quartic, 3.55, 5.0),
    (Class::Exponential, 5.0, f64::INFINITY),
];

/// Past this exponent, times are nearer to n⁵, which has no class, than to n⁴.
const PAST_QUARTIC: f64 = 4.5;

/// Listing every handful of six-sided dice takes n⁵ steps, and by this many dice it is that steep.
const FEWEST_FOR_QUARTIC: usize = 45;

/// Each die multiplies the work of trying every roll by 2 or more, and that of meeting in the middle
/// by √2 or more. Times that gain less than this for each die are a high power instead.
const LEAST_BASE: f64 = 1.3;

/// The range of exponents that counts as work in proportion to n. A line through n log n is steeper
/// than this, at any sizes that a check reaches.
const PROPORTIONAL: (f64, f64) = (0.85, 1.08);

/// An FFT pads its row to a power of two, so its work for each die goes up and down by √2 from one
/// size to the next. Work that is in proportion to n zigzags by less than this.
const MOST_ZIGZAG: f64 = 1.15;

/// How far below the largest size the line starts: to find the power, and to find a factor of log
/// n.
const POWER_SPAN: usize = 16;
const LOGARITHM_SPAN: usize = 256;

/// Below this many dice, lower-order terms hide the class.
const FEWEST_DICE: usize = 6;

/// However neatly the times line up, they may be off by this factor.
const LEAST_SCATTER: f64 = 1.2;

/// How much slower a shared machine can be from one run to the next.
const SLOW_SPELL: f64 = 2.0;

/// No exponential solution gets this far: even two faces give 2⁶⁴ rolls.
const BEYOND_EXPONENTIAL: usize = 64;

/// How much a start-up varies, as a share of itself.
const JITTER: f64 = 0.25;

/// What some times say about growth.
#[derive(Clone, Debug)]
pub(crate) struct Pace {
    /// The fastest time at each size, ascending.
    pub(crate) timings: Vec<(usize, f64)>,
    pub(crate) start_up: f64,
    /// The most seconds of any run that may be warm-up, or a start-up slower than the best.
    allowance: f64,
    /// The classes that are open, meaning not ruled out, lowest first.
    pub(crate) candidates: Vec<Class>,
    /// Why a class is open that the times alone would rule out.
    pub(crate) hidden: Option<Hidden>,
}

/// Work that the times at these sizes cannot show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hidden {
    /// Filling a table whose rows are as wide for few dice as for many.
    FixedRow,
    /// Adding integers that grow longer with n.
    BigNumbers,
    /// A power of n above the fourth.
    HigherPower,
}

/// The size at which a run was stopped, and the least that its work must have taken.
pub(crate) type Overrun = (usize, Time);

impl Pace {
    /// From all the `samples` at each size, smallest first.
    pub(crate) fn of(
        samples: &[(usize, &[Time])],
        overrun: Option<Overrun>,
        subject: &Subject,
    ) -> Self {
        let clock = steadier_clock(samples);
        let timings: Vec<_> = samples.iter().map(|&(n, times)| (n, least(times, clock))).collect();
        let start_up = timings.iter().map(|timing| timing.1).reduce(f64::min).unwrap_or(0.0);
        let warm_up = match *subject {
            Subject::Function { warm_up, .. } => warm_up,
            Subject::Program { warm_up, .. } => warm_up * start_up,
        };
        let allowance = warm_up + JITTER * start_up;
        let mut pace = Self { timings, start_up, allowance, candidates: Vec::new(), hidden: None };
        pace.candidates = pace.open_classes(overrun.map(|(n, time)| (n, clock(&time))));
        if pace.may_be_a_higher_power() {
            pace.candidates.retain(|&class| class < Class::Quartic);
            pace.candidates.extend([Class::Quartic, Class::Exponential]);
            pace.hidden = Some(Hidden::HigherPower);
        }
        pace
    }

    /// Whether what looks like n⁴ or an exponential could be a power such as n⁵.
    fn may_be_a_higher_power(&self) -> bool {
        match (&self.candidates[..], last_doubling(&self.work())) {
            // With few dice, lower-order terms can flatten a higher power to the slope of n⁴.
            ([.., Class::Quartic], Some((half, last))) => {
                let exponent = (last.1 / half.1).log(last.0 as f64 / half.0 as f64);
                last.0 < FEWEST_FOR_QUARTIC || exponent > PAST_QUARTIC
            }
            ([Class::Exponential], _) => self.fit().is_some_and(|fit| fit.rate < LEAST_BASE),
            _ => false,
        }
    }

    /// Opens the classes above those that are open, as far as `highest`, for this `reason`.
    pub(crate) fn open_up_to(&mut self, highest: Class, reason: Hidden) {
        let open = self.candidates.last().copied();
        let is_new = |&class: &Class| Some(class) > open && class <= highest;
        self.candidates.extend(Class::ALL.into_iter().filter(is_new));
        self.hidden = Some(reason);
    }

    /// The class, if only one is open.
    pub(crate) fn class(&self) -> Class {
        if let [only] = self.candidates[..] { only } else { Class::Inconclusive }
    }

    /// Whether no class above n log n is open.
    pub(crate) fn is_nearly_linear(&self) -> bool {
        self.candidates.last().is_some_and(|&highest| highest <= Class::Linearithmic)
    }

    /// Whether the sizes that stand clear of warm-up cover two doublings.
    pub(crate) fn has_signal(&self) -> bool {
        self.line().is_some_and(|line| line.span > 3.9)
    }

    /// The smallest size whose time bears on the verdict, apart from the start-up's.
    pub(crate) fn smallest_deciding(&self) -> usize {
        let smallest = self.relevant().first().map_or(usize::MAX, |point| point.0);
        smallest.min(self.timings.last().map_or(0, |timing| timing.0 / 2))
    }

    /// The half of the relevant sizes that lie highest above their line. Noise only adds time, so
    /// these have the most to gain from another run.
    pub(crate) fn slowest(&self) -> Vec<usize> {
        let mut points = self.relevant();
        let Some(line) = Line::through(&points, 0.0) else { return Vec::new() };
        points.sort_by(|&one, &other| line.height(one).total_cmp(&line.height(other)));
        points[points.len() / 2..].iter().map(|point| point.0).collect()
    }

    /// The points that may bear on the class, and so are worth timing again.
    fn relevant(&self) -> Vec<Point> {
        match self.is_nearly_linear() {
            true => self.clear(LOGARITHM_SPAN, 2.0 * self.allowance),
            false => self.clear(POWER_SPAN, 2.0 * JITTER * self.start_up),
        }
    }

    /// What there is to say of a check of `subject` that ended at `stop`.
    pub(crate) fn growth(self, stop: Stop, subject: &Subject, labels: Labels) -> Growth {
        Growth {
            work: self.work(),
            class: self.class(),
            fit: self.fit(),
            reasons: self.reasons(stop, subject, labels),
            start_up: self.start_up,
            warm_up: self.allowance,
            timings: self.timings,
            candidates: self.candidates,
        }
    }

    /// The line that decides the class: for an exponential, the one over its last two steps.
    fn fit(&self) -> Option<Fit> {
        if self.class() == Class::Exponential {
            let ([.., from, _, to] | [from, to]) = self.work()[..] else { return None };
            let base = |error: f64| (error * to.1 / from.1).powf(1.0 / (to.0 - from.0) as f64);
            let range = (base(1.0 / LEAST_SCATTER), base(LEAST_SCATTER));
            return Some(Fit {
                law: Law::Exponential,
                rate: base(1.0),
                range,
                sizes: (from.0, to.0),
            });
        }
        let [(from, _), .., (to, _)] = self.deciding()[..] else { return None };
        let (rate, range) = (self.line()?.exponent, self.exponents(&self.all_work()));
        Some(Fit { law: Law::Power, rate, range, sizes: (from, to) })
    }

    /// The times that stand clear of the start-up, with that taken off.
    pub(crate) fn work(&self) -> Vec<(usize, f64)> {
        let mut work = self.all_work();
        let buried = work.iter().rposition(|point| point.1 <= JITTER * self.start_up);
        work.split_off(buried.map_or(0, |index| index + 1))
    }

    fn all_work(&self) -> Vec<Point> {
        self.timings.iter().map(|&(n, seconds)| (n, seconds - self.start_up)).collect()
    }

    fn open_classes(&self, overrun: Option<Point>) -> Vec<Class> {
        let work = self.all_work();
        let Some(&last) = work.last() else { return Vec::new() };
        if self.explodes(&work) || self.explodes(&[&work[..], overrun.as_slice()].concat()) {
            return vec![Class::Exponential];
        }
        let (low, mut high) = self.exponents(&work);
        if last.0 > BEYOND_EXPONENTIAL {
            high = high.min(4.0);
        }
        // A run that was stopped may show that the times were about to get steeper.
        high = high.max(overrun.map_or(0.0, |overrun| self.least_exponent(last, overrun)));

        let bands = BANDS.iter().filter(|&&(_, from, to)| low.min(high) <= to && from <= high);
        let classes: Vec<Class> = bands.map(|band| band.0).collect();
        if classes == [Class::Linear, Class::Linearithmic] && self.lacks_logarithm() {
            return vec![Class::Linear];
        }
        classes
    }

    /// The largest sizes, down to a `span`th of the largest, whose work is over `floor`.
    fn clear(&self, span: usize, floor: f64) -> Vec<Point> {
        let mut work = self.all_work();
        let smallest = work.last().map_or(0, |last| last.0 / span).max(FEWEST_DICE);
        let unclear = |&(n, seconds): &Point| n < smallest || seconds <= floor;
        work.split_off(work.iter().rposition(unclear).map_or(0, |index| index + 1))
    }

    /// The sizes that decide the power of n, and their work.
    fn deciding(&self) -> Vec<Point> {
        self.clear(POWER_SPAN, 2.0 * self.allowance)
    }

    /// The line through those, if they cover a doubling.
    fn line(&self) -> Option<Line> {
        Line::through(&self.deciding(), 0.0).filter(|line| line.span > 1.9)
    }

    /// The lowest and the highest exponent that the times allow.
    fn exponents(&self, work: &[Point]) -> (f64, f64) {
        let doubt = |line: Line| line.tilt(line.scatter.max(LEAST_SCATTER));
        if let Some((line, warm)) = self.line().zip(Line::through(&self.deciding(), self.allowance))
        {
            // Warm-up can only flatten a line, so smaller sizes may still prove that it is steep.
            let longer = Line::through(&self.clear(POWER_SPAN, 2.0 * JITTER * self.start_up), 0.0);
            let lows = longer.into_iter().chain([line]).map(|line| line.exponent - doubt(line));
            return (lows.fold(0.0, f64::max), warm.exponent + doubt(line));
        }
        // With so little signal, the most that can be shown is that the last doubling was steep.
        let low = last_doubling(work).map_or(0.0, |(half, last)| self.least_exponent(half, last));
        (low, f64::INFINITY)
    }

    /// The lowest that the exponent between two sizes can be: as if the larger had all the warm-up,
    /// and ran in a slow spell.
    fn least_exponent(&self, from: Point, to: Point) -> f64 {
        let own = (to.1 + self.start_up) / SLOW_SPELL - self.start_up - self.allowance;
        let ratio = own / from.1.max(JITTER * self.start_up);
        ratio.max(1.0).log(to.0 as f64 / from.0 as f64)
    }

    /// Whether each of the last two steps multiplies the work by more than any power would.
    fn explodes(&self, work: &[Point]) -> bool {
        let Some(&last) = work.last().filter(|last| last.0 <= BEYOND_EXPONENTIAL) else {
            return false;
        };
        // With few faces one die adds too little to stand out from the noise, so take several.
        let well_below =
            |to: Point| work.iter().copied().rfind(|from| from.0 < to.0 && 3.0 * from.1 < to.1);
        let Some(middle) = well_below(last) else { return false };
        let is_steep = |from: Point, to: Point| {
            to.1 > from.1.max(JITTER * self.start_up) * (to.0 as f64 / from.0 as f64).powi(5)
        };
        is_steep(middle, (last.0, last.1 - self.allowance))
            && well_below(middle).is_some_and(|first| is_steep(first, middle))
    }

    /// Whether the work for each die stays level over a wide range, where a factor of log n would
    /// have raised it. Caches raise it too, so a rise proves nothing, and n log n is never named.
    fn lacks_logarithm(&self) -> bool {
        Line::through(&self.clear(LOGARITHM_SPAN, 8.0 * self.allowance), 0.0).is_some_and(|line| {
            let doubt = line.tilt(line.scatter);
            line.span > 7.9
                && line.zigzag < MOST_ZIGZAG
                && PROPORTIONAL.0 < line.exponent - doubt
                && line.exponent + doubt < PROPORTIONAL.1
        })
    }
}

/// The last of `points`, after the largest that has about half of its dice or fewer.
fn last_doubling(points: &[Point]) -> Option<(Point, Point)> {
    let last = *points.last()?;
    Some((*points.iter().rfind(|point| 19 * point.0 <= 10 * last.0)?, last))
}

/// A way to read a [`Time`].
type Clock = fn(&Time) -> f64;

/// Processor time leaves out what other programs took, and the wall clock leaves out the threads
/// of a JIT compiler, so the lesser of the two is the steadier.
pub(crate) fn busy_time(time: &Time) -> f64 {
    time.processor.map_or(time.wall, |processor| processor.min(time.wall))
}

fn least(times: &[Time], clock: Clock) -> f64 {
    times.iter().map(clock).fold(f64::INFINITY, f64::min)
}

/// [`busy_time`], unless the solution mostly waits, as when its work is done in a container.
fn steadier_clock(samples: &[(usize, &[Time])]) -> Clock {
    let wall: Clock = |time| time.wall;
    let rise = |times: &[Time], clock| least(times, clock) - least(samples[0].1, clock);
    let waits = |&(_, times): &(usize, &[Time])| {
        rise(times, wall) > 0.05 && rise(times, busy_time) < rise(times, wall) / 20.0
    };
    if samples.len() > 2 && samples.iter().rev().take(2).all(waits) { wall } else { busy_time }
}

#[cfg(test)]
mod tests;
