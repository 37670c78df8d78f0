//! The report's charts and units, for the playground. None of this is a stable interface.

use crate::chart::{Axis, Chart, Layout, Line, Style, Unit};
use crate::figure::Figure;
use crate::{distribution, units};

/// Whose line it is, which settles how it looks.
#[derive(Clone, Copy, Debug)]
pub enum Author {
    /// The lesson at this place in teaching order.
    Lesson(usize),
    /// A lesson's variant: the lesson's place, and its own among that lesson's variants.
    Variant(usize, usize),
    /// The reader.
    Reader,
}

/// A line of `(n, seconds)`, in ascending order of *n*.
#[derive(Debug)]
pub struct Timed<'a> {
    /// Its name on the chart.
    pub label: &'a str,
    /// Whose it is.
    pub author: Author,
    /// Its points.
    pub points: &'a [(f64, f64)],
}

impl Author {
    /// The colour, for CSS.
    pub fn colour(self) -> String {
        self.style().css()
    }

    fn style(self) -> Style {
        match self {
            Self::Lesson(lesson) => Style::nth(lesson),
            Self::Variant(lesson, variant) => Style::beside(lesson, variant),
            Self::Reader => Style::STUDENT,
        }
    }
}

/// A `<figure>` of time against the number of dice, on logarithmic axes.
pub fn race_chart(title: &str, lines: &[Timed]) -> String {
    let line = |line: &Timed| Line::new(line.label, line.author.style(), line.points.to_vec());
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
