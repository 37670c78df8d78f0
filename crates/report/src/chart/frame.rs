//! What surrounds a chart's lines: the title, the axes and the grid. It turns values into pixels.

use plotters::prelude::{FontStyle, RGBColor};
use plotters::style::text_anchor::HPos;

use super::axis::Tick;
use super::geometry::Area;
use super::{Chart, Layout, Point, Shape};
use crate::svg::{INK, Lettering, MUTED, Pixel, Svg, text_width, wrapped};

const GRID: RGBColor = RGBColor(0xe4, 0xe7, 0xeb);
const PADDING: f64 = 12.0;

/// The sizes of the title and of the axes' text, as shares of the layout's font.
const LARGE: f64 = 1.05;
pub(super) const SMALL: f64 = 0.9;

/// From one row of text to the next, in font sizes.
const LEADING: f64 = 1.25;

pub(super) struct Frame<'a> {
    pub(super) chart: &'a Chart,
    pub(super) layout: Layout,
    pub(super) plot: Area,
    /// The title and the two axes' labels, each broken into rows.
    title: Vec<String>,
    x_label: Vec<String>,
    y_label: Vec<String>,
    x_span: (f64, f64),
    y_span: (f64, f64),
    y_ticks: Vec<Tick>,
}

impl<'a> Frame<'a> {
    pub(super) fn new(chart: &'a Chart, layout: Layout) -> Self {
        let Layout { width, height, font } = layout;
        let rows = |text: &str, size: f64, room: f64| {
            let mut rows = wrapped(text, font * size, room);
            rows.truncate(3);
            rows
        };
        let title = rows(&chart.title, LARGE, width - 2.0 * PADDING);
        let y_label = rows(&chart.y.label, SMALL, width - PADDING);
        // The page puts a link in the bottom right corner.
        let x_label = rows(&chart.x.label, SMALL, width - 7.0 * PADDING);

        let points = || chart.lines.iter().flat_map(|line| &line.points);
        let bars = chart.lines.iter().any(|line| line.shape == Shape::Bars);
        let half_bar = if bars { 0.5 } else { 0.0 };
        let xs = points().flat_map(|point| [point.x - half_bar, point.x + half_bar]);
        let (start, end) = chart.x.span(xs, (0.02, 0.02));
        let shown = |point: &&Point| chart.x.place(point.x).is_some_and(|x| start <= x && x <= end);
        let y_span = chart.y.span(points().filter(shown).map(|point| point.y), (0.04, 0.1));

        let top = PADDING + font * (LEADING * (title.len() + y_label.len()) as f64 + 0.6);
        let bottom = height - PADDING - font * (LEADING * x_label.len() as f64 + 1.3);
        let y_ticks = chart.y.ticks(y_span, bottom - top, |_| 1.8 * font);
        let labels = y_ticks.iter().filter_map(|tick| tick.label.as_ref());
        let tick_width = labels.map(|label| text_width(label, font * SMALL)).fold(0.0, f64::max);
        let plot = Area { left: PADDING + tick_width + 4.0, top, right: width - PADDING, bottom };
        Self { chart, layout, plot, title, x_label, y_label, x_span: (start, end), y_span, y_ticks }
    }

    pub(super) fn title(&self) -> String {
        self.title.join(" ")
    }

    /// The lettering of the axes.
    pub(super) fn small(&self, align: HPos) -> Lettering {
        let size = self.layout.font * SMALL;
        Lettering { size, colour: MUTED, weight: FontStyle::Normal, align }
    }

    pub(super) fn draw(&self, svg: &mut Svg) {
        let Area { left, top, right, bottom } = self.plot;
        let Layout { width, font, .. } = self.layout;
        let down = |row: usize| font * LEADING * row as f64;
        let heading = Lettering {
            size: font * LARGE,
            colour: INK,
            weight: FontStyle::Bold,
            align: HPos::Left,
        };
        let title = self.title.iter().map(|text| (text, heading));
        let y_label = self.y_label.iter().map(|text| (text, self.small(HPos::Left)));
        for (row, (text, lettering)) in title.chain(y_label).enumerate() {
            svg.text(text, (PADDING, PADDING + 0.5 * font + down(row)), lettering);
        }
        for (row, text) in self.x_label.iter().enumerate() {
            let at = (width / 2.0, bottom + 2.2 * font + down(row));
            svg.text(text, at, self.small(HPos::Center));
        }

        let room = |label: &str| text_width(label, font * SMALL) + font;
        let x_ticks = self.chart.x.ticks(self.x_span, self.plot.width(), room);
        let xs = || x_ticks.iter().map(|tick| (self.across(tick.place), tick.label.as_deref()));
        let ys = || self.y_ticks.iter().map(|tick| (self.down(tick.place), tick.label.as_deref()));
        xs().for_each(|(x, _)| svg.path(&[(x, top), (x, bottom + 4.0)], GRID, 1.0));
        ys().for_each(|(y, _)| svg.path(&[(left, y), (right, y)], GRID, 1.0));
        for (x, label) in xs() {
            let fits = |label: &&str| room(label) / 2.0 < x.min(width - x) + font / 2.0;
            if let Some(label) = label.filter(fits) {
                svg.text(label, (x, bottom + font), self.small(HPos::Center));
            }
        }
        for (y, label) in ys() {
            if let Some(label) = label {
                svg.text(label, (left - 6.0, y), self.small(HPos::Right));
            }
        }
        svg.path(&[(left, bottom), (right, bottom)], MUTED, 1.0);
    }

    pub(super) fn pixel(&self, x: f64, y: f64) -> Option<Pixel> {
        Some((self.across(self.chart.x.place(x)?), self.down(self.chart.y.place(y)?)))
    }

    pub(super) fn across(&self, place: f64) -> f64 {
        let (start, end) = self.x_span;
        self.plot.left + (place - start) / (end - start) * self.plot.width()
    }

    pub(super) fn down(&self, place: f64) -> f64 {
        let (start, end) = self.y_span;
        self.plot.bottom - (place - start) / (end - start) * self.plot.height()
    }
}
