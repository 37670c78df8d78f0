//! The race for one total: what each way trades between time and error.

use crate::chart::{Chart, Line, Point, Style, Unit};
use crate::figure::Figure;
use crate::page::gallery::Gallery;
use crate::page::source::Source;
use crate::page::study::{Name, Study};
use crate::page::words::InWords;
use crate::results::{Attempt, Entrant};

/// Errors below one rounding of a float are drawn at this value, since zero has no logarithm.
const ROUNDING: f64 = f64::EPSILON / 2.0;

/// Where in the row a total lies: in words, and the attempts at it.
type Place = (&'static str, fn(&Entrant) -> &[Attempt]);
const MIDDLE: Place = ("the likeliest total", |entrant| &entrant.middle);
pub(crate) const TAIL: Place = ("one rare total", |entrant| &entrant.tail);

/// The charts for the middle of the row, and for the tail unless the course has those.
pub(super) fn charts(study: &Study, gallery: &Gallery) -> Vec<Figure> {
    let (entrants, mut charts) = (&study.results.one_total, Vec::new());
    let tail = study.is_filtered().then_some(("tail", TAIL));
    for (name, place) in [("middle", MIDDLE)].into_iter().chain(tail) {
        charts.extend(gallery.add(&format!("one-total-time-{name}"), &times(entrants, place)));
        charts.extend(gallery.add(&format!("one-total-error-{name}"), &errors(entrants, place)));
    }
    charts
}

/// Each entrant's attempts at the middle and in the tail, for the most dice that they all tried.
pub(super) fn rows(entrants: &[Entrant]) -> Option<Vec<(Name<'_>, &Entrant, [Attempt; 2])>> {
    entrants.first()?.middle.iter().rev().find_map(|size| {
        let at = |attempts: &[Attempt]| attempts.iter().find(|it| it.n == size.n).copied();
        let rows = entrants.iter().enumerate().map(|(index, entrant)| {
            let name = Name { text: &entrant.name, style: Style::contrasting(index) };
            Some((name, entrant, [at(&entrant.middle)?, at(&entrant.tail)?]))
        });
        rows.collect()
    })
}

pub(super) fn sources(entrants: &[Entrant]) -> Vec<Source> {
    Source::rust(entrants.iter().flat_map(|entrant| &entrant.source))
}

/// A line for each entrant, through those of its attempts at `place` that give a `point`.
fn lines(entrants: &[Entrant], place: Place, point: fn(&Attempt) -> Option<Point>) -> Vec<Line> {
    let line = |(index, entrant): (usize, &Entrant)| {
        let points = place.1(entrant).iter().filter_map(point);
        Line::new(&entrant.name, Style::contrasting(index), points)
    };
    entrants.iter().enumerate().map(line).collect()
}

pub(crate) fn times(entrants: &[Entrant], place: Place) -> Chart {
    let lines = lines(entrants, place, |attempt| {
        let band = Some((attempt.seconds_low, attempt.seconds_high));
        Some(Point { x: attempt.n as f64, y: attempt.seconds, band })
    });
    Chart::of_times(&format!("Time for the chance of {}", place.0), lines)
}

pub(crate) fn errors(entrants: &[Entrant], place: Place) -> Chart {
    let lines = lines(entrants, place, |attempt| {
        // Unless the reference value is exact, leave out errors smaller than its own.
        let is_known =
            attempt.resolution <= f64::EPSILON || attempt.relative_error > attempt.resolution;
        is_known.then(|| (attempt.n as f64, attempt.relative_error.max(ROUNDING)).into())
    });
    let title = format!("Error in the chance of {}", place.0);
    Chart::against_dice(&title, "relative error", Unit::Number, lines).without_slopes()
}

/// An attempt's error, as far as it is known.
pub(crate) fn error(attempt: &Attempt) -> String {
    match attempt.relative_error {
        error if error <= attempt.resolution => format!("under {}", attempt.resolution.digits(1)),
        error @ 0.001.. => error.percent(),
        error => error.digits(1),
    }
}
