//! Which growth classes a solution's times leave open.
//!
//! Marks depend on this, so it is stricter than a curve fit, which names whatever fits best. Each
//! time is known only to within the start-up's jitter and a warm-up that may or may not be in it.
//! So each of the last few doublings gives a range of exponents, and a class stays open if any of
//! them allows it. Little signal or much noise can only add candidates.

mod reasons;

use dicesum_growth::{Class, Growth};

use crate::runner::{Subject, Time};

/// Each class, and the exponents that point to it. They reach further up than down, because caches
/// and garbage collection make a large run slower than its operations say.
const BANDS: [(Class, f64, f64); 6] = [
    (Class::Linear, f64::NEG_INFINITY, 1.5),
    (Class::Linearithmic, f64::NEG_INFINITY, 1.5),
    (Class::Quadratic, 1.5, 2.7),
    (Class::Cubic, 2.7, 3.7),
    (Class::Quartic, 3.7, 5.0),
    (Class::Exponential, 5.0, f64::INFINITY),
];

/// An exponent that is steadily near the top of its band may still be climbing, as that of a table
/// of big integers is. So the range of exponents reaches at least this far above its low end.
const HEADROOM: f64 = 0.3;

/// The exponent of n log n is above this at every size that is tried.
const BELOW_LOGARITHM: f64 = 1.07;

/// How many doublings must agree. They end at the largest sizes, and overlap.
const DOUBLINGS: usize = 3;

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
    /// The most of any time, besides the start-up, that may not be the algorithm's own.
    allowance: f64,
    /// The classes that are open, lowest first.
    pub(crate) candidates: Vec<Class>,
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
        let mut pace = Self { timings, start_up, allowance, candidates: Vec::new() };
        pace.candidates = pace.open_classes(overrun.map(|(n, time)| (n, clock(&time))));
        pace
    }

    /// The class, if only one is open.
    pub(crate) fn class(&self) -> Class {
        if let [only] = self.candidates[..] { only } else { Class::Inconclusive }
    }

    /// Whether no class above n log n is open.
    pub(crate) fn is_nearly_linear(&self) -> bool {
        self.candidates.last().is_some_and(|&highest| highest <= Class::Linearithmic)
    }

    /// Whether warm-up is a small part of the times that decide.
    pub(crate) fn is_clear_of_warm_up(&self) -> bool {
        self.doublings().first().is_some_and(|[from, _]| from.1 > 2.0 * self.allowance)
    }

    /// The table and the curve of an ordinary fit, with the classes that are found here.
    pub(crate) fn growth(&self) -> Growth {
        let points = self.timings.iter().map(|&(n, seconds)| (n as f64, seconds));
        let mut growth = dicesum_growth::fit(points);
        (growth.class, growth.candidates) = (self.class(), self.candidates.clone());
        growth
    }

    /// The times that stand clear of the start-up, with that taken off.
    pub(crate) fn work(&self) -> Vec<(usize, f64)> {
        let mut work = self.all_work();
        let buried = work.iter().rposition(|point| point.1 <= JITTER * self.start_up);
        work.split_off(buried.map_or(0, |index| index + 1))
    }

    fn all_work(&self) -> Vec<(usize, f64)> {
        self.timings.iter().map(|&(n, seconds)| (n, seconds - self.start_up)).collect()
    }

    fn open_classes(&self, overrun: Option<(usize, f64)>) -> Vec<Class> {
        let work = self.all_work();
        let Some(&last) = work.last() else { return Vec::new() };
        if self.explodes(&work) || self.explodes(&[&work[..], overrun.as_slice()].concat()) {
            return vec![Class::Exponential];
        }
        let (low, mut high) = self.exponents();
        if high.is_infinite() && last.0 > BEYOND_EXPONENTIAL {
            high = 4.0;
        }
        // A run that was stopped may show that the times were about to get steeper.
        high = high.max(overrun.map_or(0.0, |overrun| self.bounds(last, overrun).0));

        let bands = BANDS.iter().filter(|&&(_, from, to)| low <= to && from <= high);
        let classes: Vec<Class> = bands.map(|band| band.0).collect();
        if classes == [Class::Linear, Class::Linearithmic] && self.lacks_logarithm(&work) {
            return vec![Class::Linear];
        }
        classes
    }

    /// The last doublings, smallest first, each as its two sizes and their work.
    fn doublings(&self) -> Vec<[(usize, f64); 2]> {
        let work = self.all_work();
        let mut doublings: Vec<[(usize, f64); 2]> = Vec::new();
        for &to in work.iter().rev() {
            // Sizes that are nearly the same would only repeat the evidence.
            let is_new = doublings.last().is_none_or(|[_, above]| 6 * to.0 <= 5 * above.0);
            let from = work.iter().rfind(|from| 19 * from.0 <= 10 * to.0);
            if let Some(&from) = from.filter(|_| is_new && doublings.len() < DOUBLINGS) {
                doublings.push([from, to]);
            }
        }
        // The third only confirms the others, so it is not allowed to spoil them for want of signal.
        if doublings.len() == DOUBLINGS {
            doublings.pop_if(|[from, _]| from.1 < 2.0 * self.allowance);
        }
        doublings.reverse();
        doublings
    }

    /// The lowest and highest exponent that any of the last doublings allows.
    fn exponents(&self) -> (f64, f64) {
        let bounds = self.doublings().into_iter().map(|[from, to]| self.bounds(from, to));
        let hull = bounds.reduce(|left, right| (left.0.min(right.0), left.1.max(right.1)));
        hull.map_or((0.0, f64::INFINITY), |(low, high)| (low, high.max(low + HEADROOM)))
    }

    /// The lowest and highest exponent of the work between two sizes.
    fn bounds(&self, from: (usize, f64), to: (usize, f64)) -> (f64, f64) {
        let exponent = |ratio: f64| ratio.max(1.0).ln() / (to.0 as f64 / from.0 as f64).ln();
        let warm = to.1 - self.allowance;
        if from.1 > self.allowance {
            // Both runs are past their warm-up, which is anything from nothing to all it may be.
            (exponent(to.1 / from.1), exponent(warm / (from.1 - self.allowance)))
        } else {
            (exponent(warm / from.1.max(JITTER * self.start_up)), f64::INFINITY)
        }
    }

    /// Whether each of the last two steps multiplies the work by more than any power would.
    fn explodes(&self, work: &[(usize, f64)]) -> bool {
        let Some(&last) = work.last().filter(|last| last.0 <= BEYOND_EXPONENTIAL) else {
            return false;
        };
        // With few faces one die adds too little to stand out from the noise, so take several.
        let well_below = |to: (usize, f64)| {
            work.iter().copied().rfind(|from| from.0 < to.0 && 3.0 * from.1 < to.1)
        };
        let Some(middle) = well_below(last) else { return false };
        let is_steep = |from: (usize, f64), to: (usize, f64)| {
            to.1 > from.1.max(JITTER * self.start_up) * (to.0 as f64 / from.0 as f64).powi(5)
        };
        is_steep(middle, (last.0, last.1 - self.allowance))
            && well_below(middle).is_some_and(|first| is_steep(first, middle))
    }

    /// Whether the work for each die stays level over a wide range, where a factor of log n would
    /// have raised it. Caches raise it too, so a rise proves nothing, and n log n is never named.
    fn lacks_logarithm(&self, work: &[(usize, f64)]) -> bool {
        let largest = work[work.len() - 1].0;
        let logs: Vec<(f64, f64)> = (work.iter())
            .filter(|point| 64 * point.0 >= largest && point.1 > 8.0 * self.allowance)
            .map(|&(n, seconds)| ((n as f64).ln(), seconds.ln()))
            .collect();
        let count = logs.len() as f64;
        let mean = |of: &dyn Fn(&(f64, f64)) -> f64| logs.iter().map(of).sum::<f64>() / count;
        let (x, y) = (mean(&|log| log.0), mean(&|log| log.1));
        let spread = mean(&|log| (log.0 - x).powi(2));
        let slope = mean(&|log| (log.0 - x) * (log.1 - y)) / spread;
        let scatter = mean(&|log| (log.1 - y - slope * (log.0 - x)).powi(2));
        let standard_error = (scatter / spread / (count - 2.0)).sqrt();
        logs.len() >= 5 && slope + 2.0 * standard_error < BELOW_LOGARITHM
    }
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
