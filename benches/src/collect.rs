//! Puts all that a run found into the form of `results.json`.

use std::path::Path;
use std::time::SystemTime;

use dicesum_report::results::{Algorithm, FORMAT_VERSION, Operations, Point, Results, Run, Series};
use dicesum_report::results::{Attempt, Entrant, Sampling, Sweep};

use crate::job::Finding;
use crate::options::Options;
use crate::pace::Pace;
use crate::plan::Work;
use crate::race::Place;
use crate::rounds::{self, Sampled};
use crate::summary::{self, Summary};
use crate::survey::Survey;
use crate::{Error, describe, machine, numerics, traces};

/// What is known before anything is measured.
pub(crate) struct Setting {
    run: Run,
    sampling: Sampling,
    algorithms: Vec<Algorithm>,
    /// With no attempts yet.
    entrants: Vec<Entrant>,
}

impl Setting {
    pub(crate) fn new(options: &Options, pace: &Pace, root: &Path) -> Result<Self, Error> {
        let run = Run {
            kind: options.kind(),
            filter: options.filter.as_ref().map(|text| text.replace(char::is_control, " ")),
            date: humantime::format_rfc3339_seconds(SystemTime::now()).to_string(),
            seconds: 0.0,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            commit: machine::commit(root),
            compiler: env!("DICESUM_COMPILER").to_owned(),
            machine: machine::describe(),
            budget: pace.budget,
            noise: Default::default(),
            criterion_pages: None,
        };
        let sampling = Sampling {
            rounds: pace.rounds as u32,
            sample_seconds: pace.sample_seconds,
            warm_up_seconds: pace.warm_up_seconds,
            doubtful: rounds::DOUBTFUL,
            confidence: pace.confidence,
            fewest_for_interval: summary::fewest_for_interval(pace.confidence),
        };
        Ok(Self {
            run,
            sampling,
            algorithms: describe::registry(root)?,
            entrants: describe::race(root)?,
        })
    }
}

/// One series, with a count and a time for each of its sizes.
struct Measured<'a> {
    survey: &'a Survey<'a>,
    counts: &'a [Option<Operations>],
    times: Vec<Summary>,
}

pub(crate) fn results(
    setting: Setting,
    surveys: &[Survey],
    counts: &[Vec<Option<Operations>>],
    sampled: &Sampled,
    seconds: f64,
    criterion_pages: Option<String>,
) -> Results {
    let Setting { run, sampling, algorithms, entrants } = setting;
    let summed_up = |samples: &Vec<f64>| Summary::of(samples, sampling.confidence);
    let all: Vec<Measured> = (surveys.iter().zip(counts).zip(&sampled.samples))
        .map(|((survey, counts), samples)| Measured {
            survey,
            counts,
            times: samples.iter().map(summed_up).collect(),
        })
        .collect();
    let along = |sweep| all.iter().filter_map(|measured| measured.series(sweep)).collect();
    let with_attempts = |entrant: Entrant| {
        let at = |place| all.iter().flat_map(|it| it.attempts(&entrant.name, place)).collect();
        Entrant { middle: at(Place::Middle), tail: at(Place::Tail), ..entrant }
    };
    let raced = |entrant: &Entrant| !(entrant.middle.is_empty() && entrant.tail.is_empty());

    Results {
        format_version: FORMAT_VERSION,
        run: Run { seconds, noise: sampled.noise.clone(), criterion_pages, ..run },
        algorithms,
        by_dice: along(Sweep::Dice),
        by_faces: along(Sweep::Faces),
        by_threads: along(Sweep::Threads),
        accuracy: Some(numerics::accuracy()),
        breaking_points: numerics::breaking_points(),
        distributions: numerics::distributions(),
        traces: traces::all(),
        sampling: Some(sampling),
        methods: describe::methods(),
        one_total: entrants.into_iter().map(with_attempts).filter(raced).collect(),
    }
}

impl Measured<'_> {
    /// The series, if it lies along `wanted`.
    fn series(&self, wanted: Sweep) -> Option<Series> {
        let Work::Row { sweep, algorithm, numbers, threads } = self.survey.job.plan.work else {
            return None;
        };
        let measured = self.survey.sites.iter().zip(&self.times).zip(self.counts);
        let points = measured.filter_map(|((site, time), &operations)| {
            let Finding::Row { peak_bytes, verified } = site.finding.clone() else { return None };
            Some(Point {
                n: site.dice.count() as u64,
                faces: site.dice.faces() as u64,
                seconds: time.median,
                seconds_low: time.low,
                seconds_high: time.high,
                samples: time.samples,
                operations,
                peak_bytes,
                verified,
            })
        });
        (sweep == wanted).then(|| Series {
            algorithm: algorithm.name.to_owned(),
            numbers: numbers,
            threads: threads as u32,
            points: points.collect(),
            stop: self.survey.stop,
        })
    }

    /// The attempts, if they are those of the way called `name` at `wanted`.
    fn attempts(&self, name: &str, wanted: Place) -> Vec<Attempt> {
        let is_wanted = matches!(self.survey.job.plan.work,
            Work::OneTotal { way, place } if (way.name, place) == (name, wanted));
        let measured = self.survey.sites.iter().zip(&self.times).filter(|_| is_wanted);
        let attempts = measured.filter_map(|(site, time)| {
            let Finding::OneTotal(miss) = site.finding else { return None };
            Some(Attempt {
                n: site.dice.count() as u64,
                total: wanted.total(site.dice) as u64,
                seconds: time.median,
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
