//! Every roll of two dice, and the tally of their totals.

use super::canvas::{CELL_HEIGHT, Canvas, Columns, Paint, Picture};
use crate::results::Trace;

const ROW: f64 = CELL_HEIGHT + 3.0;

pub(super) fn draw(trace: &Trace, ways: &[u32]) -> Picture {
    let faces = trace.faces as usize;
    let most = ways.iter().copied().max().unwrap_or(0);
    let commonest = ways.iter().position(|&count| count == most).unwrap_or(0);
    let mut canvas = Canvas::default();

    // Column 0 holds the first die's faces.
    let columns = Columns::new(52.0, faces + 1);
    let y = |first: usize| 36.0 + first as f64 * ROW;
    canvas.note((columns.centre(1).midpoint(columns.centre(faces)), 12.0), "second die");
    canvas.label(y(1).midpoint(y(faces)) - 11.0, "first");
    canvas.label(y(1).midpoint(y(faces)) + 11.0, "die");
    for first in 1..=faces {
        canvas.bold((columns.centre(first), y(0)), first);
        canvas.bold((columns.centre(0), y(first)), first);
        for second in 1..=faces {
            let paint = if first + second == commonest + 2 { Paint::ORANGE } else { Paint::PLAIN };
            canvas.cell(columns, second, y(first), first + second, paint);
        }
    }

    let bottom = tally(&mut canvas, (y(faces) + 28.0, 56.0), 2, ways, Some(commonest));
    let (total, rolls) = (commonest + 2, faces * faces);
    canvas.summary(bottom + 28.0, format!("{most} of the {rolls} rolls total {total}"));
    let caption = "Each square is one roll, and equal totals lie on a diagonal.";
    canvas.finish(bottom + 46.0, "two-dice", format!("Every roll of 2d{faces}"), caption)
}

/// Draws a row as bars below `top`, from the total `lowest`. Returns the height of its last line.
pub(super) fn tally(
    canvas: &mut Canvas,
    (top, tallest_bar): (f64, f64),
    lowest: usize,
    ways: &[u32],
    marked: Option<usize>,
) -> f64 {
    let most = ways.iter().copied().fold(1, u32::max);
    let columns = Columns::new(60.0, ways.len());
    let floor = top + 22.0 + tallest_bar;
    canvas.label(floor - 24.0, "ways");
    canvas.label(floor + 16.0, "total");
    for (index, &count) in ways.iter().enumerate() {
        let (x, height) = (columns.centre(index), tallest_bar * f64::from(count) / f64::from(most));
        let paint = if marked == Some(index) { Paint::ORANGE } else { Paint::BLUE.thin() };
        canvas.rectangle((x, floor - height / 2.0), (columns.width - 6.0, height), paint);
        canvas.bold((x, floor - height - 12.0), count);
        canvas.text((x, floor + 16.0), lowest + index);
    }
    floor + 16.0
}
