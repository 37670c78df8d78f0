//! A [`Chart`] as SVG: the frame, then a group for each line, then a group for each label.

use plotters::prelude::{Color, FontStyle};
use plotters::style::text_anchor::HPos;

use super::axis::Place;
use super::frame::{self, LEADING, PADDING};
use super::geometry::{Area, distance};
use super::labels::{self, Wanted};
use super::series::{Series, marker, pixel};
use super::{Chart, Layout, Line, Point, Shape, slopes};
use crate::svg::{self, Pixel, Svg, shortened, text_width};

/// On a phone, more labels than this would stray beside the wrong lines, so they make a key.
const FEW_LABELS: usize = 3;

/// The length of the piece of line in front of each name in a key.
const SAMPLE: f64 = 24.0;

impl Chart {
    /// The chart as a file of its own.
    pub(crate) fn svg(&self) -> String {
        self.draw(Layout::FILE, false)
    }

    /// The chart for a page: at `layout`, and for a phone. The first holds the values that the
    /// page's script shows on request, for both.
    pub(crate) fn inline_svgs(&self, layout: Layout) -> [String; 2] {
        [self.draw(layout, true), self.draw(Layout::NARROW, false)]
    }

    pub(super) fn place(&self, x: f64, y: f64) -> Option<Place> {
        self.x.place(x).zip(self.y.place(y))
    }

    /// The places that the axes span. An area's `top` is its least *y*, which here is the foot of the chart.
    fn window(&self) -> Area {
        let points = || self.lines.iter().flat_map(|line| &line.points);
        let bars = self.lines.iter().any(|line| line.shape == Shape::Bars);
        let half_bar = if bars { 0.5 } else { 0.0 };
        let xs = points().flat_map(|point| [point.x - half_bar, point.x + half_bar]);
        let (left, right) = self.x.span(xs, (0.02, 0.02));
        let shown = |point: &&Point| self.x.place(point.x).is_some_and(|x| left <= x && x <= right);
        let (top, bottom) = self.y.span(points().filter(shown).map(|point| point.y), (0.04, 0.1));
        Area { left, top, right, bottom }
    }

    /// If it is `readable`, each line carries the values of its points.
    fn draw(&self, layout: Layout, readable: bool) -> String {
        let (svg, window, font) = (Svg::default(), self.window(), layout.font);
        let series: Vec<_> = self.lines.iter().map(|it| Series::new(self, it, window)).collect();
        let mut named: Vec<_> =
            series.iter().filter_map(|it| Some((it.line, it.anchor()?))).collect();
        let has_key = layout.width <= Layout::NARROW.width && named.len() > FEW_LABELS;
        let keyed = if has_key { std::mem::take(&mut named) } else { Vec::new() };

        // The lines that reach the right-hand edge are labelled in a margin there.
        let at_edge = named.iter().filter(|(_, anchor)| labels::reaches_margin(anchor.0, window));
        let widths = at_edge.map(|(line, _)| label(line, font).1);
        let margin = widths.filter(|&width| width < 0.26 * layout.width).fold(4.0, f64::max);
        let mut plot = svg
            .group(&[("class", "axes".into())], || frame::draw(&svg, self, layout, window, margin));
        let (left, bottom) = pixel(&plot, (window.left, window.top));
        let (right, top) = pixel(&plot, (window.right, window.bottom));
        let area = Area { left, top, right, bottom };

        let strokes = series.iter().flat_map(|it| &it.strokes).flat_map(|path| path.windows(2));
        let ink: Vec<_> = strokes.map(|two| (pixel(&plot, two[0]), pixel(&plot, two[1]))).collect();
        let wanted = named.iter().map(|&(line, anchor)| Wanted {
            anchor: pixel(&plot, anchor),
            width: label(line, font).1,
            height: font * 1.15,
        });
        let wanted: Vec<Wanted> = wanted.collect();
        let bounds = Area { left: left + 2.0, top: top - 4.0, right: layout.width - 4.0, bottom };
        let spots = labels::place(&wanted, area, bounds, &ink);

        if self.x.is_size && self.y.logarithmic {
            let decade = (area.width() / window.width(), area.height() / window.height());
            slopes::draw(&svg, self.x.name, font, area, decade, &spots, &ink);
        }
        let corners =
            [left, top, area.width(), area.height()].map(|it| svg::length(it).to_string());
        svg.group(&[("data-plot", corners.join(" "))], || {
            for series in &series {
                let Line { label, shape, style, .. } = series.line;
                let class = if *shape == Shape::Bars { "line bars" } else { "line" };
                let mut attributes = vec![("class", class.into()), ("data-line", label.clone())];
                attributes.extend(readable.then(|| ("data-values", series.values())));
                attributes.extend(style.dashes.map(svg::dashes));
                svg.group(&attributes, || series.draw(&mut plot, font));
            }
        });
        for (((line, _), wanted), spot) in named.iter().zip(wanted).zip(spots) {
            draw_label(&svg, line, font, wanted.anchor, spot);
        }
        let height = draw_key(&svg, keyed.into_iter().map(|(line, _)| line), layout);
        svg.finish(0.0, (layout.width, height), &frame::title(self, layout).join(" "))
    }
}

/// The text of a line's label, and its width.
fn label(line: &Line, font: f64) -> (String, f64) {
    let text = shortened(&line.label, font, 14.0 * font);
    let width = text_width(&text, font) + 2.0;
    (text, width)
}

fn draw_label(svg: &Svg, line: &Line, font: f64, anchor: Pixel, spot: Area) {
    let colour = line.style.text_colour();
    let attributes = [
        ("class", "label".to_owned()),
        ("data-line", line.label.clone()),
        // A white outline keeps the letters clear of the lines behind them.
        ("stroke", "#fff".to_owned()),
        ("stroke-width", svg::length(3.0).to_string()),
        ("paint-order", "stroke".to_owned()),
    ];
    svg.group(&attributes, || {
        let nearest = spot.grown(1.0).nearest(anchor);
        if distance(nearest, anchor) > labels::ADRIFT {
            // Dotted, so that it is not taken for more of the line.
            let dots = [svg::dashes(&[1.5, 2.5])];
            svg.group(&dots, || svg.path(&[anchor, nearest], colour.mix(0.8), 1.0));
        }
        let lettering = svg::lettering(font, colour, FontStyle::Bold, HPos::Center);
        svg.text(&label(line, font).0, spot.centre(), &lettering);
    });
}

/// Names the `lines` in rows below the chart, and returns the height of the whole drawing.
fn draw_key<'a>(svg: &Svg, lines: impl Iterator<Item = &'a Line>, layout: Layout) -> f64 {
    let Layout { width, mut height, font } = layout;
    let mut x = width;
    for line in lines {
        let ((text, text_width), style) = (label(line, font), line.style);
        // The page puts a link in the bottom right corner.
        if x + SAMPLE + text_width > width - 3.0 * PADDING {
            (x, height) = (PADDING, height + (font * LEADING).ceil() + 4.0);
        }
        let y = height - PADDING - 0.5 * font;
        let mut attributes = vec![("class", "label key".into()), ("data-line", line.label.clone())];
        attributes.extend(style.dashes.map(svg::dashes));
        svg.group(&attributes, || {
            if line.shape != Shape::Dots {
                svg.path(&[(x, y), (x + SAMPLE, y)], style.colour.mix(style.opacity), style.width);
            }
            if line.shape != Shape::Curve {
                svg.draw(marker(svg::units((x + SAMPLE / 2.0, y)), style, font));
            }
            let lettering = svg::lettering(font, style.text_colour(), FontStyle::Bold, HPos::Left);
            svg.text(&text, (x + SAMPLE + 3.0, y), &lettering);
        });
        x += SAMPLE + text_width + PADDING;
    }
    height
}
