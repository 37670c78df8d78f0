//! A row times itself, set out as long multiplication: column by column, and then by thread.

use std::collections::BTreeMap;

use super::canvas::{CELL_HEIGHT, Canvas, Columns, MARGIN, Paint, Picture, WIDTH};
use super::words::{counted, dice, sum};
use crate::results::{Products, Trace};
use crate::svg::INK;

const TOP_ROW: f64 = 22.0;

/// The first frame has no column, so column `k` is step `k + 1`.
pub(super) fn draw(trace: &Trace, half: &[u32], entries: &[Products]) -> Picture {
    let columns = Columns::new(64.0, entries.len());
    let height = |line: usize| TOP_ROW + 44.0 + line as f64 * (CELL_HEIGHT + 2.0);
    let sums = height(half.len()) + 10.0;
    let half_dice = dice(trace.n as usize / 2);
    let product = |&(left, right): &(usize, usize)| u64::from(half[left]) * u64::from(half[right]);
    let paint_column = |canvas: &mut Canvas, column: usize, paint: Paint| {
        for pair in &entries[column].pairs {
            canvas.cell(columns, column, height(pair.0), product(pair), paint);
        }
    };
    let mut canvas = Canvas::default();

    canvas.label(TOP_ROW, &half_dice);
    for (index, ways) in half.iter().enumerate() {
        canvas.cell(columns, index, TOP_ROW, ways, Paint::PLAIN);
        canvas.label(height(index), format!("× {ways}"));
    }
    canvas.line(&[(MARGIN, sums - 23.0), (WIDTH - MARGIN, sums - 23.0)], INK);
    canvas.label(sums, dice(trace.n as usize));
    canvas.label(sums + 30.0, "total");
    for (column, entry) in entries.iter().enumerate() {
        paint_column(&mut canvas, column, Paint::PLAIN);
        canvas.note((columns.centre(column), sums + 30.0), trace.n as usize + column);
        canvas.since(column + 1, |it| it.cell(columns, column, sums, entry.ways, Paint::PLAIN));
    }

    let start = "Each line is the top row times one of its own entries, moved one place along.";
    canvas.frame(start, false, |_| {});
    for (column, entry) in entries.iter().enumerate() {
        let sum = sum(entry.pairs.iter().map(product), entry.ways);
        let caption = format!("Ways to total {}: {sum}.", trace.n as usize + column);
        canvas.frame(&caption, column == entries.len() / 2, |canvas| {
            paint_column(canvas, column, Paint::BLUE);
            canvas.cell(columns, column, sums, entry.ways, Paint::YELLOW);
            canvas.summary(sums + 58.0, sum);
        });
    }
    let shared = "No column needs another, so threads on different cores can share them. Each \
                  colour is one thread's share.";
    canvas.frame(shared, false, |canvas| {
        let mut by_thread = BTreeMap::<u32, usize>::new();
        for (column, entry) in entries.iter().enumerate() {
            paint_column(canvas, column, Paint::of_group(entry.thread as usize));
            *by_thread.entry(entry.thread).or_default() += 1;
        }
        let share = |(thread, &count): (&u32, &usize)| {
            format!("thread {}: {}", thread + 1, counted(count, "column", "columns"))
        };
        canvas.summary(sums + 58.0, by_thread.iter().map(share).collect::<Vec<_>>().join(", "));
    });

    let title = format!("{}d{} from {half_dice}, twice", trace.n, trace.faces);
    let caption = "Convolution is long multiplication without carries.";
    canvas.finish(sums + 76.0, "convolution", title, caption)
}
