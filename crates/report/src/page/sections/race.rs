//! The race for one total: what each way trades between time and error.

use askama::Template;

use crate::chart::{self, Chart, Layout, Line, Style, Unit};
use crate::figure::Figure;
use crate::page::gallery::Gallery;
use crate::page::source::Source;
use crate::page::study::{Name, Study, against_dice};
use crate::page::words::{self, InWords};
use crate::results::{Attempt, Entrant};

/// Errors below one rounding of a float are drawn at this value, since zero has no logarithm.
const ROUNDING: f64 = f64::EPSILON / 2.0;

/// Where in the row a total lies: in words, and the attempts at it.
type Place = (&'static str, fn(&Entrant) -> &[Attempt]);
const MIDDLE: Place = ("the likeliest total", |entrant| &entrant.middle);
pub(in crate::page) const TAIL: Place = ("one rare total", |entrant| &entrant.tail);

#[derive(Template)]
#[template(path = "sections/race.html")]
pub(in crate::page) struct Race<'a> {
    /// Whether the page has the course, which then has the charts for the tail.
    has_course: bool,
    charts: Vec<Figure>,
    /// The most dice that every way was tried on, at both places.
    shared_n: u64,
    rows: Vec<Row<'a>>,
    entrants: &'a [Entrant],
}

/// One way's attempts at the shared size.
struct Row<'a> {
    entrant: &'a Entrant,
    name: Name<'a>,
    middle: Attempt,
    tail: Attempt,
}

impl<'a> Race<'a> {
    pub(in crate::page) fn new(study: &Study<'a>, gallery: &Gallery) -> Self {
        let entrants = &study.results.one_total[..];
        let rows_at = |n: u64| {
            let at = |attempts: &[Attempt]| attempts.iter().find(|it| it.n == n).copied();
            let row = |(index, entrant): (usize, &'a Entrant)| {
                let name = Name { text: &entrant.name, style: Style::contrasting(index) };
                Some(Row { entrant, name, middle: at(&entrant.middle)?, tail: at(&entrant.tail)? })
            };
            Some((n, entrants.iter().enumerate().map(row).collect::<Option<Vec<_>>>()?))
        };
        let mut sizes = entrants.iter().take(1).flat_map(|first| first.middle.iter().rev());
        let (shared_n, rows) = sizes.find_map(|attempt| rows_at(attempt.n)).unwrap_or_default();
        let has_course = !study.is_filtered();
        let mut charts = Vec::new();
        for (name, place) in
            [("middle", MIDDLE)].into_iter().chain((!has_course).then_some(("tail", TAIL)))
        {
            let add = |what, chart| {
                gallery.add(&format!("one-total-{what}-{name}"), &chart, Layout::HALF)
            };
            charts.extend(add("time", times(entrants, place)));
            charts.extend(add("error", errors(entrants, place)));
        }
        Self { has_course, charts, shared_n, rows, entrants }
    }

    fn sources(&self) -> Vec<Source> {
        Source::rust(self.entrants.iter().flat_map(|entrant| &entrant.source))
    }
}

fn lines(
    entrants: &[Entrant],
    place: Place,
    point: fn(&Attempt) -> Option<chart::Point>,
) -> Vec<Line> {
    let line = |(index, entrant): (usize, &Entrant)| {
        let points = place.1(entrant).iter().filter_map(point);
        Line::new(&entrant.name, Style::contrasting(index), points)
    };
    entrants.iter().enumerate().map(line).collect()
}

pub(in crate::page) fn times(entrants: &[Entrant], place: Place) -> Chart {
    let lines = lines(entrants, place, |attempt| {
        let band = Some((attempt.seconds_low, attempt.seconds_high));
        Some(chart::Point { x: attempt.n as f64, y: attempt.seconds, band })
    });
    Chart::of_times(format!("Time for the chance of {}", place.0), lines)
}

pub(in crate::page) fn errors(entrants: &[Entrant], place: Place) -> Chart {
    let lines = lines(entrants, place, |attempt| {
        // Unless the reference value is exact, leave out errors smaller than its own.
        let is_known =
            attempt.resolution <= f64::EPSILON || attempt.relative_error > attempt.resolution;
        is_known.then(|| (attempt.n as f64, attempt.relative_error.max(ROUNDING)).into())
    });
    let title = format!("Error in the chance of {}", place.0);
    against_dice(title, "relative error", Unit::Number, lines).without_slopes()
}

/// An attempt's error, as far as it is known.
pub(in crate::page) fn error(attempt: &Attempt) -> String {
    match attempt.relative_error {
        error if error <= attempt.resolution => format!("under {}", attempt.resolution.digits(1)),
        error @ 0.001.. => error.percent(),
        error => error.digits(1),
    }
}
