//! What surrounds a chart's lines. plotters lays out the plot, and draws its grid and axes.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::axis::Scale;
use super::geometry::Area;
use super::{Chart, Layout};
use crate::svg::{self, Backend, INFALLIBLE, INK, MUTED, Svg, length, text_width, wrapped};

const GRID: RGBColor = RGBColor(0xe4, 0xe7, 0xeb);
pub(super) const PADDING: f64 = 12.0;

/// The sizes of the title and of the axes' text, as shares of the layout's font.
const LARGE: f64 = 1.05;
pub(super) const SMALL: f64 = 0.9;

/// From one row of text to the next, in font sizes.
pub(super) const LEADING: f64 = 1.25;

pub(super) type Plot = ChartContext<'static, Backend, Cartesian2d<Scale, Scale>>;

/// The lettering of the axes.
pub(super) fn small(font: f64, align: HPos) -> TextStyle<'static> {
    svg::lettering(font * SMALL, MUTED, FontStyle::Normal, align)
}

/// The title, broken into rows.
pub(super) fn title(chart: &Chart, Layout { width, font, .. }: Layout) -> Vec<String> {
    wrapped(&chart.title, font * LARGE, width - 2.0 * PADDING)
}

/// Draws the frame of a plot that shows the places in `window`, with a `margin` on its right.
pub(super) fn draw(svg: &Svg, chart: &Chart, layout: Layout, window: Area, margin: f64) -> Plot {
    let Layout { width, height, font } = layout;
    let write = |rows: Vec<String>, (x, top): (f64, f64), lettering: TextStyle| {
        rows.iter().fold(top, |top, row| {
            svg.text(row, (x, top + 0.5 * font), &lettering);
            top + font * LEADING
        })
    };
    let heading = svg::lettering(font * LARGE, INK, FontStyle::Bold, HPos::Left);
    let top = write(title(chart, layout), (PADDING, PADDING), heading);
    let y_label = wrapped(&chart.y.caption(), font * SMALL, width - PADDING);
    let top = write(y_label, (PADDING, top), small(font, HPos::Left)) + 0.6 * font;
    // The page puts a link in the bottom right corner.
    let x_label = wrapped(&chart.x.caption(), font * SMALL, width - 7.0 * PADDING);
    let bottom = height - PADDING - font * (LEADING * x_label.len() as f64 + 1.3);
    write(x_label, (width / 2.0, bottom + 1.7 * font), small(font, HPos::Center));

    let y = chart.y.scale((window.top, window.bottom), bottom - top, |_| 1.8 * font);
    let label_widths = y.labels().map(|(_, label)| text_width(label, font * SMALL));
    let (left, right) =
        (PADDING + label_widths.fold(0.0, f64::max) + 4.0, width - PADDING - margin);
    let room = |label: &str| text_width(label, font * SMALL) + font;
    let mut x = chart.x.scale((window.left, window.right), right - left, room);
    // The last label may not run off the drawing.
    for tick in &mut x.ticks {
        let to_edge = width - right + (window.right - tick.place) / window.width() * (right - left);
        tick.label.take_if(|label| room(label) - font >= 2.0 * to_edge);
    }

    let mut plot = ChartBuilder::on(&svg.area().shrink((0, 0), svg::units((width, height))))
        .margin_top(length(top))
        .margin_right(length(width - right))
        .x_label_area_size(length(height - bottom))
        .y_label_area_size(length(left))
        .build_cartesian_2d(x, y)
        .expect(INFALLIBLE);
    plot.configure_mesh()
        .bold_line_style(svg::stroke(GRID, 1.0))
        .light_line_style(svg::stroke(GRID, 1.0))
        .axis_style(TRANSPARENT)
        .set_all_tick_mark_size(length(3.5))
        .label_style(small(font, HPos::Center))
        .draw()
        .expect(INFALLIBLE);
    svg.path(&[(left, bottom), (right, bottom)], MUTED, 1.0);
    plot
}
