//! How the run was measured, and every number in it.

use askama::Template;

use super::noise::Noise;
use crate::page::contest::{LEVEL, Sweep};
use crate::page::words::InWords;
use crate::results::{Results, Run, RunKind, Series, Stop, Verification};

#[derive(Template)]
#[template(path = "sections/method.html")]
pub(in crate::page) struct Method<'a> {
    run: &'a Run,
    noise: Noise,
    criterion_pages: Option<&'a str>,
    /// How many answers were checked against another algorithm's, and how many by an identity.
    checked: (usize, usize),
    sweeps: [(&'static str, Sweep, &'a [Series]); 3],
}

impl<'a> Method<'a> {
    pub(in crate::page) fn new(results: &'a Results, criterion_pages: Option<&'a str>) -> Self {
        let sweeps = [
            ("Time against dice", Sweep::Dice, &results.by_dice[..]),
            ("Time against faces", Sweep::Faces, &results.by_faces[..]),
            ("Time on each number of threads", Sweep::Dice, &results.by_threads[..]),
        ];
        let points = || sweeps.iter().flat_map(|sweep| sweep.2).flat_map(|series| &series.points);
        let by_identity = points().filter(|it| matches!(it.verified, Verification::Identity(_)));
        let by_identity = by_identity.count();
        let checked = (points().count() - by_identity, by_identity);
        Self { run: &results.run, noise: Noise::new(results), criterion_pages, checked, sweeps }
    }

    fn level(&self) -> f64 {
        LEVEL - 1.0
    }
}
