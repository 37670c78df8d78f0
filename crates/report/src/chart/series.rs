//! The part of a line that falls inside the axes, and how it is drawn.

use plotters::prelude::*;

use super::axis::Place;
use super::frame::Plot;
use super::geometry::{Area, distance};
use super::{Anchor, Chart, Line, Point, Shape, Style, Unit};
use crate::svg::{self, Backend, INFALLIBLE, Pixel};

/// A line has at most about this many points that the reader can ask the value of.
const READABLE_POINTS: usize = 48;

pub(super) struct Series<'a> {
    chart: &'a Chart,
    pub(super) line: &'a Line,
    /// The places that the axes span. Its `top` is the least *y*, and so the foot of the chart.
    window: Area,
    visible: Vec<(Point, Place)>,
    /// The lines that are drawn. A dot is a line of no length.
    pub(super) strokes: Vec<Vec<Place>>,
}

impl<'a> Series<'a> {
    pub(super) fn new(chart: &'a Chart, line: &'a Line, window: Area) -> Self {
        let places: Vec<_> = line.points.iter().map(|it| chart.place(it.x, it.y)).collect();
        let visible: Vec<_> = (line.points.iter().zip(&places))
            .filter_map(|(&point, place)| Some((point, place.filter(|&it| window.contains(it))?)))
            .collect();
        let tips = visible.iter().map(|&(_, place)| place);
        let strokes = match line.shape {
            Shape::Dots => tips.map(|dot| vec![dot, dot]).collect(),
            Shape::Stems | Shape::Bars => tips.map(|tip| vec![(tip.0, window.top), tip]).collect(),
            Shape::Joined | Shape::Curve => window.clip_path(&places),
        };
        Self { chart, line, window, visible, strokes }
    }

    /// The place that its label belongs to, unless it has none or is out of sight.
    pub(super) fn anchor(&self) -> Option<Place> {
        let mut places = self.visible.iter().map(|&(_, place)| place);
        let anchor = match self.line.anchor {
            Anchor::End => self.strokes.last().and_then(|path| path.last().copied()),
            Anchor::Peak => places.rev().max_by(|a, b| a.1.total_cmp(&b.1)),
            Anchor::Along(share) => places.nth((self.visible.len() as f64 * share) as usize),
        };
        anchor.or(self.visible.last().map(|last| last.1)).filter(|_| !self.line.label.is_empty())
    }

    pub(super) fn draw(&self, plot: &mut Plot, font: f64) {
        let Line { style, shape, .. } = *self.line;
        let colour = style.colour.mix(style.opacity);
        plot.draw_series(self.band(plot)).expect(INFALLIBLE);
        if shape == Shape::Bars {
            let bar = |&(_, (x, y)): &(Point, Place)| {
                let (left, right, floor) = (x - 0.42, x + 0.42, self.window.top);
                Polygon::new(
                    [(left, floor), (left, y), (right, y), (right, floor)],
                    colour.mix(0.85),
                )
            };
            plot.draw_series(self.visible.iter().map(bar)).expect(INFALLIBLE);
            return;
        }
        for path in self.strokes.iter().filter(|_| shape != Shape::Dots) {
            let line = LineSeries::new(path.iter().copied(), svg::stroke(colour, style.width));
            plot.draw_series(line).expect(INFALLIBLE);
        }
        // Markers that would run together are left out, but never the last.
        let room = style.radius(font) * if shape == Shape::Joined { 4.5 } else { 2.0 };
        let mut marked: Vec<Place> = self.visible.iter().rev().map(|&(_, place)| place).collect();
        marked.dedup_by(|next, last| distance(pixel(plot, *next), pixel(plot, *last)) <= room);
        for place in marked.into_iter().filter(|_| shape != Shape::Curve) {
            plot.plotting_area().draw(&marker(place, style, font)).expect(INFALLIBLE);
        }
    }

    /// The band round the line, unless the line would hide it.
    fn band(&self, plot: &Plot) -> Option<Polygon<Place>> {
        let edges = self.visible.iter().filter_map(|(point, _)| {
            let (low, high) = point.band?;
            let edge = |y| Some(self.window.nearest(self.chart.place(point.x, y)?));
            edge(low).zip(edge(high))
        });
        let (lower, upper): (Vec<Place>, Vec<Place>) = edges.unzip();
        let Style { width, colour, .. } = self.line.style;
        let shows = |(&low, &high)| pixel(plot, low).1 - pixel(plot, high).1 > width;
        (lower.len() > 1 && lower.iter().zip(&upper).any(shows)).then(|| {
            let outline: Vec<_> = lower.into_iter().chain(upper.into_iter().rev()).collect();
            Polygon::new(outline, colour.mix(0.16))
        })
    }

    /// The points that can be read, as `x|y|x in words|y in words`, with `;` between them.
    /// A place is in thousandths of the plot, from its top left.
    pub(super) fn values(&self) -> String {
        let (x_unit, y_unit, window) = (self.chart.x.unit, self.chart.y.unit, self.window);
        let describe = |(point, place): &(Point, Place)| {
            let x = 1000.0 * (place.0 - window.left) / window.width();
            let y = 1000.0 * (window.bottom - place.1) / window.height();
            format!("{x:.0}|{y:.0}|{}|{}", x_unit.write(point.x), y_unit.write(point.y))
        };
        let mut points = self.visible.clone();
        // On an axis of whole numbers, a curve's points between them have no value to show.
        points.retain(|(point, _)| x_unit != Unit::Whole || point.x.fract() == 0.0);
        let stride = (points.len() / READABLE_POINTS).max(1);
        let values: Vec<String> = points.iter().rev().step_by(stride).rev().map(describe).collect();
        values.join(";")
    }
}

pub(super) fn pixel(plot: &Plot, place: Place) -> Pixel {
    svg::pixel(plot.backend_coord(&place))
}

/// The marker of a line in this `style`.
pub(super) fn marker<At: Clone + 'static>(
    at: At,
    style: Style,
    font: f64,
) -> DynElement<'static, Backend, At> {
    let (radius, colour) = (style.radius(font), style.colour.mix(style.opacity).filled());
    let corner = |&(across, down): &Pixel| svg::units((across * radius, down * radius));
    let origin = EmptyElement::at(at);
    match style.marker.map(|corners| corners.iter().map(corner).collect::<Vec<_>>()) {
        Some(corners) => (origin + Polygon::new(corners, colour)).into_dyn(),
        None => (origin + Circle::new((0, 0), svg::length(radius), colour)).into_dyn(),
    }
}
