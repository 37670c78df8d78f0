//! Fast but wrong: float methods against the exact answer.

use askama::Template;

use crate::chart::{Anchor, Axis, Chart, Layout, Line, Shape, Style, Unit};
use crate::figure::Figure;
use crate::page::gallery::Gallery;
use crate::page::study::{Known, Rounding, Study};
use crate::page::words::InWords;

/// The chart of the methods that are right shows about this many totals.
const SAMPLED: usize = 60;

#[derive(Template)]
#[template(path = "sections/accuracy.html")]
pub(in crate::page) struct Accuracy<'a> {
    study: &'a Study<'a>,
    right: Vec<Rounding<'a>>,
    wrong: Vec<Rounding<'a>>,
    /// Each chart, with its name.
    charts: Vec<(&'static str, Figure)>,
}

impl<'a> Accuracy<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>, gallery: &Gallery) -> Self {
        let (mut right, wrong): (Vec<_>, Vec<_>) =
            Rounding::all(study).into_iter().partition(|method| method.wrong() == 0);
        right.retain(|method| study.lessons().any(|lesson| lesson.name == method.name.text));

        let mut gross: Vec<Line> = wrong.iter().map(error_line).collect();
        let zeros = wrong.iter().flat_map(Rounding::entries).filter(|entry| entry.given == 0.0);
        let mut zeros: Vec<_> = zeros.map(|entry| (entry.total, entry.error)).collect();
        zeros.sort_by(|a, b| a.0.total_cmp(&b.0));
        if !zeros.is_empty() {
            gross.push(Line::new("answered 0", Style::contrasting(5), zeros).shaped(Shape::Dots));
        }
        let slight = right.iter().map(|method| worst_in_each_stretch(error_line(method)));
        let charts = [
            ("float-errors", "The methods that lose the tails", gross),
            ("small-errors", "The methods that keep them", slight.collect()),
        ];
        let figure = |(name, title, lines): (&'static str, &str, _)| {
            let x = Axis::linear("total", Unit::Whole);
            let y = Axis::log("relative error (log scale)", Unit::Number);
            let chart = Chart { title: title.to_owned(), x, y, lines };
            Some((name, gallery.add(name, &chart, Layout::HALF)?))
        };
        Self { study, right, wrong, charts: charts.into_iter().filter_map(figure).collect() }
    }

    fn worst_of_the_right(&self) -> f64 {
        self.right.iter().map(Rounding::worst).fold(0.0, f64::max)
    }
}

/// Its relative errors. Errors of 0 and answers of 0 are left out, since either would make it jump.
fn error_line(method: &Rounding) -> Line {
    let drawn = method.entries().filter(|entry| entry.error > 0.0 && entry.given != 0.0);
    let anchor = match method.wrong() {
        0 => Anchor::End,
        _ if method.is_wrong_only_above_the_mean() => Anchor::Along(0.95),
        _ => Anchor::Along(0.1),
    };
    let points = drawn.map(|entry| (entry.total, entry.error));
    Line::curve(method.name.text, method.name.style, points).labelled_at(anchor)
}

/// Keeps the worst error in each stretch of totals. Errors vary too much to draw them all.
fn worst_in_each_stretch(line: Line) -> Line {
    let stretches = line.points.chunks(line.points.len().div_ceil(SAMPLED).max(1));
    let worst = stretches.filter_map(|all| all.iter().copied().max_by(|a, b| a.y.total_cmp(&b.y)));
    Line { points: worst.collect(), ..line }
}
