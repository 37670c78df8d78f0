//! A [`Chart`] as SVG: the frame, then a group for each line, then a group for each label.

use plotters::prelude::{Color, FontStyle};
use plotters::style::text_anchor::HPos;

use super::frame::Frame;
use super::geometry::{Area, distance};
use super::labels::{self, Wanted};
use super::{Anchor, Chart, Layout, Line, Point, Shape, Style, Unit, slopes};
use crate::svg::{self, Lettering, Pixel, Svg, shortened, text_width};

/// A line has at most about this many points that the reader can ask the value of.
const READABLE_POINTS: usize = 48;

impl Chart {
    /// The chart as a file of its own.
    pub(crate) fn svg(&self) -> String {
        Drawing::new(self, Layout::FILE).svg(false)
    }

    /// The chart for a page: at `layout`, and for a phone. The first holds the values that the
    /// page's script shows on request, for both.
    pub(crate) fn inline_svgs(&self, layout: Layout) -> [String; 2] {
        [Drawing::new(self, layout).svg(true), Drawing::new(self, Layout::NARROW).svg(false)]
    }
}

/// A chart, laid out.
struct Drawing<'a> {
    lines: &'a [Line],
    frame: Frame<'a>,
}

impl<'a> Drawing<'a> {
    fn new(chart: &'a Chart, layout: Layout) -> Self {
        let mut drawing = Self { lines: &chart.lines, frame: Frame::new(chart, layout) };
        drawing.frame.plot.right -= drawing.right_margin();
        drawing
    }

    /// Room for the labels of the lines that reach the right-hand edge.
    fn right_margin(&self) -> f64 {
        let widths = (self.lines.iter())
            .filter_map(|line| self.label(line))
            .filter(|(_, label)| labels::reaches_margin(label.anchor.0, self.frame.plot))
            .map(|(_, label)| label.width);
        widths.filter(|&width| width < 0.26 * self.frame.layout.width).fold(4.0, f64::max)
    }

    fn svg(&self, readable: bool) -> String {
        let Layout { width, height, .. } = self.frame.layout;
        let (texts, wanted): (Vec<_>, Vec<_>) = (self.lines.iter())
            .filter_map(|line| self.label(line).map(|(text, wanted)| ((line, text), wanted)))
            .unzip();
        let Area { left, top, right, bottom } = self.frame.plot;
        let bounds = Area { left: left + 2.0, top: top - 4.0, right: width - 4.0, bottom };
        let ink = self.ink();
        let places = labels::place(&wanted, self.frame.plot, bounds, &ink);

        let mut svg = Svg::default();
        let plot =
            [left, top, right - left, bottom - top].map(|part| svg::length(part).to_string());
        svg.group(&[("data-plot", plot.join(" "))], |svg| self.frame.draw(svg));
        slopes::draw(&mut svg, &self.frame, &places, &ink);
        for line in self.lines {
            let class = if line.shape == Shape::Bars { "line bars" } else { "line" };
            let mut attributes = vec![("class", class.into()), ("data-line", line.label.clone())];
            attributes.extend(readable.then(|| ("data-values", self.values(line))));
            attributes.extend(line.style.dashes.map(svg::dashes));
            svg.group(&attributes, |svg| self.draw_line(svg, line));
        }
        for (((line, text), wanted), area) in texts.into_iter().zip(wanted).zip(places) {
            self.draw_label(&mut svg, line, &text, wanted.anchor, area);
        }
        svg.finish((width, height), &self.frame.title())
    }

    fn draw_line(&self, svg: &mut Svg, line: &Line) {
        let (frame, style) = (&self.frame, line.style);
        self.draw_band(svg, line);
        if line.shape == Shape::Bars {
            let half = (0.42 * (frame.across(1.0) - frame.across(0.0))).max(0.75);
            for (_, (x, top)) in self.visible(line) {
                let (left, right, bottom) = (x - half, x + half, frame.plot.bottom);
                let corners = [(left, bottom), (left, top), (right, top), (right, bottom)];
                svg.polygon(corners, style.colour.mix(0.85 * style.opacity));
            }
            return;
        }
        for stroke in self.strokes(line) {
            svg.path(&stroke, style.colour.mix(style.opacity), style.width);
        }
        if line.shape != Shape::Curve {
            let radius = frame.layout.font * (0.13 + 0.04 * style.width);
            let room = radius * if line.shape == Shape::Joined { 4.5 } else { 2.0 };
            // Markers that would run together are left out, but never the last.
            let mut last = None;
            for (_, pixel) in self.visible(line).into_iter().rev() {
                if last.is_none_or(|last| distance(last, pixel) > room) {
                    draw_marker(svg, pixel, style, radius);
                    last = Some(pixel);
                }
            }
        }
    }

    fn draw_band(&self, svg: &mut Svg, line: &Line) {
        let edges = self.visible(line).into_iter().filter_map(|(point, _)| {
            let (low, high) = point.band?;
            let edge = |y| Some(self.frame.plot.nearest(self.frame.pixel(point.x, y)?));
            edge(low).zip(edge(high))
        });
        let (lower, upper): (Vec<Pixel>, Vec<Pixel>) = edges.unzip();
        let shows = |(low, high): (&Pixel, &Pixel)| low.1 - high.1 > line.style.width;
        if lower.len() > 1 && lower.iter().zip(&upper).any(shows) {
            let outline = lower.into_iter().chain(upper.into_iter().rev());
            svg.polygon(outline, line.style.colour.mix(0.16));
        }
    }

    fn draw_label(&self, svg: &mut Svg, line: &Line, text: &str, anchor: Pixel, area: Area) {
        let (size, colour) = (self.frame.layout.font, line.style.text_colour());
        let lettering = Lettering { size, colour, weight: FontStyle::Bold, align: HPos::Center };
        let attributes = [
            ("class", "label".to_owned()),
            ("data-line", line.label.clone()),
            // A white outline keeps the letters clear of the lines behind them.
            ("stroke", "#fff".to_owned()),
            ("stroke-width", svg::length(3.0).to_string()),
            ("paint-order", "stroke".to_owned()),
        ];
        svg.group(&attributes, |svg| {
            let nearest = area.grown(1.0).nearest(anchor);
            if distance(nearest, anchor) > labels::ADRIFT {
                // Dotted, so that it is not taken for more of the line.
                let dots = [svg::dashes(&[1.5, 2.5])];
                svg.group(&dots, |svg| svg.path(&[anchor, nearest], colour.mix(0.8), 1.0));
            }
            svg.text(text, area.centre(), lettering);
        });
    }

    /// Every segment that is drawn. A dot is a segment of no length.
    fn ink(&self) -> Vec<(Pixel, Pixel)> {
        let strokes: Vec<_> = self.lines.iter().flat_map(|line| self.strokes(line)).collect();
        let segments = strokes.iter().flat_map(|path| path.windows(2).map(|two| (two[0], two[1])));
        let dots = self.lines.iter().filter(|line| line.shape == Shape::Dots);
        segments
            .chain(dots.flat_map(|line| self.visible(line)).map(|(_, dot)| (dot, dot)))
            .collect()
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
        let font = self.frame.layout.font;
        let text = shortened(&line.label, font, 14.0 * font);
        let wanted = Wanted { anchor, width: text_width(&text, font) + 2.0, height: font * 1.15 };
        Some((text, wanted))
    }

    /// The points that can be read, as `x|y|x in words|y in words`, with `;` between them.
    /// A place is in thousandths of the plot, from its top left.
    fn values(&self, line: &Line) -> String {
        let (x_unit, y_unit) = (self.frame.chart.x.unit, self.frame.chart.y.unit);
        let describe = |(point, pixel): &(Point, Pixel)| {
            let plot = self.frame.plot;
            let x = 1000.0 * (pixel.0 - plot.left) / plot.width();
            let y = 1000.0 * (pixel.1 - plot.top) / plot.height();
            format!("{x:.0}|{y:.0}|{}|{}", x_unit.write(point.x), y_unit.write(point.y))
        };
        let mut points = self.visible(line);
        // On an axis of whole numbers, a curve's points between them have no value to show.
        points.retain(|(point, _)| x_unit != Unit::Whole || point.x.fract() == 0.0);
        let stride = (points.len() / READABLE_POINTS).max(1);
        let values: Vec<String> = points.iter().rev().step_by(stride).rev().map(describe).collect();
        values.join(";")
    }

    fn strokes(&self, line: &Line) -> Vec<Vec<Pixel>> {
        match line.shape {
            Shape::Dots => Vec::new(),
            Shape::Stems | Shape::Bars => {
                let stem = |(_, (x, y))| vec![(x, self.frame.plot.bottom), (x, y)];
                self.visible(line).into_iter().map(stem).collect()
            }
            Shape::Joined | Shape::Curve => {
                let path = line.points.iter().map(|point| self.frame.pixel(point.x, point.y));
                self.frame.plot.grown(0.01).clip_path(&path.collect::<Vec<_>>())
            }
        }
    }

    fn visible(&self, line: &Line) -> Vec<(Point, Pixel)> {
        (line.points.iter())
            .filter_map(|&point| Some((point, self.frame.pixel(point.x, point.y)?)))
            .filter(|&(_, pixel)| self.frame.plot.grown(0.01).contains(pixel))
            .collect()
    }
}

fn draw_marker(svg: &mut Svg, (x, y): Pixel, style: Style, radius: f64) {
    let colour = style.colour.mix(style.opacity);
    let corner = |(across, down): &Pixel| (x + across * radius, y + down * radius);
    match style.marker {
        Some(corners) => svg.polygon(corners.iter().map(corner), colour),
        None => svg.circle((x, y), radius, colour),
    }
}
