//! The doubling experiment as a rule, simple enough to check by hand against a table.

use crate::class::Class;
use crate::table::Law;
use crate::{is_usable, median};

/// How far towards a neighbouring class an interval reaches, as a share of the way there.
const SLACK: f64 = 1.0 / 3.0;

/// How many doublings decide the power of *n*. The median of three ignores one sudden jump.
const DOUBLINGS: usize = 3;

/// Until a series has grown this much, a fixed overhead may be hiding its class.
const LEAST_RISE: f64 = 30.0;

/// How many quadruplings it takes to see a factor of log *n* in a time, and in a count.
const QUADRUPLINGS_OF_A_TIME: usize = 7;
const QUADRUPLINGS_OF_A_COUNT: usize = 3;

/// What was measured at one size.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    n: f64,
    value: f64,
    /// For a time, the value with the least noise in it. `None` for a count, which has no noise.
    least: Option<f64>,
}

impl Reading {
    /// A figure that is the same every time.
    pub fn counted(n: f64, count: f64) -> Self {
        Self { n, value: count, least: None }
    }

    /// The `median` of some times, and a low estimate, `least`, since noise only adds time.
    pub fn timed(n: f64, median: f64, least: f64) -> Self {
        Self { n, value: median, least: Some(least) }
    }
}

/// How a series grows at its large end.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trend {
    /// Whether the rate is an exponent or a base.
    pub law: Law,
    /// The exponent *k* of *nᵏ*, or the base *c* of *cⁿ*.
    pub rate: f64,
    /// The lowest rate that the readings allow.
    pub low: f64,
    /// The highest.
    pub high: f64,
    /// The smallest size that the rate was computed from.
    pub from_n: f64,
    /// The largest, which is the largest measured.
    pub to_n: f64,
    /// The classes whose own rate lies from `low` to `high`, slowest-growing first. There are none
    /// if the rate is clearly between two.
    pub candidates: Vec<Class>,
}

impl Trend {
    /// The class, if all the others are ruled out.
    pub fn class(&self) -> Option<Class> {
        match self.candidates[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    /// Whether `rate` lies in the interval.
    pub fn allows(&self, rate: f64) -> bool {
        (self.low..=self.high).contains(&rate)
    }
}

/// How `readings` grow, if they reach far enough to tell. They may come in any order.
///
/// 1. Each doubling of *n* gives an exponent: 2 if the value is multiplied by 4. The rate is the
///    middle one of the last three.
/// 2. Its interval takes in the same figure from the least noisy values, and reaches a third of the
///    way to the next class on each side, which allows for caches and lower-order terms. If the
///    three are still climbing, it reaches three such climbs higher, though for times no more than
///    the way to the next class.
/// 3. The candidates are the classes in that interval.
/// 4. *n* and *n* log *n* are too close for that. If they are the two left, the same is done with
///    every quadrupling in the larger two thirds of the sizes.
///
/// A series that is steeper than *n*⁴, and gains a steady factor for each unit of *n*, is
/// exponential. Its rate is the middle one of the last three such factors.
///
/// ```
/// use dicesum_growth::{Class, Reading, trend};
///
/// let sizes = (0..12).map(|doublings| 2_f64.powi(doublings));
/// let trend = trend(sizes.map(|n| Reading::counted(n, 50.0 * n + 3.0 * n * n))).unwrap();
/// assert_eq!((trend.class(), trend.from_n), (Some(Class::Quadratic), 256.0));
/// ```
pub fn trend(readings: impl IntoIterator<Item = Reading>) -> Option<Trend> {
    let mut readings = Vec::from_iter(readings);
    readings.retain(|it| [it.n, it.value, it.least.unwrap_or(1.0)].into_iter().all(is_usable));
    readings.sort_by(|left, right| left.n.total_cmp(&right.n));
    readings.dedup_by_key(|reading| reading.n);
    if readings.last()?.value < LEAST_RISE * readings[0].value {
        return None;
    }

    let doublings = spans(&readings, 2.0);
    if is_exponential(&readings, *doublings.last()?) {
        return Some(exponential(&readings));
    }
    let last = doublings.last_chunk::<DOUBLINGS>()?;
    let [first, second, third] = last.map(|span| span.exponent(|reading| reading.value));
    let climb = 3.0 * (second - first).min(third - second).max(0.0);
    // Noise can make times climb steeply, so they are trusted only as far as the next class.
    let is_timed = readings[0].least.is_some();
    let power =
        power(last, SLACK, if is_timed { climb.min(second.ceil() - second) } else { climb });
    let needs_a_closer_look = power.candidates == [Class::Linear, Class::Linearithmic];
    Some(needs_a_closer_look.then(|| with_or_without_log(&readings)).flatten().unwrap_or(power))
}

/// Two readings, the smaller first.
#[derive(Clone, Copy)]
struct Span(Reading, Reading);

impl Span {
    fn exponent(self, value: impl Fn(Reading) -> f64) -> f64 {
        (value(self.1) / value(self.0)).log(self.1.n / self.0.n)
    }

    /// The logarithm of the factor gained for each unit of *n*.
    fn log_base(self, value: impl Fn(Reading) -> f64) -> f64 {
        (value(self.1) / value(self.0)).ln() / (self.1.n - self.0.n)
    }
}

/// Each reading, with the nearest one that is smaller by `factor` or more.
fn spans(readings: &[Reading], factor: f64) -> Vec<Span> {
    let span =
        |to: &Reading| Some(Span(*readings.iter().rfind(|from| from.n * factor <= to.n)?, *to));
    readings.iter().filter_map(span).collect()
}

/// Works out a `rate` twice, from the usual values and from the least noisy ones. Returns the first
/// of those, then the lower of the two, then the higher.
fn both_ways(rate: impl Fn(fn(Reading) -> f64) -> f64) -> [f64; 3] {
    let usual = rate(|reading| reading.value);
    let quiet = rate(|reading| reading.least.unwrap_or(reading.value));
    [usual, usual.min(quiet), usual.max(quiet)]
}

/// The exponent that `class` would show over `spans`.
fn exponent_of(class: Class, spans: &[Span]) -> Option<f64> {
    let of_n_log_n = |span: &Span| span.exponent(|Reading { n, .. }| n * n.ln_1p());
    match class {
        Class::Linearithmic => Some(median(spans.iter().map(of_n_log_n))),
        _ => class.power().map(f64::from),
    }
}

/// The middle exponent of `spans`, with an interval that reaches `slack` each way, and
/// `still_to_climb` further upwards.
fn power(spans: &[Span], slack: f64, still_to_climb: f64) -> Trend {
    let [rate, low, high] = both_ways(|value| median(spans.iter().map(|it| it.exponent(value))));
    let (low, high) = (low - slack, high + slack + still_to_climb);
    let is_inside =
        |class: &Class| exponent_of(*class, spans).is_some_and(|it| (low..=high).contains(&it));
    let candidates = Class::ALL.into_iter().filter(is_inside).collect();
    Trend {
        law: Law::Power,
        rate,
        low,
        high,
        from_n: spans[0].0.n,
        to_n: spans[spans.len() - 1].1.n,
        candidates,
    }
}

/// Chooses between *n* and *n* log *n*, if the readings can. An FFT's time zigzags from one doubling
/// to the next, so this looks at quadruplings.
fn with_or_without_log(readings: &[Reading]) -> Option<Trend> {
    let (first, last) = (readings[0], readings[readings.len() - 1]);
    let small = readings.partition_point(|it| it.n < first.n * (last.n / first.n).cbrt());
    let quadruplings = spans(&readings[small..], 4.0);
    // Count the doublings covered, not the spans: sizes may be closer than a doubling.
    let reach = (last.n / quadruplings.first()?.1.n).log2() + 1.0;
    let needed =
        if last.least.is_some() { QUADRUPLINGS_OF_A_TIME } else { QUADRUPLINGS_OF_A_COUNT };
    let gap = exponent_of(Class::Linearithmic, &quadruplings)? - 1.0;
    let trend = power(&quadruplings, SLACK * gap, 0.0);
    (reach >= needed as f64 && trend.class().is_some()).then_some(trend)
}

/// Whether the series is exponential, given its last `doubling`. It is enough that the medians or
/// the least noisy values say so, since one slow moment can spoil either.
fn is_exponential(readings: &[Reading], doubling: Span) -> bool {
    // The two halves of the readings from `start` on, which are at least three.
    let halves = |start: usize, shift: usize| {
        let part = &readings[start.min(readings.len().saturating_sub(3))..];
        let middle = part[(part.len() / 2 - shift).max(1)];
        [Span(part[0], middle), Span(middle, doubling.1)]
    };
    let last_doubling = halves(readings.partition_point(|reading| reading.n < doubling.0.n), 0);
    let past_overhead = readings.iter().position(|it| it.value >= LEAST_RISE * readings[0].value);
    let values: [fn(Reading) -> f64; 2] = [|it| it.value, |it| it.least.unwrap_or(it.value)];
    values.into_iter().any(|value| {
        // For each unit of n, an exponential gains as much in the late half as in the early one, and
        // any power gains only a share of it. The line is drawn halfway between the two.
        let keeps_pace = |[early, late]: [Span; 2]| {
            let of_a_power = late.log_base(|it| it.n) / early.log_base(|it| it.n);
            late.log_base(value) > of_a_power.midpoint(1.0) * early.log_base(value)
        };
        // Both halves must be steep, so that one jump at the last size is not called exponential.
        // A slow moment at the middle makes the early half gain more, so two middles are tried.
        last_doubling.iter().all(|half| half.exponent(value) > 4.0 + SLACK)
            && [0, 1].into_iter().any(|shift| keeps_pace(halves(past_overhead.unwrap_or(0), shift)))
    })
}

fn exponential(readings: &[Reading]) -> Trend {
    let last = &readings[readings.len().saturating_sub(DOUBLINGS + 1)..];
    let steps = || last.windows(2).map(|pair| Span(pair[0], pair[1]));
    let [rate, low, high] = both_ways(|value| median(steps().map(|it| it.log_base(value))).exp());
    // Allow the base the same factor of slack for each step as a power gets for each doubling.
    let slack = SLACK.exp2();
    Trend {
        law: Law::Exponential,
        rate,
        low: low / slack,
        high: high * slack,
        from_n: last[0].n,
        to_n: last[last.len() - 1].n,
        candidates: vec![Class::Exponential],
    }
}
