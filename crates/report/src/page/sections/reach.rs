//! How far each algorithm gets in a given time, and where one overtakes another.

use askama::Template;
use dicesum_growth::Curve;

use crate::page::contest::{Contest, Outcome};
use crate::page::study::{Name, Study, Timing};
use crate::page::words::{self, InWords, kind};
use crate::results::Numbers;
use crate::units::{self, DAY, YEAR};

const WAITS: [(&str, f64); 4] =
    [("1 ms", 1e-3), ("1 second", 1.0), ("1 minute", 60.0), ("1 day", DAY)];
const AGE_OF_THE_UNIVERSE: f64 = 13.8e9 * YEAR;

#[derive(Template)]
#[template(path = "sections/reach.html")]
pub(in crate::page) struct Reach<'a> {
    /// The memory that no estimate may exceed.
    memory: u64,
    memory_is_known: bool,
    tables: Vec<(Numbers, Vec<Row<'a>>)>,
    hundred_dice: Option<HundredDice>,
}

struct Row<'a> {
    name: Name<'a>,
    limits: [Limit; WAITS.len()],
    /// Against each algorithm that it starts out no faster than, and ends up faster than.
    overtakes: Vec<Contest<'a>>,
}

/// The most dice that fit in some time.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Limit {
    /// Even the smallest size that was timed took longer.
    Below(u64),
    /// Between two sizes that were timed.
    Measured(f64),
    Extrapolated(f64),
    /// Extrapolated, and memory runs out before time does.
    Memory(f64),
    /// Past the largest size, with too few sizes to extrapolate from.
    AtLeast(u64),
}

/// Every roll of 100 dice, at the pace that `naive` kept at its largest size.
struct HundredDice {
    faces: u64,
    seconds_per_roll: f64,
    log10_rolls: f64,
}

impl HundredDice {
    fn new(naive: &Timing) -> Option<Self> {
        let last = naive.last();
        let seconds_per_roll = last.seconds / (last.faces as f64).powf(last.n as f64);
        let log10_rolls = 100.0 * (last.faces as f64).log10();
        let found = Self { faces: last.faces, seconds_per_roll, log10_rolls };
        // With few rolls the time is mostly overhead.
        (last.n >= 4 && found.seconds().is_normal()).then_some(found)
    }

    fn seconds(&self) -> f64 {
        self.seconds_per_roll * 10_f64.powf(self.log10_rolls)
    }

    fn universes(&self) -> f64 {
        self.seconds() / AGE_OF_THE_UNIVERSE
    }
}

impl<'a> Reach<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>) -> Self {
        let run = &study.results.run;
        let memory = run.machine.memory_bytes.unwrap_or(run.budget.memory_bytes);
        let row = |timing: &Timing<'a>| {
            let numbers = timing.series.numbers;
            let against =
                |other: &Timing| study.contest(timing.name.text, other.name.text, numbers);
            let contests = study.main_timings(numbers).filter_map(against);
            let full_at = fills(timing, memory as f64);
            Row {
                name: timing.name,
                limits: WAITS.map(|(_, seconds)| limit(timing, seconds, full_at)),
                overtakes: contests.filter(is_crossover).collect(),
            }
        };
        let table = |numbers| (numbers, study.main_timings(numbers).map(row).collect::<Vec<_>>());
        let naive = study.timings.iter().find(|timing| timing.name.text == "naive");
        Self {
            memory,
            memory_is_known: run.machine.memory_bytes.is_some(),
            tables: study.kinds().map(table).filter(|(_, rows)| !rows.is_empty()).collect(),
            hundred_dice: naive.and_then(HundredDice::new),
        }
    }
}

/// The most dice that `timing` does in `seconds`, given the size at which memory is full.
fn limit(timing: &Timing, seconds: f64, full_at: Option<f64>) -> Limit {
    let points = &timing.series.points;
    let Some(place) = points.iter().rposition(|point| point.seconds <= seconds) else {
        return Limit::Below(points[0].n);
    };
    let within = &points[place];
    let n = within.n as f64;
    if let Some(beyond) = points.get(place + 1) {
        let share = (seconds / within.seconds).log(beyond.seconds / within.seconds);
        return Limit::Measured((n * (beyond.n as f64 / n).powf(share)).floor());
    }
    let Some(curve) = timing.growth.curve else { return Limit::AtLeast(within.n) };
    let power = power_of_n(&words::class(&timing.theory().growth));
    let Some(in_time) = extrapolate(curve, power, within.seconds, seconds) else {
        return Limit::AtLeast(within.n);
    };
    match full_at {
        Some(full_at) if full_at < in_time => Limit::Memory(full_at.floor()),
        _ => Limit::Extrapolated(in_time.floor()),
    }
}

/// The number of dice at which `timing` would need `bytes` of heap.
fn fills(timing: &Timing, bytes: f64) -> Option<f64> {
    let heap = timing.series.points.iter().map(|point| (point.n as f64, point.peak_bytes as f64));
    let power = power_of_n(timing.theory().space.trim_start_matches("Θ("));
    extrapolate(dicesum_growth::fit(heap).curve?, power, timing.last().peak_bytes as f64, bytes)
}

/// The size at which a quantity that was `last` at the end of its `curve` reaches `target`.
///
/// A curve that has yet to reach its predicted `power` would promise too much, so the prediction
/// is extended too, and the smaller size is taken.
fn extrapolate(curve: Curve, power: Option<f64>, last: f64, target: f64) -> Option<f64> {
    let predicted = power.map(|power| curve.to_n * (target / last).powf(power.recip()));
    let smaller = curve.n_at(target).into_iter().chain(predicted).reduce(f64::min)?;
    smaller.is_finite().then_some(smaller.max(curve.to_n))
}

/// The power of *n* that a formula such as `n²f` starts with.
fn power_of_n(formula: &str) -> Option<f64> {
    let rest = formula.strip_prefix('n')?;
    Some((2..=9).find(|&power| rest.starts_with(&units::superscript(power))).unwrap_or(1) as f64)
}

/// One die takes some algorithms no work at all, so a loss there does not count.
fn is_crossover(contest: &Contest) -> bool {
    contest.last().outcome() == Outcome::Faster
        && contest.rounds.iter().any(|round| round.own.n > 1 && round.outcome() == Outcome::Slower)
}

/// A size read off a curve, to no more digits than it deserves.
fn roughly(n: &f64) -> String {
    units::number(*n, 2)
}
