//! The sliding window, and growth in the number of faces.

use askama::Template;

use super::lesson::{Lesson, figure};
use crate::figure::Figure;
use crate::page::gallery::{Gallery, Picture};
use crate::page::sections::against_faces;
use crate::page::source::Source;
use crate::page::study::Study;
use crate::page::study::Sweep;
use crate::page::study::evidence::{Count, Doubling};
use crate::pictures::costs::{self, Part};
use crate::results::{Numbers, Series};

#[derive(Template)]
#[template(path = "course/window.html")]
pub(super) struct Window<'a> {
    lesson: Lesson<'a>,
    python: Vec<Source>,
    chart: Option<Figure>,
    /// The last doubling of the faces, if it doubles the window's work and quadruples the DP's.
    doubling: Option<Doubling<'a>>,
    cost: Picture,
}

impl<'a> Window<'a> {
    pub(super) fn new(study: &Study<'a>, gallery: &mut Gallery) -> Self {
        let swept = |name: &str| {
            let is_it = |one: &&Series| one.algorithm == name && one.numbers == Numbers::Float;
            study.results.by_faces.iter().find(is_it)
        };
        let doubling = |name| Doubling::last(swept(name)?, Sweep::Faces, Count::Operations);
        let chart =
            against_faces(study, ["rolling", "window"].into_iter().filter_map(swept).collect());
        Self {
            lesson: Lesson::new(study, gallery, "window"),
            python: Source::python(include_str!("../../../python/window.py")),
            chart: figure(gallery, "window", &chart),
            doubling: doubling("rolling")
                .and_then(|it| it.by(4.0).and(doubling("window")?.by(2.0))),
            cost: gallery.picture("cost-window", costs::triangle(Part::LeftHalf)),
        }
    }
}
