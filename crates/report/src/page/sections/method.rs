//! How the run was measured, and every number in it.

use askama::Template;

use crate::page::study::Noise;
use crate::page::study::Study;
use crate::page::study::{LEVEL, Sweep};
use crate::page::words::InWords;
use crate::results::Sampling;
use crate::results::{Results, Run, Series, Stop, Verification};

#[derive(Template)]
#[template(path = "sections/method.html")]
pub(in crate::page) struct Method<'a> {
    run: &'a Run,
    sampling: Option<Sampling>,
    /// How many samples each point has.
    samples: Vec<u32>,
    noise: Noise,
    /// Whether the points have their sample from each round.
    is_paired: bool,
    /// How many answers were checked against another algorithm's, and how many by an identity.
    checked: (usize, usize),
}

#[derive(Template)]
#[template(path = "sections/numbers.html")]
pub(in crate::page) struct EveryNumber<'a> {
    criterion_pages: Option<&'a str>,
    /// The names of the CSV files.
    tables: Vec<&'static str>,
    sweeps: [(&'static str, Sweep, &'a [Series]); 3],
}

impl<'a> EveryNumber<'a> {
    pub(in crate::page) fn new(results: &'a Results, criterion_pages: Option<&'a str>) -> Self {
        let sweeps = [
            ("Time against dice", Sweep::Dice, &results.by_dice[..]),
            ("Time against faces", Sweep::Faces, &results.by_faces[..]),
            ("Time on each number of threads", Sweep::Threads, &results.by_threads[..]),
        ];
        let tables = crate::page::tables(results).into_iter().map(|table| table.0).collect();
        Self { criterion_pages, tables, sweeps }
    }
}

impl<'a> Method<'a> {
    pub(in crate::page) fn new(study: &Study<'a>) -> Self {
        let results = study.results;
        let sweeps = [&results.by_dice, &results.by_faces, &results.by_threads];
        let points = || sweeps.into_iter().flatten().flat_map(|series| &series.points);
        let by_identity = points().filter(|it| matches!(it.verified, Verification::Identity(_)));
        let by_identity = by_identity.count();
        let checked = (points().count() - by_identity, by_identity);
        let attempts =
            study.results.one_total.iter().flat_map(|it| it.middle.iter().chain(&it.tail));
        let samples = points().map(|it| it.samples).chain(attempts.map(|it| it.samples)).collect();
        let (run, sampling) = (&results.run, study.results.sampling);
        let is_paired = points().any(|point| !point.rounds.is_empty());
        Self { run, sampling, samples, is_paired, noise: Noise::new(results), checked }
    }

    /// How many points have at least `samples` samples.
    fn points_with(&self, samples: &u32) -> usize {
        self.samples.iter().filter(|&taken| taken >= samples).count()
    }

    fn level(&self) -> f64 {
        LEVEL - 1.0
    }
}
