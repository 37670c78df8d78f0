//! The rows of the dynamic programme, with a frame for each entry.

use super::canvas::{CELL_HEIGHT, Canvas, Columns, Paint, Picture, WIDTH};
use super::words::{dice, sum};
use crate::results::{Sum, Trace};

fn height(count: usize) -> f64 {
    50.0 + 60.0 * count as f64
}

/// The row for `count` dice starts at the total `count`, so equal totals share a column.
pub(super) fn draw(trace: &Trace, rows: &[Vec<Sum>]) -> Picture {
    let totals = rows.iter().enumerate().map(|(count, row)| count + row.len()).max().unwrap_or(1);
    let columns = Columns::new(64.0, totals);
    let cell = |canvas: &mut Canvas, count: usize, index: usize, paint| {
        canvas.cell(columns, count + index, height(count), rows[count][index].ways, paint);
    };
    let entries =
        || rows.iter().enumerate().flat_map(|(count, row)| (0..row.len()).map(move |k| (count, k)));
    let mut canvas = Canvas::default();
    canvas.label(16.0, "total");
    for total in 0..totals {
        canvas.note((columns.centre(total), 16.0), total);
    }
    for count in 0..rows.len() {
        canvas.label(height(count), dice(count));
    }
    for (step, (count, index)) in entries().enumerate() {
        let at = (columns.centre(count + index), height(count));
        canvas.rectangle(at, (columns.width - 3.0, CELL_HEIGHT), Paint::GHOST);
        canvas.since(step, |canvas| cell(canvas, count, index, Paint::PLAIN));
    }

    let last = rows.len() - 1;
    for (count, index) in entries() {
        let entry = &rows[count][index];
        let sum = sum(entry.of.iter().map(|&term| rows[count - 1][term].ways), entry.ways);
        let caption = format!("Ways for {} to total {}: {sum}.", dice(count), count + index);
        canvas.frame(&caption, count == last && index == rows[last].len() / 2, |canvas| {
            if let Some(dropped) = count.checked_sub(2) {
                let edge = CELL_HEIGHT / 2.0 + 2.0;
                canvas.veil([(0.0, height(0) - edge), (WIDTH, height(dropped) + edge)]);
            }
            let target = (columns.centre(count + index), height(count) - CELL_HEIGHT / 2.0);
            for &term in &entry.of {
                let source =
                    (columns.centre(count - 1 + term), height(count - 1) + CELL_HEIGHT / 2.0);
                canvas.line(&[source, target], Paint::BLUE.outline);
                cell(canvas, count - 1, term, Paint::BLUE);
            }
            cell(canvas, count, index, Paint::YELLOW);
            canvas.summary(height(last) + 42.0, format!("ways: {sum}"));
        });
    }

    let title = format!("The rows of {}d{}", trace.n, trace.faces);
    let caption = format!(
        "An entry adds up the {} totals before its own, in the row above. Faded rows are no longer \
         kept.",
        trace.faces
    );
    canvas.finish(height(last) + 60.0, "rows", title, caption)
}
