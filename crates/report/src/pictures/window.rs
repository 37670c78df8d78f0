//! The window sliding along a row, with a frame for each place.

use super::canvas::{CELL_HEIGHT, Canvas, Columns, MARGIN, Paint, WIDTH};
use super::{Picture, dice, joined_by_plus};
use crate::results::{Trace, Window};

const OLD_ROW: f64 = 48.0;
const RUNNING: f64 = 126.0;
const NEW_ROW: f64 = 222.0;

pub(super) fn draw(trace: &Trace, row: &[u32], prefix: &[u32], windows: &[Window]) -> Picture {
    let count = trace.n as usize;
    let length = row.len() + trace.faces as usize - 1;
    let columns = Columns::new(MARGIN, length);
    let mut canvas = Canvas::default();

    let new_row: Vec<u32> = windows.iter().map(|window| window.ways).collect();
    for (y, label, entries) in [
        (OLD_ROW, format!("the row for {}", dice(count - 1)), row),
        (RUNNING, "its running totals".to_owned(), prefix),
        (NEW_ROW, format!("the row for {}", dice(count)), &new_row),
    ] {
        canvas.label(y - CELL_HEIGHT, label);
        for (index, ways) in entries.iter().enumerate() {
            canvas.cell(columns, index, y, ways, Paint::PLAIN);
        }
    }
    for (index, ways) in (windows.len()..length).rev().zip(&new_row) {
        canvas.cell(columns, index, NEW_ROW, ways, Paint::MIRRORED);
    }
    let right_half = columns.centre(windows.len()).midpoint(columns.centre(length - 1));
    canvas.note((right_half, NEW_ROW - CELL_HEIGHT), "mirrored");

    for (index, &Window { ways, end, before }) in windows.iter().enumerate() {
        let inside = || row.iter().enumerate().take(end + 1).skip(before.map_or(0, |k| k + 1));
        let long_way = joined_by_plus(inside().map(|(_, &ways)| ways));
        let difference = format!("{} − {} = {ways}", prefix[end], before.map_or(0, |k| prefix[k]));
        let caption =
            format!("Ways to total {}: the window {long_way} is {difference}.", count + index);
        canvas.frame(&caption, index + 1 == windows.len(), |canvas| {
            for (column, ways) in inside() {
                canvas.cell(columns, column, OLD_ROW, ways, Paint::BLUE);
            }
            let subtracted = before.map(|column| (column, "−", Paint::ORANGE));
            for (column, sign, paint) in subtracted.into_iter().chain([(end, "+", Paint::BLUE)]) {
                canvas.cell(columns, column, RUNNING, prefix[column], paint);
                canvas.bold((columns.centre(column), RUNNING + 28.0), sign);
            }
            canvas.cell(columns, index, NEW_ROW, ways, Paint::YELLOW);
            canvas.bold((WIDTH / 2.0, NEW_ROW + 44.0), format!("{long_way} = {difference}"));
        });
    }

    let title = format!("The last die of {count}d{}", trace.faces);
    let caption = "The sum of the window is the running total at its end, less the one just before \
                   its start: one subtraction, however wide the window is.";
    canvas.finish(NEW_ROW + 64.0, "window", title, caption.into())
}
