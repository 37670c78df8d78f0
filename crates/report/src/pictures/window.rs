//! The window sliding along a row, with a frame for each place.

use super::canvas::{CELL_HEIGHT, Canvas, Columns, Paint, Picture};
use super::words::{dice, sum};
use crate::results::{Trace, Window};

const OLD_ROW: f64 = 72.0;
const NEW_ROW: f64 = 176.0;

/// Equal totals share a column, so the new row starts one column to the right of the old.
pub(super) fn draw(trace: &Trace, row: &[u32], windows: &[Window]) -> Picture {
    let count = trace.n as usize;
    let length = row.len() + trace.faces as usize - 1;
    let columns = Columns::new(52.0, length + 1);
    let mut canvas = Canvas::default();

    canvas.label(14.0, "total");
    for column in 0..=length {
        canvas.note((columns.centre(column), 14.0), count - 1 + column);
    }
    canvas.label(OLD_ROW - 30.0, format!("the row for {}", dice(count - 1)));
    canvas.label(NEW_ROW - 30.0, format!("the row for {}", dice(count)));
    for (column, ways) in row.iter().enumerate() {
        canvas.cell(columns, column, OLD_ROW, ways, Paint::PLAIN);
    }
    for index in 0..length {
        let size = (columns.width - 3.0, CELL_HEIGHT);
        canvas.rectangle((columns.centre(index + 1), NEW_ROW), size, Paint::GHOST);
    }
    for (index, window) in windows.iter().enumerate() {
        canvas.since(index, |it| it.cell(columns, index + 1, NEW_ROW, window.ways, Paint::PLAIN));
    }
    canvas.since(windows.len() - 1, |canvas| {
        for (index, window) in (windows.len()..length).rev().zip(windows) {
            canvas.text((columns.centre(index + 1), NEW_ROW), window.ways);
        }
        let right_half = columns.centre(windows.len() + 1).midpoint(columns.centre(length));
        canvas.note((right_half, NEW_ROW - 30.0), "mirrored");
    });

    for (index, &Window { ways, end, before }) in windows.iter().enumerate() {
        let inside = || row.iter().enumerate().take(end + 1).skip(before.map_or(0, |k| k + 1));
        let long_way = sum(inside().map(|(_, ways)| ways), ways);
        let entry = |column: usize| row.get(column).copied().unwrap_or(0);
        let last = index.checked_sub(1).map_or(0, |last| windows[last].ways);
        let slid = format!("{last} + {} − {} = {ways}", entry(end), before.map_or(0, entry));
        let caption = format!("Ways to total {}: {long_way}. Or slide: {slid}.", count + index);
        canvas.frame(&caption, index + 1 == windows.len(), |canvas| {
            for (column, ways) in inside() {
                canvas.cell(columns, column, OLD_ROW, ways, Paint::BLUE);
            }
            canvas.bold((columns.centre(end), OLD_ROW + 32.0), "+ in");
            if let Some(column) = before {
                canvas.cell(columns, column, OLD_ROW, entry(column), Paint::ORANGE);
                canvas.bold((columns.centre(column), OLD_ROW + 32.0), "− out");
            }
            canvas.cell(columns, index + 1, NEW_ROW, ways, Paint::YELLOW);
            canvas.summary(NEW_ROW + 42.0, slid);
        });
    }

    let title = format!("The last die of {count}d{}", trace.faces);
    let caption = "Each new entry is the one before it, plus what enters the blue window, less what \
                   leaves it. The row is symmetric, so its right half is the left, mirrored.";
    canvas.finish(NEW_ROW + 60.0, "window", title, caption)
}
