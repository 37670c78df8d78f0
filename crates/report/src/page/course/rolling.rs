//! The DP, which fills the table in order.

use askama::Template;
use dicesum_growth::Class;

use super::lesson::{Lesson, doubling, figure, times};
use crate::figure::Figure;
use crate::page::gallery::{Gallery, Picture};
use crate::page::source::Source;
use crate::page::study::Study;
use crate::page::study::evidence::is_clearly;
use crate::page::study::{Outcome, Round};
use crate::page::words::InWords;
use crate::pictures::costs::{self, Part};
use crate::results::Numbers;

#[derive(Template)]
#[template(path = "course/rolling.html")]
pub(super) struct Rolling<'a> {
    lesson: Lesson<'a>,
    python: Vec<Source>,
    chart: Option<Figure>,
    /// The last round against `memo`, if `rolling` is clearly faster and both are quadratic.
    gain: Option<Round<'a>>,
    cost: Picture,
}

impl<'a> Rolling<'a> {
    pub(super) fn new(study: &Study<'a>, gallery: &mut Gallery) -> Self {
        let is_quadratic = |name| doubling(study, name, Class::Quadratic).is_some();
        let last = study.contest("rolling", "memo", Numbers::Float).map(|contest| contest.last());
        Self {
            lesson: Lesson::new(study, gallery, "rolling"),
            python: Source::python(include_str!("../../../python/rolling.py")),
            chart: figure(gallery, "rolling", &times(study, "rolling", &["naive", "memo"])),
            gain: last
                .filter(|&round| is_clearly(round, Outcome::Faster))
                .filter(|_| is_quadratic("rolling") && is_quadratic("memo")),
            cost: gallery.picture("cost-rolling", costs::triangle(Part::TwoRows)),
        }
    }
}
