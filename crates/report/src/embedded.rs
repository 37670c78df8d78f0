//! The report's charts and units, for the playground. None of this is a stable interface.

pub use crate::chart::Style;
use crate::chart::{Chart, Layout, Line};
use crate::distribution;
use crate::figure::Figure;
pub use crate::units::{bytes, seconds, whole};

/// A line of `(n, seconds)`, in ascending order of *n*.
#[derive(Debug)]
pub struct Timed<'a> {
    /// Its name on the chart.
    pub label: &'a str,
    /// How it looks.
    pub style: Style,
    /// Its points.
    pub points: &'a [(f64, f64)],
}

/// A `<figure>` of time against the number of dice, on logarithmic axes.
pub fn race_chart(title: &str, lines: &[Timed]) -> String {
    let line = |line: &Timed| Line::new(line.label, line.style, line.points.to_vec());
    let chart = Chart::of_times(title, lines.iter().map(line));
    Figure::new("race.svg", &chart, Layout::WIDE).to_string()
}

/// The chart of [`distribution_svg`](crate::distribution_svg), as a `<figure>`.
pub fn distribution_chart(distributions: &[(&str, &[(i64, f64)])]) -> String {
    Figure::new("distribution.svg", &distribution::chart(distributions), Layout::WIDE).to_string()
}
