//! Puts all that a run found into the form of `results.json`.

use std::path::Path;
use std::time::SystemTime;

use dicesum_calls::Work;
use dicesum_calls::race::{self, Place, WAYS};
use dicesum_report::Median;
use dicesum_report::results::{
    Attempt, Before, Entrant, Point, Results, Run, RunKind, Sampling, Series, Sweep,
};

use crate::baselines::Baseline;
use crate::options::Options;
use crate::pace::Pace;
use crate::survey::{Site, Survey};
use crate::{Error, code, describe, machine, numerics, traces};

/// The single samples of at most this many rounds are saved, which bounds the size of the file.
const ROUNDS_SAVED: usize = 200;

/// The results as they are before anything is measured: the circumstances, and the code.
pub(crate) fn setting(
    options: &Options,
    pace: &Pace,
    root: &Path,
    compiler: &str,
) -> Result<Results, Error> {
    let support = code::support(root)?;
    let run = Run {
        kind: options.kind(),
        filter: options.selection(),
        date: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
        seconds: 0.0,
        version: env!("CARGO_PKG_VERSION").to_owned(),
        commit: machine::commit(root),
        compiler: compiler.to_owned(),
        machine: machine::describe(),
        budget: pace.budget,
        noise: Default::default(),
        criterion_pages: None,
    };
    let sampling = Sampling {
        rounds: pace.rounds as u32,
        sample_seconds: pace.sample_seconds,
        warm_up_seconds: pace.warm_up_seconds,
        doubtful: None,
        confidence: pace.confidence,
        fewest_for_interval: Median::fewest_for_interval(pace.confidence),
    };
    Ok(Results {
        sampling: Some(sampling),
        methods: describe::methods(options.faces()),
        one_total: describe::race(root)?,
        ..Results::of(run, describe::algorithms(root, &support)?, support)
    })
}

/// What this run is compared with: the `old` code's times from this run, or else the stored ones.
pub(crate) fn before(baseline: &Baseline, old: &[Survey], pace: &Pace) -> Before {
    let mut before = Before::stored(&baseline.results);
    before.baseline = baseline.name.clone();
    if !old.is_empty() {
        before.in_turns = true;
        before.results.by_dice = along(old, Sweep::Dice, pace);
    }
    before
}

/// The `setting`, with all that was measured, and with the findings that need no clock.
pub(crate) fn results(setting: Results, surveys: &[Survey], pace: &Pace) -> Results {
    let with_attempts = |entrant: Entrant| {
        let [middle, tail] = Place::ALL.map(|place| attempts(surveys, &entrant.name, place, pace));
        (!middle.is_empty() || !tail.is_empty()).then_some(Entrant { middle, tail, ..entrant })
    };
    // Only the course needs these, and a filtered run's page has none.
    let has_course = setting.run.kind != RunKind::Filtered;
    Results {
        by_dice: along(surveys, Sweep::Dice, pace),
        by_faces: along(surveys, Sweep::Faces, pace),
        by_threads: along(surveys, Sweep::Threads, pace),
        accuracy: has_course.then(numerics::accuracy),
        breaking_points: has_course.then(numerics::breaking_points).unwrap_or_default(),
        distributions: has_course.then(numerics::distributions).unwrap_or_default(),
        traces: has_course.then(traces::all).unwrap_or_default(),
        one_total: setting.one_total.into_iter().filter_map(with_attempts).collect(),
        ..setting
    }
}

/// The series of the sweep that is `wanted`.
fn along(surveys: &[Survey], wanted: Sweep, pace: &Pace) -> Vec<Series> {
    let series = |survey: &Survey| match survey.plan.work {
        Work::Row { sweep, entry, numbers, threads } if sweep == wanted => Some(Series {
            algorithm: entry.name().to_owned(),
            numbers,
            threads: threads as u32,
            points: survey.sites.iter().map(|site| point(site, pace)).collect(),
            stop: survey.stop,
        }),
        _ => None,
    };
    surveys.iter().filter_map(series).collect()
}

fn point(site: &Site, pace: &Pace) -> Point {
    let (time, rounds) = (median(site, pace), site.samples.iter().take(ROUNDS_SAVED));
    Point {
        n: site.dice.count() as u64,
        faces: site.dice.faces() as u64,
        seconds: time.value,
        seconds_low: time.low,
        seconds_high: time.high,
        samples: time.samples,
        rounds: rounds.map(|sample| sample.map(|it| (it / time.value) as f32)).collect(),
        operations: site.operations,
        peak_bytes: site.probe.peak_bytes,
        verified: site.probe.checked.by.clone(),
        relative_error: site.probe.checked.relative_error,
    }
}

/// The attempts of the way called `name` at the total that is `wanted`.
fn attempts(surveys: &[Survey], name: &str, wanted: Place, pace: &Pace) -> Vec<Attempt> {
    let is_wanted = |survey: &&Survey| match survey.plan.work {
        Work::OneTotal { way, place } => (WAYS[way].name, place) == (name, wanted),
        Work::Row { .. } => false,
    };
    let attempt = |site: &Site| {
        let (time, (_, resolution)) = (median(site, pace), race::truth_for(site.dice));
        Attempt {
            n: site.dice.count() as u64,
            total: wanted.total(site.dice) as u64,
            seconds: time.value,
            seconds_low: time.low,
            seconds_high: time.high,
            samples: time.samples,
            relative_error: site.probe.checked.relative_error.expect("the race measures each one"),
            resolution,
        }
    };
    surveys.iter().filter(is_wanted).flat_map(|survey| &survey.sites).map(attempt).collect()
}

fn median(site: &Site, pace: &Pace) -> Median {
    let taken: Vec<f64> = site.samples.iter().flatten().copied().collect();
    Median::of(&taken, pace.confidence)
}
