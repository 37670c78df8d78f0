//! The chapters on filling the table: with a cache, in order, with a window, and in an interview.

use askama::Template;
use dicesum_growth::Class;

use super::lesson::Lesson;
use crate::page::gallery::Picture;
use crate::page::source::Source;
use crate::page::study::evidence::{Count, Doubling, is_clearly};
use crate::page::study::{Known, Outcome, Round, Study, Sweep};
use crate::page::words::InWords;
use crate::results::BreakingPoint;

/// The breaking points that an interview's solutions run into.
const USUAL_FAULTS: [&str; 7] =
    ["i32-rolls", "i32-ways", "i64-rolls", "i64-ways", "f64-inexact", "f64-rolls", "f64-zero"];

#[derive(Template)]
#[template(path = "course/memo.html")]
pub(super) struct Memo<'a> {
    /// The calls without a cache.
    pub(super) tree: Vec<Picture>,
    pub(super) lesson: Lesson<'a>,
}

#[derive(Template)]
#[template(path = "course/rolling.html")]
pub(super) struct Rolling<'a> {
    lesson: Lesson<'a>,
    /// The DP as three plain loops, to count from.
    loops: Vec<Source>,
    /// The last round against `memo`, if `rolling` is clearly faster and both are quadratic.
    gain: Option<Round<'a>>,
}

impl<'a> Rolling<'a> {
    pub(super) fn new(lesson: Lesson<'a>, study: &Study<'a>) -> Self {
        let gain = (Known::Rolling.against(Known::Memo, study).map(|contest| contest.last()))
            .filter(|&round| is_clearly(round, Outcome::Faster))
            .filter(|_| lesson.doubling.is_some())
            .filter(|_| Known::Memo.doubling(Class::Quadratic, study).is_some());
        Self { lesson, loops: Source::python(include_str!("../../../python/loops.py")), gain }
    }
}

#[derive(Template)]
#[template(path = "course/interview.html")]
pub(super) struct Interview<'a> {
    faults: Vec<&'a BreakingPoint>,
}

impl<'a> Interview<'a> {
    pub(super) fn new(study: &Study<'a>) -> Self {
        let is_usual = |it: &&BreakingPoint| it.faces == 6 && USUAL_FAULTS.contains(&&*it.name);
        let mut faults: Vec<_> = study.results.breaking_points.iter().filter(is_usual).collect();
        faults.sort_by_key(|point| point.n);
        Self { faults }
    }
}

#[derive(Template)]
#[template(path = "course/window.html")]
pub(super) struct Window<'a> {
    lesson: Lesson<'a>,
    /// The last doubling of the faces, if it doubles the window's work and quadruples the DP's.
    doubling: Option<Doubling<'a>>,
}

impl<'a> Window<'a> {
    pub(super) fn new(lesson: Lesson<'a>, study: &Study<'a>) -> Self {
        let doubling = |known: Known, ratio| {
            Doubling::last(known.by_faces(study)?, Sweep::Faces, Count::Operations)?.by(ratio)
        };
        Self { lesson, doubling: doubling(Known::Rolling, 4.0).and(doubling(Known::Window, 2.0)) }
    }
}
