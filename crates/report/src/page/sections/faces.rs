//! Time against the number of faces.

use askama::Template;

use crate::chart::{Axis, Chart};
use crate::page::gallery::{Gallery, Views};
use crate::page::study::{self, Contest, Known, Study, Sweep, time_line};
use crate::page::words::{InWords, KINDS, kind};
use crate::results::{Numbers, Series};

/// Pairs of an algorithm whose cost for an entry is independent of *f*, and one it should beat.
const PROMISES: [(Known, Known); 3] = [
    (Known::Window, Known::Rolling),
    (Known::Recurrence, Known::Window),
    (Known::Tuned, Known::Recurrence),
];

#[derive(Template)]
#[template(path = "sections/faces.html")]
pub(in crate::page) struct Faces<'a> {
    charts: Views,
    contests: Vec<(Numbers, Vec<Contest<'a>>)>,
}

impl<'a> Faces<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>, gallery: &Gallery) -> Self {
        let swept = |numbers: Numbers| {
            study
                .lessons()
                .filter_map(move |one| study::find(&study.results.by_faces, one, numbers))
        };
        let charts = gallery
            .for_each_kind("faces", |numbers| against_faces(study, swept(numbers).collect()));
        let contests = KINDS.map(|numbers| {
            let find = |known: Known| swept(numbers).find(|it| it.algorithm == known.name());
            let contest = |(one, other)| Contest::new(find(one)?, find(other)?, Sweep::Faces);
            (numbers, PROMISES.into_iter().filter_map(contest).collect())
        });
        Self { charts, contests: contests.into() }
    }
}

/// Time against *f*, for series that share their dice and their kind of number.
pub(in crate::page) fn against_faces<'a>(study: &Study<'a>, all: Vec<&'a Series>) -> Chart {
    let title = |one: &&Series| format!("{}, with {}", one.points[0].n.dice(), kind(&one.numbers));
    let line = |one: &'a Series| time_line(study.name(&one.algorithm), one, Sweep::Faces);
    let title = all.first().map(title).unwrap_or_default();
    Chart { x: Axis::size("faces, f"), ..Chart::of_times(title, all.into_iter().map(line)) }
}
