//! Puts all that a run found into the form of `results.json`.

use std::path::Path;
use std::time::SystemTime;

use dicesum_report::Median;
use dicesum_report::results::{
    Attempt, Before, Entrant, Operations, Point, Results, Run, RunKind, Sampling, Series, Sweep,
};

use crate::baselines::Baseline;
use crate::options::Options;
use crate::pace::Pace;
use crate::rounds::Sampled;
use crate::survey::Survey;
use crate::{Error, code, describe, machine, numerics, traces};
use dicesum_calls::race::Place;
use dicesum_calls::{Finding, Work};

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

/// One series, with a count and some samples for each of its sizes.
pub(crate) struct Measured<'a> {
    survey: &'a Survey<'a>,
    counts: &'a [Option<Operations>],
    samples: &'a [Vec<Option<f64>>],
    confidence: f64,
}

pub(crate) fn measured<'a>(
    surveys: &'a [Survey],
    counts: &'a [Vec<Option<Operations>>],
    sampled: &'a Sampled,
    confidence: f64,
) -> Vec<Measured<'a>> {
    let all = surveys.iter().zip(counts).zip(&sampled.samples);
    all.map(|((survey, counts), samples)| Measured { survey, counts, samples, confidence })
        .collect()
}

/// What this run is compared with: the `old` code's times from this run, or else the stored ones.
pub(crate) fn before(baseline: &Baseline, old: &[Measured]) -> Before {
    let mut before = Before::stored(&baseline.results);
    before.baseline = baseline.name.clone();
    if !old.is_empty() {
        before.in_turns = true;
        before.results.by_dice = along(old, Sweep::Dice);
    }
    before
}

pub(crate) fn results(
    setting: Results,
    all: &[Measured],
    before: Option<Before>,
    sampled: &Sampled,
    seconds: f64,
    criterion_pages: Option<String>,
) -> Results {
    let with_attempts = |entrant: Entrant| {
        let at = |place| all.iter().flat_map(|it| it.attempts(&entrant.name, place)).collect();
        Entrant { middle: at(Place::Middle), tail: at(Place::Tail), ..entrant }
    };
    let raced = |entrant: &Entrant| !(entrant.middle.is_empty() && entrant.tail.is_empty());
    // Only the course needs these, and a filtered run's page has none.
    let has_course = setting.run.kind != RunKind::Filtered;
    Results {
        run: Run { seconds, noise: sampled.noise.clone(), criterion_pages, ..setting.run },
        by_dice: along(all, Sweep::Dice),
        by_faces: along(all, Sweep::Faces),
        by_threads: along(all, Sweep::Threads),
        accuracy: has_course.then(numerics::accuracy),
        breaking_points: has_course.then(numerics::breaking_points).unwrap_or_default(),
        distributions: has_course.then(numerics::distributions).unwrap_or_default(),
        traces: has_course.then(traces::all).unwrap_or_default(),
        one_total: setting.one_total.into_iter().map(with_attempts).filter(raced).collect(),
        before,
        ..setting
    }
}

fn along(all: &[Measured], sweep: Sweep) -> Vec<Series> {
    all.iter().filter_map(|measured| measured.series(sweep)).collect()
}

impl Measured<'_> {
    fn time(&self, site: usize) -> Median {
        let taken: Vec<f64> = self.samples[site].iter().flatten().copied().collect();
        Median::of(&taken, self.confidence)
    }

    /// The series, if it lies along `wanted`.
    fn series(&self, wanted: Sweep) -> Option<Series> {
        let Work::Row { sweep, entry, numbers, threads } = self.survey.plan.work else {
            return None;
        };
        let points = self.survey.sites.iter().enumerate().filter_map(|(index, site)| {
            let Finding::Row { peak_bytes, checked } = site.finding.clone() else { return None };
            let (time, rounds) = (self.time(index), self.samples[index].iter().take(ROUNDS_SAVED));
            Some(Point {
                n: site.dice.count() as u64,
                faces: site.dice.faces() as u64,
                seconds: time.value,
                seconds_low: time.low,
                seconds_high: time.high,
                samples: time.samples,
                rounds: rounds.map(|sample| sample.map(|it| (it / time.value) as f32)).collect(),
                operations: self.counts[index],
                peak_bytes,
                verified: checked.by,
                relative_error: checked.relative_error,
            })
        });
        (sweep == wanted).then(|| Series {
            algorithm: entry.name().to_owned(),
            numbers,
            threads: threads as u32,
            points: points.collect(),
            stop: self.survey.stop,
        })
    }

    /// The attempts, if they are those of the way called `name` at `wanted`.
    fn attempts(&self, name: &str, wanted: Place) -> Vec<Attempt> {
        let is_wanted = matches!(self.survey.plan.work,
            Work::OneTotal { way, place } if (way.0.name, place) == (name, wanted));
        let sites = self.survey.sites.iter().enumerate().filter(|_| is_wanted);
        let attempts = sites.filter_map(|(index, site)| {
            let Finding::OneTotal(miss) = site.finding else { return None };
            let time = self.time(index);
            Some(Attempt {
                n: site.dice.count() as u64,
                total: wanted.total(site.dice) as u64,
                seconds: time.value,
                seconds_low: time.low,
                seconds_high: time.high,
                samples: time.samples,
                relative_error: miss.relative_error,
                resolution: miss.resolution,
            })
        });
        attempts.collect()
    }
}
