//! The report's charts and units, for the playground. None of this is a stable interface.

pub use crate::chart::Style;
use crate::chart::{Axis, Chart, Layout, Line, Unit};
use crate::figure::Figure;
use crate::{distribution, units};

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
    let chart = Chart {
        title: title.to_owned(),
        x: Axis::dice(),
        y: Axis::log("time (log scale)", Unit::Seconds),
        lines: lines.iter().map(line).collect(),
    };
    Figure::new("race.svg", &chart, Layout::WIDE).to_string()
}

/// The chart of [`distribution_svg`](crate::distribution_svg), as a `<figure>`.
pub fn distribution_chart(distributions: &[(&str, &[(i64, f64)])]) -> String {
    Figure::new("distribution.svg", &distribution::chart(distributions), Layout::WIDE).to_string()
}

/// A time, such as `3.2 ms`.
pub fn seconds(value: f64) -> String {
    units::seconds(value)
}

/// An amount of memory, such as `41 MB`.
pub fn bytes(value: f64) -> String {
    units::bytes(value)
}

/// A whole number, such as `1,024`.
pub fn whole(value: f64) -> String {
    units::whole(value)
}
