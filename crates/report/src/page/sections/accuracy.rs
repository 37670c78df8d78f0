//! Fast but wrong: float methods against the exact answer.

use crate::chart::{Anchor, Axis, Chart, Line, Shape, Style, Unit};
use crate::figure::Figure;
use crate::page::gallery::Gallery;
use crate::page::study::{Rounding, Study};

/// The chart of the methods that are right shows about this many totals.
const SAMPLED: usize = 60;

/// The lessons that get every total right, and all the methods that do not.
pub(super) fn right_and_wrong<'a>(study: &Study<'a>) -> (Vec<Rounding<'a>>, Vec<Rounding<'a>>) {
    let (mut right, wrong): (Vec<_>, Vec<_>) =
        Rounding::all(study).into_iter().partition(|method| method.wrong() == 0);
    right.retain(|method| study.lessons().any(|lesson| lesson.name == method.name.text));
    (right, wrong)
}

pub(super) fn worst(methods: &[Rounding]) -> f64 {
    methods.iter().map(Rounding::worst).fold(0.0, f64::max)
}

pub(super) fn large_errors(wrong: &[Rounding], gallery: &Gallery) -> Option<Figure> {
    let mut lines: Vec<Line> = wrong.iter().map(error_line).collect();
    let zeros = wrong.iter().flat_map(Rounding::entries).filter(|entry| entry.given == 0.0);
    let mut zeros: Vec<_> = zeros.map(|entry| (entry.total, entry.error)).collect();
    zeros.sort_by(|a, b| a.0.total_cmp(&b.0));
    if !zeros.is_empty() {
        lines.push(Line::new("answered 0", Style::contrasting(5), zeros).shaped(Shape::Dots));
    }
    gallery.add("float-errors", &chart("The methods that lose the tails", lines))
}

pub(super) fn small_errors(right: &[Rounding], gallery: &Gallery) -> Option<Figure> {
    let lines = right.iter().map(|method| worst_in_each_stretch(error_line(method)));
    gallery.add("small-errors", &chart("The methods that keep them", lines.collect()))
}

fn chart(title: &str, lines: Vec<Line>) -> Chart {
    let y = Axis::log("relative error", Unit::Number);
    Chart { title: title.to_owned(), x: Axis::totals(), y, lines }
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
