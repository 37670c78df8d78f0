//! Every roll of two dice, and the tally of their totals.

use super::Picture;
use super::canvas::{CELL_HEIGHT, Canvas, Columns, Paint, WIDTH};
use crate::results::Trace;

const ROW: f64 = CELL_HEIGHT + 3.0;
const TALLEST_BAR: f64 = 78.0;

pub(super) fn draw(trace: &Trace, ways: &[u32]) -> Picture {
    let faces = trace.faces as usize;
    let most = ways.iter().copied().max().unwrap_or(0);
    let commonest = ways.iter().position(|&count| count == most).unwrap_or(0);
    let paint = |index| if index == commonest { Paint::ORANGE } else { Paint::PLAIN };
    let mut canvas = Canvas::default();

    // Column 0 holds the first die's faces.
    let columns = Columns::new(52.0, faces + 1);
    let y = |first: usize| 42.0 + first as f64 * ROW;
    canvas.note((columns.centre(1).midpoint(columns.centre(faces)), 16.0), "second die");
    canvas.label(y(1).midpoint(y(faces)) - 10.0, "first");
    canvas.label(y(1).midpoint(y(faces)) + 10.0, "die");
    for first in 1..=faces {
        canvas.bold((columns.centre(first), y(0)), first);
        canvas.bold((columns.centre(0), y(first)), first);
        for second in 1..=faces {
            canvas.cell(columns, second, y(first), first + second, paint(first + second - 2));
        }
    }

    let columns = Columns::new(60.0, ways.len());
    let floor = y(faces) + 54.0 + TALLEST_BAR;
    canvas.label(floor - 24.0, "ways");
    canvas.label(floor + 16.0, "total");
    for (index, &count) in ways.iter().enumerate() {
        let (x, height) =
            (columns.centre(index), TALLEST_BAR * f64::from(count) / f64::from(most.max(1)));
        canvas.rectangle((x, floor - height / 2.0), (columns.width - 6.0, height), paint(index));
        canvas.bold((x, floor - height - 12.0), count);
        canvas.text((x, floor + 16.0), index + 2);
    }

    let (total, rolls) = (commonest + 2, faces * faces);
    canvas.bold((WIDTH / 2.0, floor + 48.0), format!("{most} of the {rolls} rolls total {total}"));
    let caption = "Each square is one roll, and equal totals lie on a diagonal. The ways to roll a \
                   total are the length of its diagonal.";
    canvas.finish(floor + 68.0, "two-dice", "Every roll of two dice".into(), caption.into())
}
