//! Charts: what one holds. [`draw`] turns it into SVG with plotters.

mod axis;
mod draw;
mod frame;
mod geometry;
mod labels;
mod series;
mod slopes;
mod style;

pub(crate) use axis::{Axis, Unit};
pub use style::Style;

use crate::median::Median;

/// Labelled lines on a pair of axes.
#[derive(Clone, Debug)]
pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    pub(crate) lines: Vec<Line>,
}

impl Chart {
    /// Some quantity against the number of dice, on logarithmic axes.
    pub(crate) fn against_dice(title: &str, quantity: &str, unit: Unit, lines: Vec<Line>) -> Self {
        Self { title: title.into(), x: Axis::dice(), y: Axis::log(quantity, unit), lines }
    }

    pub(crate) fn of_times(title: &str, lines: impl IntoIterator<Item = Line>) -> Self {
        Self::against_dice(title, "time", Unit::Seconds, Vec::from_iter(lines))
    }

    pub(crate) fn made_linear(self) -> Self {
        Self { x: self.x.made_linear(), y: self.y.made_linear(), ..self }
    }

    /// For a chart on which a slope is no exponent of a cost, so that the guides would mislead.
    pub(crate) fn without_slopes(mut self) -> Self {
        self.x.is_size = false;
        self
    }
}

/// One series of points, and how to show it.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) label: String,
    pub(crate) style: Style,
    pub(crate) shape: Shape,
    pub(crate) anchor: Anchor,
    /// In ascending order of `x`.
    pub(crate) points: Vec<Point>,
}

impl Line {
    /// A line through markers, labelled at its end.
    pub(crate) fn new(
        label: impl Into<String>,
        style: Style,
        points: impl IntoIterator<Item = impl Into<Point>>,
    ) -> Self {
        let points = points.into_iter().map(Into::into).collect();
        Self { label: label.into(), style, shape: Shape::Joined, anchor: Anchor::End, points }
    }

    /// A line with no markers.
    pub(crate) fn curve(
        label: impl Into<String>,
        style: Style,
        points: impl IntoIterator<Item = (f64, f64)>,
    ) -> Self {
        Self::new(label, style, points).shaped(Shape::Curve)
    }

    /// A guide at one `height`, from the least of `xs` to the greatest.
    pub(crate) fn level(label: &str, height: f64, xs: impl Iterator<Item = f64> + Clone) -> Self {
        let ends = [xs.clone().reduce(f64::min), xs.reduce(f64::max)];
        Self::curve(label, Style::GUIDE, ends.into_iter().flatten().map(|x| (x, height)))
    }

    pub(crate) fn faint(self) -> Self {
        Self { style: self.style.faint(), ..self }
    }

    pub(crate) fn shaped(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    pub(crate) fn labelled_at(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    /// Markers, joined by a line.
    Joined,
    /// A line alone.
    Curve,
    /// Markers alone.
    Dots,
    /// Markers on stalks, for values with nothing between them.
    Stems,
    /// Bars one unit wide.
    Bars,
}

/// The point of a line that its label belongs to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Anchor {
    End,
    Peak,
    /// This share of the way through its visible points.
    Along(f64),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
    /// The lowest and highest that `y` is likely to be.
    pub(crate) band: Option<(f64, f64)>,
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y, band: None }
    }
}

/// A size, and a median that was measured at it.
impl From<(u64, Median)> for Point {
    fn from((size, median): (u64, Median)) -> Self {
        Self { x: size as f64, y: median.value, band: Some((median.low, median.high)) }
    }
}

/// A size to draw at, in CSS pixels. There are several, since scaling one drawing down to fit a
/// phone would make its text too small.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    width: f64,
    height: f64,
    font: f64,
}

impl Layout {
    /// A file of its own, shaped for a slide.
    const FILE: Self = Self { width: 880.0, height: 495.0, font: 17.0 };
    /// Most of the width of the page, for a chart of many lines.
    pub(crate) const WIDE: Self = Self { width: 760.0, height: 510.0, font: 18.0 };
    /// About half the width of the page.
    pub(crate) const HALF: Self = Self { width: 620.0, height: 390.0, font: 17.0 };
    /// A phone.
    pub(crate) const NARROW: Self = Self { width: 320.0, height: 370.0, font: 13.5 };
}

#[cfg(test)]
mod tests;
