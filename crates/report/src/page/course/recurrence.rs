//! The linear recurrence, and a forecast from one measurement.

use askama::Template;
use dicesum_growth::Class;

use super::fft::BY_HAND;
use super::lesson::{Lesson, doubling, figure, times};
use crate::figure::Figure;
use crate::page::gallery::{Gallery, Picture};
use crate::page::source::Source;
use crate::page::study::evidence;
use crate::page::study::{Limit, Study, TUNED, Timing, Verdict};
use crate::page::words::{self, InWords};
use crate::pictures::costs::{self, Part};
use crate::results::{Numbers, Point};

#[derive(Template)]
#[template(path = "course/recurrence.html")]
pub(super) struct Recurrence<'a> {
    lesson: Lesson<'a>,
    python: Vec<Source>,
    cost: Picture,
    chart: Option<Figure>,
    forecast: Option<Forecast<'a>>,
    study: &'a Study<'a>,
}

/// The dice that fit in a second, and a small measurement to foretell that from.
struct Forecast<'a> {
    known: &'a Point,
    dice: f64,
    is_measured: bool,
}

impl<'a> Recurrence<'a> {
    pub(super) fn new(study: &'a Study<'a>, gallery: &mut Gallery) -> Self {
        Self {
            lesson: Lesson::new(study, gallery, "recurrence"),
            python: Source::python(include_str!("../../../python/recurrence.py")),
            cost: gallery.picture("cost-recurrence", costs::triangle(Part::LastRow)),
            chart: figure(gallery, "recurrence", &times(study, "recurrence", &["rolling", "fft"])),
            forecast: Forecast::new(study),
            study,
        }
    }

    /// Whether some algorithm's dice in a second lie past its last point.
    fn extrapolates(&self) -> bool {
        let mut shown = self.study.main_timings(Numbers::Float).filter(|it| it.name.text != TUNED);
        shown.any(|timing| timing.last().seconds < 1.0)
    }
}

impl<'a> Forecast<'a> {
    /// `None` unless the linear forecast is right to within a factor of 3. The question's wrong
    /// choices are then over 10 times too small.
    fn new(study: &Study<'a>) -> Option<Self> {
        doubling(study, "recurrence", Class::Linear)?;
        let timing = study.timing("recurrence", Numbers::Float)?;
        let known = timing.series.points.iter().rfind(|point| point.seconds < 1e-3)?;
        let (dice, is_measured) = match timing.reach(1.0, study.memory_bytes()) {
            Limit::Measured(dice) => (dice, true),
            Limit::Extrapolated(dice) => (dice, false),
            _ => return None,
        };
        let forecast = Self { known, dice, is_measured };
        (1.0 / 3.0..3.0).contains(&(dice / forecast.reach_if(1.0))).then_some(forecast)
    }

    fn reach_if(&self, exponent: f64) -> f64 {
        evidence::reach(self.known, self.known.seconds.recip(), exponent)
    }
}
