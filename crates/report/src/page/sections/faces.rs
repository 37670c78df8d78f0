//! Time against the number of faces.

use crate::chart::{Axis, Chart};
use crate::known::{RECURRENCE, ROLLING, TUNED, WINDOW};
use crate::page::gallery::{Gallery, Views};
use crate::page::study::{Contest, Study, Sweep};
use crate::page::words::{InWords, kind};
use crate::results::{Numbers, Series};

/// Pairs of an algorithm whose cost for an entry is independent of *f*, and one it should beat.
const PROMISES: [(&str, &str); 3] = [(WINDOW, ROLLING), (RECURRENCE, WINDOW), (TUNED, RECURRENCE)];

pub(super) fn charts(study: &Study, gallery: &Gallery) -> Views {
    let lessons: Vec<&str> = study.lessons().map(|lesson| &*lesson.name).collect();
    gallery.for_each_kind("faces", |numbers| chart(study, &lessons, numbers))
}

pub(super) fn contests<'a>(study: &Study<'a>, numbers: Numbers) -> Vec<Contest<'a>> {
    let contest = |(one, other)| {
        Contest::new(study.by_faces(one, numbers)?, study.by_faces(other, numbers)?, Sweep::Faces)
    };
    PROMISES.into_iter().filter_map(contest).collect()
}

/// Time against *f*, for the algorithms with these `names`.
pub(crate) fn chart(study: &Study, names: &[&str], numbers: Numbers) -> Chart {
    let all: Vec<&Series> = names.iter().filter_map(|name| study.by_faces(name, numbers)).collect();
    let title = all.first().map(|it| format!("{}, with {}", it.points[0].n.dice(), kind(&numbers)));
    let lines = all.iter().map(|series| study.name(&series.algorithm).times(series, Sweep::Faces));
    Chart { x: Axis::size("faces", "f"), ..Chart::of_times(&title.unwrap_or_default(), lines) }
}
