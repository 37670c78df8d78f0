//! A [`Chart`] as SVG: the frame, then a group for each line, then a group for each label.

use plotters::prelude::{Color, FontStyle};
use plotters::style::text_anchor::HPos;

use super::axis::Tick;
use super::geometry::{Area, Pixel, distance};
use super::labels::{self, Wanted, text_width};
use super::layer::{Layer, Lettering, UNITS_PER_PIXEL, elements, escaped, units};
use super::style::{GRID, INK, MUTED};
use super::{Anchor, Chart, Layout, Line, Point, Shape};

const PADDING: f64 = 12.0;

/// A line has at most about this many points that the reader can ask the value of.
const READABLE_POINTS: usize = 48;

impl Chart {
    /// The chart as a file of its own. It has a white ground, so it reads on a dark page too.
    pub(crate) fn svg(&self) -> String {
        Drawing::new(self, Layout::SLIDE).svg(false)
    }

    /// The chart for a page, with the values that the page's script shows on request.
    pub(crate) fn inline_svg(&self, layout: Layout) -> String {
        Drawing::new(self, layout).svg(true)
    }
}

/// A chart, laid out.
struct Drawing<'a> {
    chart: &'a Chart,
    layout: Layout,
    title: Vec<String>,
    plot: Area,
    x_span: (f64, f64),
    y_span: (f64, f64),
    y_ticks: Vec<Tick>,
}

impl<'a> Drawing<'a> {
    fn new(chart: &'a Chart, layout: Layout) -> Self {
        let Layout { width, height, font } = layout;
        let mut title = labels::wrapped(&chart.title, font * 1.1, width - 2.0 * PADDING);
        title.truncate(3);

        let points = || chart.lines.iter().flat_map(|line| &line.points);
        let bars = chart.lines.iter().any(|line| line.shape == Shape::Bars);
        let half_bar = if bars { 0.5 } else { 0.0 };
        let xs = points().flat_map(|point| [point.x - half_bar, point.x + half_bar]);
        let (start, end) = chart.x.span(xs, (0.02, 0.02));
        let shown = |point: &&Point| chart.x.place(point.x).is_some_and(|x| start <= x && x <= end);
        let y_span = chart.y.span(points().filter(shown).map(|point| point.y), (0.04, 0.1));

        let top = PADDING + font * (1.4 * title.len() as f64 + 2.0);
        let bottom = height - PADDING - 2.8 * font;
        let y_ticks = chart.y.ticks(y_span, bottom - top, |_| 2.0 * font);
        let tick_widths = y_ticks.iter().filter_map(|tick| tick.label.as_ref());
        let tick_width = tick_widths.map(|label| text_width(label, font * 0.9)).fold(0.0, f64::max);
        let plot = Area { left: PADDING + tick_width + 6.0, top, right: width - PADDING, bottom };

        let mut drawing =
            Self { chart, layout, title, plot, x_span: (start, end), y_span, y_ticks };
        drawing.plot.right -= drawing.right_margin();
        drawing
    }

    /// Room for the labels of the lines that reach the right-hand edge.
    fn right_margin(&self) -> f64 {
        let widths = (self.chart.lines.iter())
            .filter_map(|line| self.label(line))
            .filter(|(_, label)| labels::reaches_margin(label.anchor.0, self.plot))
            .map(|(_, label)| label.width);
        widths.filter(|&width| width < 0.24 * self.layout.width).fold(4.0, f64::max)
    }

    fn svg(&self, readable: bool) -> String {
        let Layout { width, height, .. } = self.layout;
        let (across, down) = units((width, height));
        let title = escaped(&self.title.join(" "));
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {across} {down}\" role=\"img\" aria-label=\"{title}\" \
             font-family=\"Helvetica, Arial, sans-serif\" stroke-linejoin=\"round\">\n\
             <rect width=\"100%\" height=\"100%\" rx=\"32\" fill=\"#fff\"/>\n{}\n",
            elements(|layer| self.frame(layer))
        );
        for line in &self.chart.lines {
            let values = if readable { self.values(line) } else { String::new() };
            let dashes = if line.style.dashed { " stroke-dasharray=\"26 18\"" } else { "" };
            svg += &format!(
                "<g class=\"line\" data-line=\"{}\"{values}{dashes}>{}</g>\n",
                escaped(&line.label),
                elements(|layer| self.line(layer, line))
            );
        }
        svg + &self.labels() + "</svg>\n"
    }

    fn frame(&self, layer: &Layer) {
        let Area { left, top, right, bottom } = self.plot;
        let font = self.layout.font;
        let small =
            |align| Lettering { size: font * 0.9, colour: MUTED, weight: FontStyle::Normal, align };
        let heading =
            Lettering { size: font * 1.1, colour: INK, weight: FontStyle::Bold, align: HPos::Left };
        for (row, text) in self.title.iter().enumerate() {
            layer.text(text, (PADDING, PADDING + font * (0.6 + 1.4 * row as f64)), heading);
        }
        layer.text(&self.chart.y.label, (PADDING, top - 1.2 * font), small(HPos::Left));
        let under = (self.plot.centre().0, bottom + 2.4 * font);
        layer.text(&self.chart.x.label, under, small(HPos::Center));

        for tick in &self.y_ticks {
            let y = self.down(tick.place);
            layer.path(&[(left, y), (right, y)], GRID, 1.0);
            if let Some(label) = &tick.label {
                layer.text(label, (left - 6.0, y), small(HPos::Right));
            }
        }
        let room = |label: &str| text_width(label, font * 0.9) + font;
        for tick in self.chart.x.ticks(self.x_span, self.plot.width(), room) {
            let x = self.across(tick.place);
            layer.path(&[(x, top), (x, bottom + 4.0)], GRID, 1.0);
            let fits =
                |label: &String| room(label) / 2.0 < x.min(self.layout.width - x) + font / 2.0;
            if let Some(label) = tick.label.filter(fits) {
                layer.text(&label, (x, bottom + font), small(HPos::Center));
            }
        }
        layer.path(&[(left, bottom), (right, bottom)], MUTED, 1.0);
    }

    fn line(&self, layer: &Layer, line: &Line) {
        let style = line.style;
        self.band(layer, line);
        if line.shape == Shape::Bars {
            let half = (0.42 * (self.across(1.0) - self.across(0.0))).max(0.75);
            for (_, (x, top)) in self.visible(line) {
                let (left, right, bottom) = (x - half, x + half, self.plot.bottom);
                let corners = [(left, bottom), (left, top), (right, top), (right, bottom)];
                layer.polygon(corners, style.colour.mix(0.85 * style.opacity));
            }
            return;
        }
        for stroke in self.strokes(line) {
            layer.path(&stroke, style.colour.mix(style.opacity), style.width);
        }
        if line.shape != Shape::Curve {
            let radius = self.layout.font * (0.14 + 0.04 * style.width);
            let room = radius * if line.shape == Shape::Joined { 3.5 } else { 1.5 };
            // Markers that would run together are left out, but never the last.
            let mut last = None;
            for (_, pixel) in self.visible(line).into_iter().rev() {
                if last.is_none_or(|last| distance(last, pixel) > room) {
                    layer.marker(pixel, style, radius);
                    last = Some(pixel);
                }
            }
        }
    }

    fn band(&self, layer: &Layer, line: &Line) {
        let edges = self.visible(line).into_iter().filter_map(|(point, _)| {
            let (low, high) = point.band?;
            let edge = |y| Some(self.plot.nearest(self.pixel(point.x, y)?));
            edge(low).zip(edge(high))
        });
        let (lower, upper): (Vec<Pixel>, Vec<Pixel>) = edges.unzip();
        if lower.len() > 1 {
            let outline = lower.into_iter().chain(upper.into_iter().rev());
            layer.polygon(outline, line.style.colour.mix(0.16));
        }
    }

    fn labels(&self) -> String {
        let (texts, wanted): (Vec<_>, Vec<_>) = (self.chart.lines.iter())
            .filter_map(|line| self.label(line).map(|(text, wanted)| ((line, text), wanted)))
            .unzip();
        let strokes: Vec<_> = self.chart.lines.iter().flat_map(|line| self.strokes(line)).collect();
        let segments = strokes.iter().flat_map(|path| path.windows(2).map(|two| (two[0], two[1])));
        let dots = self.chart.lines.iter().filter(|line| line.shape == Shape::Dots);
        let dots = dots.flat_map(|line| self.visible(line)).map(|(_, dot)| (dot, dot));
        let ink: Vec<_> = segments.chain(dots).collect();
        let Area { left, top, bottom, .. } = self.plot;
        let bounds =
            Area { left: left + 2.0, top: top - 4.0, right: self.layout.width - 4.0, bottom };
        let places = labels::place(&wanted, self.plot, bounds, &ink);

        let group = |(((line, text), wanted), area): (((&Line, String), Wanted), Area)| {
            let colour = line.style.text_colour();
            let size = self.layout.font;
            let lettering =
                Lettering { size, colour, weight: FontStyle::Bold, align: HPos::Center };
            let drawn = elements(|layer| {
                let nearest = area.grown(1.0).nearest(wanted.anchor);
                if distance(nearest, wanted.anchor) > labels::ADRIFT {
                    layer.path(&[wanted.anchor, nearest], colour.mix(0.8), 1.0);
                }
                layer.text(&text, area.centre(), lettering);
            });
            format!(
                "<g class=\"label\" data-line=\"{}\" stroke=\"#fff\" stroke-width=\"{}\" \
                 paint-order=\"stroke\">{drawn}</g>\n",
                escaped(&line.label),
                3.0 * UNITS_PER_PIXEL,
            )
        };
        texts.into_iter().zip(wanted).zip(places).map(group).collect()
    }

    /// The text and size of a line's label, unless it has none or is out of sight.
    fn label(&self, line: &Line) -> Option<(String, Wanted)> {
        let visible: Vec<Pixel> = self.visible(line).into_iter().map(|(_, pixel)| pixel).collect();
        let anchor = match line.anchor {
            Anchor::End => self.strokes(line).last().and_then(|path| path.last().copied()),
            Anchor::Peak => visible.iter().copied().min_by(|a, b| a.1.total_cmp(&b.1)),
            Anchor::Along(share) => visible.get((visible.len() as f64 * share) as usize).copied(),
        };
        let anchor = anchor.or(visible.last().copied()).filter(|_| !line.label.is_empty())?;
        let font = self.layout.font;
        let text = labels::shortened(&line.label, font, 14.0 * font);
        let wanted = Wanted { anchor, width: text_width(&text, font) + 2.0, height: font * 1.15 };
        Some((text, wanted))
    }

    /// An attribute that lists points as `x|y|x in words|y in words`, with `;` between them.
    fn values(&self, line: &Line) -> String {
        let (x_unit, y_unit) = (self.chart.x.unit, self.chart.y.unit);
        let describe = |(point, pixel): &(Point, Pixel)| {
            let (x, y) = units(*pixel);
            format!("{x}|{y}|{}|{}", x_unit.write(point.x), y_unit.write(point.y))
        };
        let visible = self.visible(line);
        let stride = (visible.len() / READABLE_POINTS).max(1);
        let values: Vec<String> = visible.iter().step_by(stride).map(describe).collect();
        format!(" data-values=\"{}\"", values.join(";"))
    }

    fn strokes(&self, line: &Line) -> Vec<Vec<Pixel>> {
        match line.shape {
            Shape::Dots => Vec::new(),
            Shape::Stems | Shape::Bars => {
                let stem = |(_, (x, y))| vec![(x, self.plot.bottom), (x, y)];
                self.visible(line).into_iter().map(stem).collect()
            }
            Shape::Joined | Shape::Curve => {
                let path = line.points.iter().map(|point| self.pixel(point.x, point.y));
                self.plot.grown(0.01).clip_path(&path.collect::<Vec<_>>())
            }
        }
    }

    fn visible(&self, line: &Line) -> Vec<(Point, Pixel)> {
        (line.points.iter())
            .filter_map(|&point| Some((point, self.pixel(point.x, point.y)?)))
            .filter(|&(_, pixel)| self.plot.grown(0.01).contains(pixel))
            .collect()
    }

    fn pixel(&self, x: f64, y: f64) -> Option<Pixel> {
        Some((self.across(self.chart.x.place(x)?), self.down(self.chart.y.place(y)?)))
    }

    fn across(&self, place: f64) -> f64 {
        let (start, end) = self.x_span;
        self.plot.left + (place - start) / (end - start) * self.plot.width()
    }

    fn down(&self, place: f64) -> f64 {
        let (start, end) = self.y_span;
        self.plot.bottom - (place - start) / (end - start) * self.plot.height()
    }
}
