//! The call tree, and the cache that cuts it down.

use askama::Template;
use dicesum_growth::Class;

use super::lesson::{Lesson, doubling, figure, times};
use crate::figure::Figure;
use crate::page::gallery::{Gallery, Picture};
use crate::page::source::Source;
use crate::page::study::Study;
use crate::page::study::evidence::Doubling;
use crate::page::words::InWords;
use crate::pictures::costs::{self, Part};

#[derive(Template)]
#[template(path = "course/memo.html")]
pub(super) struct Memo<'a> {
    /// The calls without a cache.
    tree: Vec<Picture>,
    lesson: Lesson<'a>,
    python: Vec<Source>,
    chart: Option<Figure>,
    doubling: Option<Doubling<'a>>,
    cost: Picture,
}

impl<'a> Memo<'a> {
    pub(super) fn new(study: &Study<'a>, gallery: &mut Gallery) -> Self {
        Self {
            tree: gallery.pictures(&study.results.traces, Some("naive")),
            lesson: Lesson::new(study, gallery, "memo"),
            python: Source::python(include_str!("../../../python/memo.py")),
            chart: figure(gallery, "memo", &times(study, "memo", &["naive"])),
            doubling: doubling(study, "memo", Class::Quadratic),
            cost: gallery.picture("cost-memo", costs::triangle(Part::Whole)),
        }
    }
}
