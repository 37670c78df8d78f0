//! What every algorithm's chapter is made of.

use askama::Template;
use dicesum_growth::Class;

use crate::chart::{Chart, Layout, Line, Unit};
use crate::figure::Figure;
use crate::page::gallery::{Gallery, Picture};
use crate::page::source::Source;
use crate::page::study::evidence::Doubling;
use crate::page::study::{Cause, Study, Timing, against_dice};
use crate::results::{Algorithm, Numbers};

/// An algorithm's pictures and code, as far as the run has them.
pub(super) struct Lesson<'a> {
    pub(super) name: &'a str,
    pub(super) pictures: Vec<Picture>,
    pub(super) rust: Vec<Source>,
}

impl<'a> Lesson<'a> {
    pub(super) fn new(study: &Study<'a>, gallery: &mut Gallery, name: &'a str) -> Self {
        let pictures = gallery.pictures(&study.results.traces, Some(name));
        Self { pictures, ..Self::without_pictures(study, name) }
    }

    pub(super) fn without_pictures(study: &Study<'a>, name: &'a str) -> Self {
        let algorithm = study.lessons().find(|algorithm| algorithm.name == name);
        let rust = Source::rust(algorithm.into_iter().flat_map(|it| study.chapter_source(it)));
        Self { name, pictures: Vec::new(), rust }
    }
}

/// A generic chapter, for an algorithm that has no chapter written for it.
#[derive(Template)]
#[template(path = "course/other.html")]
pub(super) struct Other<'a> {
    algorithm: &'a Algorithm,
    lesson: Lesson<'a>,
    chart: Option<Figure>,
}

impl<'a> Other<'a> {
    pub(super) fn new(study: &Study<'a>, gallery: &mut Gallery, algorithm: &'a Algorithm) -> Self {
        let name = &algorithm.name;
        let chart = figure(gallery, name, &times(study, name, &["rolling"]));
        Self { algorithm, lesson: Lesson::new(study, gallery, name), chart }
    }
}

/// The float times of the algorithm `name`, in front of those of some `earlier` ones.
pub(super) fn times(study: &Study, name: &str, earlier: &[&str]) -> Chart {
    let line = |name: &str| study.timing(name, Numbers::Float).map(Timing::line);
    let behind = earlier.iter().filter_map(|name| line(name)).map(Line::faint);
    let lines = line(name).map_or(Vec::new(), |own| behind.chain([own]).collect());
    against_dice(format!("The time of {name}"), "time", Unit::Seconds, lines)
}

pub(super) fn figure(gallery: &mut Gallery, name: &str, chart: &Chart) -> Option<Figure> {
    gallery.add(&format!("lesson-{name}"), chart, Layout::HALF)
}

/// The last doubling of the dice that was counted, if the counts put `name` in this `class` and
/// that doubling shows it.
pub(super) fn doubling<'a>(study: &Study<'a>, name: &str, class: Class) -> Option<Doubling<'a>> {
    let timing = study.timing(name, Numbers::Float)?;
    let mut doubling = Doubling::showing(timing, class)?;
    if let Some(Cause::Control { cause, .. }) = study.cause(timing) {
        doubling.cause = Some(cause);
    }
    Some(doubling)
}
