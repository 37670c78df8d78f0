//! The rows of the dynamic programme, with a frame for each entry.

use super::canvas::{CELL_HEIGHT, Canvas, Columns, Paint, WIDTH};
use super::{Picture, dice, joined_by_plus};
use crate::results::{Sum, Trace};

/// The row for `count` dice starts at the total `count`, so equal totals share a column.
struct Table<'a> {
    rows: &'a [Vec<Sum>],
    columns: Columns,
}

fn height(count: usize) -> f64 {
    50.0 + 64.0 * count as f64
}

pub(super) fn draw(trace: &Trace, rows: &[Vec<Sum>]) -> Picture {
    let totals = rows.iter().enumerate().map(|(count, row)| count + row.len()).max().unwrap_or(1);
    let table = Table { rows, columns: Columns::new(62.0, totals) };
    let mut canvas = Canvas::default();
    canvas.label(16.0, "total");
    for total in 0..totals {
        canvas.note((table.columns.centre(total), 16.0), total);
    }
    for (count, row) in rows.iter().enumerate() {
        canvas.label(height(count), dice(count));
        (0..row.len()).for_each(|index| table.cell(&mut canvas, count, index, Paint::PLAIN));
    }

    let last = rows.len() - 1;
    for (count, row) in rows.iter().enumerate().skip(1) {
        for (index, entry) in row.iter().enumerate() {
            let terms = joined_by_plus(entry.of.iter().map(|&term| rows[count - 1][term].ways));
            let sum = if entry.of.len() > 1 { format!("{terms} = {}", entry.ways) } else { terms };
            let caption = format!("Ways for {} to total {}: {sum}.", dice(count), count + index);
            canvas.frame(&caption, count == last && index == row.len() / 2, |canvas| {
                table.highlight(canvas, count, index);
                canvas.bold((WIDTH / 2.0, height(last) + 44.0), &sum);
            });
        }
    }

    let title = format!("The rows of {}d{}", trace.n, trace.faces);
    let caption = format!(
        "An entry is the sum of the {} totals just below its own, in the row for one die fewer. \
         Faded entries are no longer kept, or not yet made.",
        trace.faces
    );
    canvas.finish(height(last) + 64.0, "rows", title, caption)
}

impl Table<'_> {
    fn cell(&self, canvas: &mut Canvas, count: usize, index: usize, paint: Paint) {
        canvas.cell(
            self.columns,
            count + index,
            height(count),
            self.rows[count][index].ways,
            paint,
        );
    }

    /// Shows one entry being made, and fades all that is not in memory at that moment.
    fn highlight(&self, canvas: &mut Canvas, count: usize, index: usize) {
        let centre = |column| self.columns.centre(column);
        for (other, row) in self.rows.iter().enumerate().filter(|&(other, _)| other + 1 != count) {
            let first = if other == count { index + 1 } else { 0 };
            let x = centre(other + first).midpoint(centre(other + row.len() - 1));
            let width = (row.len() - first) as f64 * self.columns.width;
            canvas.veil((x, height(other)), (width, CELL_HEIGHT + 4.0));
        }
        let target = (centre(count + index), height(count) - CELL_HEIGHT / 2.0);
        for &term in &self.rows[count][index].of {
            let source = (centre(count - 1 + term), height(count - 1) + CELL_HEIGHT / 2.0);
            canvas.line(&[source, target], Paint::BLUE.outline);
            self.cell(canvas, count - 1, term, Paint::BLUE);
        }
        self.cell(canvas, count, index, Paint::YELLOW);
    }
}
