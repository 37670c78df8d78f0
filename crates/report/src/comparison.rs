//! A small page that sets one curve of time against *n* beside others.

use std::path::{Path, PathBuf};

use askama::Template;

use crate::chart::{Chart, Layout, Line, Style};
use crate::figure::Figure;
use crate::files::{self, WriteError};
use crate::units;

const PAGE: &str = "index.html";
const CHART: &str = "comparison.svg";
const MARK: &str = "<meta name=\"generator\" content=\"dicesum check\">";

/// What [`write_comparison`] shows.
#[derive(Clone, Copy, Debug)]
pub struct Comparison<'a> {
    /// The heading of the page.
    pub title: &'a str,
    /// Paragraphs of plain text to put above the chart.
    pub verdict: &'a [String],
    /// The lines of the chart.
    pub curves: &'a [Curve],
}

/// Time against the number of dice.
#[derive(Clone, Debug)]
pub struct Curve {
    /// The name on the chart. If its first word is an algorithm's, the line takes that colour.
    pub label: String,
    /// `(n, seconds)`, in ascending order of *n*.
    pub points: Vec<(f64, f64)>,
    /// Whether this is the curve that the page is about.
    pub highlighted: bool,
}

#[derive(Template)]
#[template(path = "comparison.html")]
struct Page<'a> {
    comparison: &'a Comparison<'a>,
    figure: &'a Figure,
    /// Whether the highlighted curve has at least two points, and so makes a line.
    has_line: bool,
}

/// Makes `folder`, and finds out whether [`write_comparison`] could use it. Call this before long
/// work.
///
/// # Errors
///
/// As [`write_comparison`].
pub fn check_comparison_folder(folder: &Path) -> Result<(), WriteError> {
    files::claim(&folder.join(PAGE), MARK)?;
    files::claim(&folder.join(CHART), &files::chart_mark(CHART.as_ref()))?;
    files::draft_in(folder).map(drop)
}

/// Writes `index.html` and `comparison.svg` into `folder`, and returns the path of the page.
///
/// # Errors
///
/// If the folder cannot be written, or holds a file of either name that something else made.
pub fn write_comparison(folder: &Path, comparison: &Comparison) -> Result<PathBuf, WriteError> {
    check_comparison_folder(folder)?;

    let (highlighted, others): (Vec<_>, Vec<_>) =
        comparison.curves.iter().partition(|curve| curve.highlighted);
    let has_line = highlighted.iter().any(|curve| curve.points.len() > 1);
    let line = |curve: &Curve, style| Line::new(&curve.label, style, curve.points.clone());
    let behind = (0..).zip(others).map(|(index, curve)| {
        let name = curve.label.split(' ').next().unwrap_or_default();
        line(curve, Style::named(name).unwrap_or(Style::contrasting(index)).faint())
    });
    let in_front = highlighted.into_iter().map(|curve| line(curve, Style::STUDENT));
    let chart = Chart::of_times("Time against the number of dice", behind.chain(in_front));
    let figure = Figure::new(CHART, &chart, Layout::WIDE);
    let page = Page { comparison, figure: &figure, has_line }.to_string();
    files::write_all(folder, &[figure.file(), (PAGE.into(), page)])?;
    Ok(folder.join(PAGE))
}
