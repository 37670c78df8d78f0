//! How the run was measured, and every number in it.

use askama::Template;

use crate::page::study::{LEVEL, Noise, Sweep};
use crate::page::words::InWords;
use crate::results::{Point, Results, Series, Stop, Verification};

#[derive(Template)]
#[template(path = "sections/method.html")]
pub(in crate::page) struct Method<'a> {
    pub(in crate::page) results: &'a Results,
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

impl Method<'_> {
    fn points(&self) -> impl Iterator<Item = &Point> {
        let Results { by_dice, by_faces, by_threads, .. } = self.results;
        [by_dice, by_faces, by_threads].into_iter().flatten().flat_map(|series| &series.points)
    }

    /// How many answers were checked by an identity, and not against another algorithm's.
    fn by_identity(&self) -> usize {
        self.points().filter(|it| matches!(it.verified, Verification::Identity(_))).count()
    }

    /// Whether the points have their sample from each round.
    fn is_paired(&self) -> bool {
        self.points().any(|point| !point.rounds.is_empty())
    }

    /// How many points have at least `samples` samples, with those of the race for one total.
    fn points_with(&self, samples: &u32) -> usize {
        let attempts =
            self.results.one_total.iter().flat_map(|it| it.middle.iter().chain(&it.tail));
        let taken = self.points().map(|it| it.samples).chain(attempts.map(|it| it.samples));
        taken.filter(|taken| taken >= samples).count()
    }
}
