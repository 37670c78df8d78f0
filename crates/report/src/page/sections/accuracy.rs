//! Fast but wrong: float methods against the exact answer.

use askama::Template;

use crate::chart::{Axis, Chart, Layout, Line, Shape, Style, Unit};
use crate::figure::Figure;
use crate::page::gallery::Gallery;
use crate::page::rounding::Rounding;
use crate::page::study::Study;
use crate::page::words::InWords;
use crate::results::{self, BreakingPoint};

/// The chart of the methods that are right shows about this many totals.
const SAMPLED: usize = 60;

#[derive(Template)]
#[template(path = "sections/accuracy.html")]
pub(in crate::page) struct Accuracy<'a> {
    question: Option<&'a results::Accuracy>,
    right: Vec<Rounding<'a>>,
    wrong: Vec<Rounding<'a>>,
    /// Each chart, with its name.
    charts: Vec<(&'static str, Figure)>,
    breaking_points: Vec<&'a BreakingPoint>,
}

impl<'a> Accuracy<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>, gallery: &mut Gallery) -> Self {
        let (mut right, wrong): (Vec<_>, Vec<_>) =
            Rounding::all(study).into_iter().partition(|method| method.wrong() == 0);
        right.retain(|method| study.lessons().any(|lesson| lesson.name == method.name.text));

        let mut gross: Vec<Line> = wrong.iter().map(Rounding::error_line).collect();
        let zeros = wrong.iter().flat_map(Rounding::entries).filter(|entry| entry.given == 0.0);
        let mut zeros: Vec<_> = zeros.map(|entry| (entry.total, entry.error)).collect();
        zeros.sort_by(|a, b| a.0.total_cmp(&b.0));
        if !zeros.is_empty() {
            gross.push(Line::new("answered 0", Style::contrasting(5), zeros).shaped(Shape::Dots));
        }
        let slight = right.iter().map(|method| worst_in_each_stretch(method.error_line()));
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
        let charts = charts.into_iter().filter_map(figure).collect();

        let mut breaking_points: Vec<_> = study.results.breaking_points.iter().collect();
        breaking_points.sort_by_key(|point| (point.faces, point.n));
        Self { question: study.results.accuracy.as_ref(), right, wrong, charts, breaking_points }
    }

    fn worst_of_the_right(&self) -> f64 {
        self.right.iter().map(Rounding::worst).fold(0.0, f64::max)
    }
}

/// Keeps the worst error in each stretch of totals. Errors vary too much to draw them all.
fn worst_in_each_stretch(line: Line) -> Line {
    let stretches = line.points.chunks(line.points.len().div_ceil(SAMPLED).max(1));
    let worst = stretches.filter_map(|all| all.iter().copied().max_by(|a, b| a.y.total_cmp(&b.y)));
    Line { points: worst.collect(), ..line }
}
