//! The three steps from one die's row to that of many: transform, power, inverse.

use super::canvas::{Canvas, MARGIN, Paint, Picture, WIDTH};
use super::words::dice;
use crate::results::Trace;
use crate::svg::{INK, MUTED, Pixel};
use crate::units::superscript;

const PANEL: (f64, f64) = (160.0, 96.0);
const LEFT: f64 = MARGIN + PANEL.0 / 2.0;
const RIGHT: f64 = WIDTH - LEFT;
const TOP: f64 = 84.0;
const BOTTOM: f64 = 268.0;

pub(super) fn draw(
    trace: &Trace,
    values: &[f64],
    powers: &[f64],
    probabilities: &[f64],
) -> Picture {
    let mut die = vec![1.0 / f64::from(trace.faces); trace.faces as usize];
    die.resize(probabilities.len(), 0.0);
    let (all_dice, power) = (dice(trace.n as usize), superscript(trace.n.into()));
    let tallest = die.iter().chain(probabilities).copied().fold(0.0, f64::max);
    let mut canvas = Canvas::default();

    bars(&mut canvas, (LEFT, TOP), &die, tallest, Paint::BLUE);
    bars(&mut canvas, (RIGHT, TOP), values, 1.0, Paint::ORANGE);
    bars(&mut canvas, (RIGHT, BOTTOM), powers, 1.0, Paint::ORANGE);
    bars(&mut canvas, (LEFT, BOTTOM), probabilities, tallest, Paint::BLUE);
    let (above, below) = (TOP - PANEL.1 / 2.0 - 18.0, BOTTOM + PANEL.1 / 2.0 + 18.0);
    canvas.text((LEFT, above), "the row for 1 die");
    canvas.text((RIGHT, above), "its values, v");
    canvas.text((RIGHT, below), format!("their powers, v{power}"));
    canvas.text((LEFT, below), format!("the row for {all_dice}"));

    let (inner_left, inner_right) = (LEFT + PANEL.0 / 2.0 + 12.0, RIGHT - PANEL.0 / 2.0 - 12.0);
    let (upper, lower) = (TOP + PANEL.1 / 2.0 + 14.0, BOTTOM - PANEL.1 / 2.0 - 10.0);
    let between = upper.midpoint(lower);
    canvas.arrow((inner_left, TOP), (inner_right, TOP), INK);
    canvas.bold((WIDTH / 2.0, TOP - 20.0), "1. transform");
    canvas.arrow((RIGHT + 30.0, upper), (RIGHT + 30.0, lower), INK);
    canvas.bold((RIGHT - 16.0, between), "2. power");
    canvas.arrow((inner_right, BOTTOM), (inner_left, BOTTOM), INK);
    canvas.bold((WIDTH / 2.0, BOTTOM - 20.0), "3. inverse");
    canvas.arrow((LEFT - 50.0, upper), (LEFT - 50.0, lower), MUTED);
    canvas.note((LEFT + 14.0, between - 10.0), "the slow way:");
    canvas.note((LEFT + 14.0, between + 10.0), "convolution");

    let title = format!("{}d{} by transform", trace.n, trace.faces);
    let caption = "The values are complex, so the bars show their sizes. Only half are drawn: the \
                   rest mirror them. A library can take any L, so this row is not padded.";
    canvas.finish(below + 20.0, "transform", title, caption)
}

/// A bar chart in which `tallest` fills the panel.
fn bars(canvas: &mut Canvas, (x, y): Pixel, heights: &[f64], tallest: f64, paint: Paint) {
    let (left, floor, step) =
        (x - PANEL.0 / 2.0, y + PANEL.1 / 2.0, PANEL.0 / heights.len() as f64);
    for (index, height) in heights.iter().enumerate() {
        let height = PANEL.1 * (height / tallest).min(1.0);
        let at = (left + (index as f64 + 0.5) * step, floor - height / 2.0);
        canvas.rectangle(at, (step - 2.0, height), paint.thin());
    }
    canvas.line(&[(left, floor), (left + PANEL.0, floor)], MUTED);
}
