//! Slope guides: a fan of three short lines, as steep as *n*, *n*² and *n*³ on this chart.

use plotters::style::text_anchor::HPos;

use super::frame::{SMALL, small};
use super::geometry::Area;
use crate::svg::{self, MUTED, Pixel, Svg, text_width};

const POWERS: [&str; 3] = ["", "²", "³"];

/// The fan is tried at this many steps across the plot, and as many down.
const STEPS: u32 = 12;

/// Draws the fan where it hides least, given the `labels` and the segments of `ink`. A factor of 10
/// takes `decade` pixels along each axis, and `size` is the letter for what grows.
pub(super) fn draw(
    svg: &Svg,
    size: &str,
    font: f64,
    plot: Area,
    decade: Pixel,
    labels: &[Area],
    ink: &[(Pixel, Pixel)],
) {
    let (lettering, font) = (small(font, HPos::Left), font * SMALL);
    // The lines' ends are a row of text apart, or more if the fan would be too thin to see.
    let run = (1.2 * font * decade.0 / decade.1).max(0.12 * plot.width());
    let rise = run * decade.1 / decade.0;
    let name = |power: &str| format!("{size}{power}");
    let width = run + 4.0 + text_width(&name(POWERS[2]), font);
    let height = 3.0 * rise + font / 2.0;
    if width > 0.6 * plot.width() || height > 0.6 * plot.height() {
        return;
    }

    // Try spots from the bottom right first, since rising lines leave that corner empty.
    let spot = |(across, up): (u32, u32)| {
        let share = |step: u32| f64::from(step) / f64::from(STEPS);
        let right = plot.right - 4.0 - share(across) * (plot.width() - width - 8.0);
        let bottom = plot.bottom - 8.0 - share(up) * (plot.height() - height - 8.0);
        Area { left: right - width, top: bottom - height, right, bottom }
    };
    let crossings = |area: &Area| {
        ink.iter().filter(|&&(from, to)| area.grown(4.0).clip_segment(from, to).is_some()).count()
    };
    let spots = (0..=STEPS).flat_map(|up| (0..=STEPS).map(move |across| (across, up))).map(spot);
    let free = spots.filter(|area| labels.iter().all(|label| !label.grown(4.0).overlaps(*area)));
    let Some(area) = free.min_by_key(crossings) else { return };

    svg.group(&[("class", "slopes".to_owned()), svg::dashes(&[1.5, 2.5])], || {
        for (exponent, power) in (1..).zip(POWERS) {
            let end = (area.left + run, area.bottom - f64::from(exponent) * rise);
            svg.path(&[(area.left, area.bottom), end], MUTED, 1.5);
            svg.text(&name(power), (end.0 + 4.0, end.1), &lettering);
        }
    });
}
