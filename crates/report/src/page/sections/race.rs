//! The race for one total: what each way trades between time and error.

use askama::Template;

use crate::chart::{self, Axis, Chart, Layout, Line, Style, Unit};
use crate::page::gallery::{Gallery, Views};
use crate::page::source::Source;
use crate::page::study::{Name, Study, against_dice};
use crate::page::words::{self, InWords};
use crate::results::additions::{Attempt, Entrant};

/// A smaller error than one rounding of a float is drawn here, since zero has no logarithm.
const ROUNDING: f64 = f64::EPSILON / 2.0;

type Place = (&'static str, &'static str, fn(&Entrant) -> &[Attempt]);
const PLACES: [Place; 2] = [
    ("middle", "the likeliest total", |entrant| &entrant.middle),
    ("tail", "a total far out in the tail", |entrant| &entrant.tail),
];

#[derive(Template)]
#[template(path = "sections/race.html")]
pub(in crate::page) struct Race<'a> {
    times: Views,
    errors: Views,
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
    /// Nothing, if the run had no such race.
    pub(in crate::page) fn new(study: &Study<'a>, gallery: &mut Gallery) -> Option<Self> {
        let entrants = &study.additions.one_total[..];
        let rows_at = |n: u64| {
            let at = |attempts: &[Attempt]| attempts.iter().find(|it| it.n == n).copied();
            let row = |(index, entrant): (usize, &'a Entrant)| {
                let name = Name { text: &entrant.name, style: Style::contrasting(index) };
                Some(Row { entrant, name, middle: at(&entrant.middle)?, tail: at(&entrant.tail)? })
            };
            Some((n, entrants.iter().enumerate().map(row).collect::<Option<Vec<_>>>()?))
        };
        let mut sizes = entrants.first()?.middle.iter().rev().map(|attempt| attempt.n);
        let (shared_n, rows) = sizes.find_map(rows_at).unwrap_or_default();

        let mut views = |file: &str, chart: fn(&[Entrant], Place) -> Chart| {
            let figure = |place: Place| {
                let file = format!("one-total-{file}-{}", place.0);
                Some((
                    place.0.to_owned(),
                    gallery.add(&file, &chart(entrants, place), Layout::HALF)?,
                ))
            };
            Views { switches: "Total", figures: PLACES.into_iter().filter_map(figure).collect() }
        };
        Some(Self {
            times: views("time", times),
            errors: views("error", errors),
            shared_n,
            rows,
            entrants,
        })
    }

    /// The saddle point's first and last attempts in the tail, if they are far enough apart to
    /// show that its time does not grow.
    fn saddle(&self) -> Option<(Attempt, Attempt)> {
        let attempts = &self.entrants.iter().find(|entrant| entrant.name == "saddle-point")?.tail;
        Some((*attempts.first()?, *attempts.last()?))
            .filter(|(first, last)| last.n / 1000 > first.n)
    }

    fn sources(&self) -> Vec<Source<'a>> {
        self.entrants.iter().flat_map(|entrant| &entrant.source).map(Source::new).collect()
    }
}

fn lines(
    entrants: &[Entrant],
    place: Place,
    point: fn(&Attempt) -> Option<chart::Point>,
) -> Vec<Line> {
    let line = |(index, entrant): (usize, &Entrant)| {
        Line::new(
            &entrant.name,
            Style::contrasting(index),
            place.2(entrant).iter().filter_map(point),
        )
    };
    entrants.iter().enumerate().map(line).collect()
}

fn times(entrants: &[Entrant], place: Place) -> Chart {
    let lines = lines(entrants, place, |attempt| {
        let band = Some((attempt.seconds_low, attempt.seconds_high));
        Some(chart::Point { x: attempt.n as f64, y: attempt.seconds, band })
    });
    against_dice(format!("Time for the chance of {}", place.1), "time", Unit::Seconds, lines)
}

fn errors(entrants: &[Entrant], place: Place) -> Chart {
    let lines = lines(entrants, place, |attempt| {
        // Where the truth is only a good float, a smaller difference from it says nothing.
        let is_known =
            attempt.resolution <= f64::EPSILON || attempt.relative_error > attempt.resolution;
        is_known.then(|| (attempt.n as f64, attempt.relative_error.max(ROUNDING)).into())
    });
    let x = Axis::log("dice, n (log scale)", Unit::Whole);
    let y = Axis::log("relative error (log scale)", Unit::Number);
    Chart { title: format!("Error in the chance of {}", place.1), x, y, lines }
}

/// An attempt's error, as far as it is known.
fn error(attempt: &Attempt) -> String {
    match attempt.relative_error {
        error if error <= attempt.resolution => format!("under {}", attempt.resolution.digits(1)),
        error @ 0.001.. => error.percent(),
        error => error.digits(1),
    }
}
