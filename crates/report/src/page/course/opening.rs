//! The first screen: the problem, the main chart, and what it shows.

use askama::Template;

use crate::chart::{Chart, Layout};
use crate::known::TUNED;
use crate::page::gallery::{Gallery, Views};
use crate::page::study::{Noise, Study, Timing};
use crate::page::words::{InWords, kind};
use crate::results::{Numbers, RunKind};

/// The semi-log chart ends here, a little past the reach of any exponential algorithm.
const SEMI_LOG_DICE: f64 = 32.0;

#[derive(Template)]
#[template(path = "course/opening.html")]
pub(crate) struct Opening<'a> {
    pub(crate) study: &'a Study<'a>,
    pub(crate) gallery: &'a Gallery,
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

    fn chart(&self) -> Views {
        let (study, mut figures) = (self.study, Vec::new());
        for numbers in study.kinds() {
            let lines = study.main_timings(numbers).map(Timing::line);
            let title = format!("Time for every total, with {}", kind(&numbers));
            let log_log = Chart { x: study.dice_axis(), ..Chart::of_times(&title, lines) };
            let linear = log_log.clone().made_linear();
            let mut x = linear.x.clone();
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
                let file = format!("time-{}{suffix}", numbers.name());
                let figure = self.gallery.add_at(Layout::WIDE, &file, &chart);
                figures.extend(figure.map(|it| (format!("{}|{scale}", numbers.name()), it)));
            }
        }
        Views { switches: "Kind of number|Scale", figures }
    }
}
