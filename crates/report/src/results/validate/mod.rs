//! Refuses what no run could produce, so that drawing never meets an absurd axis or a bad index.
//!
//! Every limit is far beyond a real run's values.

pub(super) mod trace;

use std::collections::HashSet;
use std::fmt::Debug;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::{Accuracy, Attempt, Distribution, Expectation, Results, Run, Sampling, Series, Sweep};

/// The error says where in the file the fault is, and what it is.
type Checked = Result<(), String>;

/// The most bytes in any one text.
pub const LONGEST_TEXT: usize = 200_000;

const SECONDS: RangeInclusive<f64> = 1e-12..=1e7;
const DICE: RangeInclusive<u64> = 1..=1_000_000_000;
const FACES: RangeInclusive<u64> = 1..=1_000_000_000;
const THREADS: RangeInclusive<u32> = 1..=65_536;
const BYTES: RangeInclusive<u64> = 1..=1 << 60;

/// Bounds every text and list, wherever it is.
pub(super) fn sizes(json: &Value) -> Checked {
    match json {
        Value::String(text) => {
            within("its length", text.len(), 0..=LONGEST_TEXT)?;
            // XML cannot hold these, so one of them would spoil a whole chart.
            let unprintable = |letter: char| {
                letter.is_control() && !matches!(letter, '\n' | '\t')
                    || matches!(letter, '\u{fffe}' | '\u{ffff}')
            };
            require(!text.contains(unprintable), "it holds a control character")
        }
        Value::Array(items) => each("", items, 5000, sizes),
        Value::Object(fields) => fields.iter().try_for_each(|(name, field)| at(name, sizes(field))),
        _ => Ok(()),
    }
}

/// Checks what the format's documentation promises.
pub(super) fn results(results: &Results) -> Checked {
    at("run", run(&results.run))?;
    let known = |name: &str| {
        let listed = results.algorithms.iter().any(|algorithm| algorithm.name == name);
        require(listed, &format!("{name:?} is not in \"algorithms\""))
    };
    let mut names = HashSet::new();
    each("algorithms", &results.algorithms, 256, |algorithm| {
        plain_name(&algorithm.name)?;
        require(names.insert(&algorithm.name), "its name is used twice")?;
        let mut lessons = results.algorithms.iter().filter(|other| other.variant_of.is_none());
        let parent = algorithm.variant_of.as_ref();
        let is_a_lesson = parent.is_none_or(|name| lessons.any(|lesson| &lesson.name == name));
        require(is_a_lesson, "variant_of must name an algorithm that is not a variant")
    })?;

    for (key, (sweep, all)) in ["by_dice", "by_faces", "by_threads"].iter().zip(results.sweeps()) {
        let mut seen = HashSet::new();
        each(key, all, 512, |one| {
            known(&one.algorithm)?;
            let threads = (sweep == Sweep::Threads).then_some(one.threads);
            require(seen.insert((&one.algorithm, one.numbers, threads)), "it is there twice")?;
            series(one, sweep)
        })?;
    }

    results.sampling.iter().try_for_each(|found| at("sampling", sampling(found)))?;
    each("methods", &results.methods, 512, |method| {
        method.expectation.iter().try_for_each(|found| at("expectation", expectation(found)))
    })?;
    each("one_total", &results.one_total, 16, |entrant| {
        plain_name(&entrant.name)?;
        attempts("middle", &entrant.middle)?;
        attempts("tail", &entrant.tail)
    })?;
    if let Some(before) = &results.before {
        require(before.results.before.is_none(), "before: it has a comparison of its own")?;
        at("before", self::results(&before.results))?;
    }
    results.accuracy.iter().try_for_each(|found| at("accuracy", accuracy(found)))?;
    each("breaking_points", &results.breaking_points, 64, |point| dice(point.n, point.faces))?;
    each("distributions", &results.distributions, 32, distribution)?;
    each("traces", &results.traces, 32, |found| {
        found.algorithm.as_deref().map_or(Ok(()), known)?;
        trace::trace(found)
    })
}

fn run(run: &Run) -> Checked {
    within("seconds", run.seconds, 0.0..=*SECONDS.end())?;
    within("machine.cores", run.machine.cores, THREADS)?;
    within("machine.memory_bytes", run.machine.memory_bytes.unwrap_or(1), BYTES)?;
    within("budget.run_seconds", run.budget.run_seconds, SECONDS)?;
    within("budget.call_seconds", run.budget.call_seconds, SECONDS)?;
    within("budget.memory_bytes", run.budget.memory_bytes, BYTES)?;
    all_within("noise.reference_seconds", &run.noise.reference_seconds, SECONDS)?;
    all_within("noise.free_cores", &run.noise.free_cores, 0.0..=1e6)?;
    let link = run.criterion_pages.as_deref();
    require(
        link.is_none_or(is_relative_link),
        "criterion_pages is not a path from the report's folder",
    )
}

/// Whether a browser would take `link` as a path from the page's own folder.
pub fn is_relative_link(link: &str) -> bool {
    !link.starts_with(['/', ' ']) && !link.contains([':', '\\', '?', '#', '%', '\t', '\n'])
}

/// Whether an algorithm may have this name. Names become file names and element ids.
pub fn is_plain_name(name: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'_');
    name.bytes().all(is_plain) && (1..=64).contains(&name.len())
}

fn plain_name(name: &str) -> Checked {
    require(is_plain_name(name), &format!("{name:?} is not 1 to 64 letters, digits, - and _"))
}

fn series(series: &Series, sweep: Sweep) -> Checked {
    within("threads", series.threads, THREADS)?;
    require(!series.points.is_empty(), "it has no points")?;
    each("points", &series.points, 256, |point| {
        dice(point.n, point.faces)?;
        time(point.seconds, point.seconds_low, point.seconds_high)?;
        within("samples", point.samples, 1..=u32::MAX)?;
        let rounds: Vec<f32> = point.rounds.iter().flatten().copied().collect();
        all_within("rounds", &rounds, 1e-12..=1e12)?;
        within("relative_error", point.relative_error.unwrap_or(0.0), 0.0..=f64::MAX)?;
        within("peak_bytes", point.peak_bytes, 0..=*BYTES.end())
    })?;
    let in_order = series.points.is_sorted_by(|first, next| match sweep {
        Sweep::Faces => first.faces < next.faces && first.n == next.n,
        Sweep::Dice | Sweep::Threads => first.n < next.n && first.faces == next.faces,
    });
    require(in_order, "one of n and faces must rise along its points, and the other stay fixed")
}

fn sampling(sampling: &Sampling) -> Checked {
    within("rounds", sampling.rounds, 1..=u32::MAX)?;
    within("sample_seconds", sampling.sample_seconds, 0.0..=*SECONDS.end())?;
    within("warm_up_seconds", sampling.warm_up_seconds, 0.0..=*SECONDS.end())?;
    within("confidence", sampling.confidence, 0.0..=1.0)
}

fn expectation(Expectation { values, .. }: &Expectation) -> Checked {
    each("values", values, 512, |&(n, value)| {
        within("n", n, DICE)?;
        within("its value", value, 1e-100..=1e100)
    })?;
    require(values.is_sorted_by(|first, next| first.0 < next.0), "n must rise along its values")
}

fn attempts(name: &str, attempts: &[Attempt]) -> Checked {
    each(name, attempts, 256, |attempt| {
        within("n", attempt.n, 1..=1_000_000_000_000_000)?;
        time(attempt.seconds, attempt.seconds_low, attempt.seconds_high)?;
        within("relative_error", attempt.relative_error, 0.0..=1e100)?;
        within("resolution", attempt.resolution, 1e-100..=1.0)
    })?;
    at(name, require(attempts.is_sorted_by(|first, next| first.n < next.n), "n must rise"))
}

fn accuracy(accuracy: &Accuracy) -> Checked {
    dice(accuracy.n, accuracy.faces)?;
    let totals = accuracy.n * (accuracy.faces - 1) + 1;
    let whole_row = |name: &str, row: &[f64], range| {
        require(row.len() as u64 == totals, &format!("{name} must have {totals} entries"))?;
        all_within(name, row, range)
    };
    whole_row("exact", &accuracy.exact, f64::MIN_POSITIVE..=1.0)?;
    each("profiles", &accuracy.profiles, 65, |profile| {
        plain_name(&profile.method)?;
        whole_row("probabilities", &profile.probabilities, -2.0..=2.0)?;
        whole_row("relative_errors", &profile.relative_errors, 0.0..=1e300)?;
        within("noise_floor", profile.noise_floor.unwrap_or(1.0), f64::MIN_POSITIVE..=1.0)
    })
}

fn distribution(distribution: &Distribution) -> Checked {
    let Distribution { n, faces, mean, standard_deviation, probabilities } = distribution;
    dice(*n, *faces)?;
    let highest = n * faces;
    within("mean", *mean, *n as f64..=highest as f64)?;
    within("standard_deviation", *standard_deviation, 0.1..=highest as f64)?;
    require(!probabilities.is_empty(), "it has no probabilities")?;
    // No total is rarer than a single roll. The extra 1 allows for rounding.
    let rarest = -(*n as f64) * (*faces as f64).log10() - 1.0;
    each("probabilities", probabilities, 2000, |probability| {
        within("total", probability.total, *n..=highest)?;
        within("log10", probability.log10, rarest..=0.0)
    })?;
    require(probabilities.is_sorted_by(|a, b| a.total < b.total), "its totals must rise")
}

fn time(seconds: f64, low: f64, high: f64) -> Checked {
    within("seconds", seconds, SECONDS)?;
    within("seconds_low", low, *SECONDS.start()..=seconds)?;
    within("seconds_high", high, seconds..=*SECONDS.end())
}

fn dice(n: u64, faces: u64) -> Checked {
    within("n", n, DICE)?;
    within("faces", faces, FACES)
}

fn require(holds: bool, fault: &str) -> Checked {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

fn within<T: PartialOrd + Debug>(name: &str, value: T, range: RangeInclusive<T>) -> Checked {
    if range.contains(&value) {
        return Ok(());
    }
    Err(format!("{name} is {value:?}, but must be from {:?} to {:?}", range.start(), range.end()))
}

fn all_within<T: PartialOrd + Debug>(name: &str, all: &[T], range: RangeInclusive<T>) -> Checked {
    let name = format!("one of {name}");
    all.iter().try_for_each(|value| within(&name, value, range.start()..=range.end()))
}

/// Checks every item of a list that may hold at most `most`.
fn each<'a, T>(
    name: &str,
    items: &'a [T],
    most: usize,
    mut check: impl FnMut(&'a T) -> Checked,
) -> Checked {
    at(name, within("its length", items.len(), 0..=most))?;
    (0..items.len()).try_for_each(|index| at(&format!("{name}[{index}]"), check(&items[index])))
}

/// Says where a fault is.
fn at(place: &str, checked: Checked) -> Checked {
    checked.map_err(|fault| match place {
        "" => fault,
        _ if fault.starts_with('[') => format!("{place}{fault}"),
        _ => format!("{place}: {fault}"),
    })
}
