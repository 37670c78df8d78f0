//! The first screen: the problem, the main chart, and what it shows.

use askama::Template;

use crate::chart::{Axis, Chart, Layout, Unit};
use crate::page::gallery::{Gallery, Views};
use crate::page::study::{Noise, Study, TUNED, Timing};
use crate::page::words::{InWords, kind};
use crate::results::{Numbers, RunKind};

/// The semi-log chart ends here, a little past the reach of any exponential algorithm.
const SEMI_LOG_DICE: f64 = 32.0;

#[derive(Template)]
#[template(path = "course/opening.html")]
pub(in crate::page) struct Opening<'a> {
    pub(in crate::page) study: &'a Study<'a>,
    pub(in crate::page) gallery: &'a Gallery,
}

impl<'a> Opening<'a> {
    /// The lines of the chart, from which the page's script draws its other views.
    fn timings(&self) -> impl Iterator<Item = &'a Timing<'a>> {
        self.study.kinds().flat_map(|kind| self.study.main_timings(kind))
    }

    /// How many algorithms are on the chart.
    fn algorithms(&self) -> usize {
        self.study.results.algorithms.iter().filter(|one| self.study.is_timed(one)).count()
    }

    fn dice_axis(&self) -> String {
        format!("number of {}-faced dice, n", self.study.faces())
    }

    fn chart(&self) -> Views {
        let (study, dice, mut figures) = (self.study, self.dice_axis(), Vec::new());
        for numbers in study.kinds() {
            let lines = study.main_timings(numbers).map(Timing::line).collect();
            let title = format!("Time for every total, with {}", kind(&numbers));
            let log_log = study.against_dice(title, "time", Unit::Seconds, lines);
            let mut x = Axis::linear(&dice, Unit::Whole).starting_at(0.0);
            let y = Axis::linear("time", Unit::Seconds).starting_at(0.0);
            let linear = Chart { x: x.clone(), y, ..log_log.clone() };
            if study.main_timings(numbers).any(|timing| timing.series.points[0].n < 16) {
                x = x.ending_at(SEMI_LOG_DICE);
            }
            let title = format!("The first few dice, with {}", kind(&numbers));
            let semi_log = Chart { title, x, ..log_log.clone() };
            for (scale, suffix, chart) in [
                ("log-log", "", log_log),
                ("semi-log", "-semi-log", semi_log),
                ("linear", "-linear", linear),
            ] {
                let name = numbers.name();
                let figure =
                    self.gallery.add(&format!("time-{name}{suffix}"), &chart, Layout::WIDE);
                figures.extend(figure.map(|figure| (format!("{name}|{scale}"), figure)));
            }
        }
        Views { switches: "Kind of number|Scale", figures }
    }
}
