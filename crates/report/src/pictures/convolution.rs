//! A row times itself, set out as long multiplication, with each column coloured by its thread.

use std::collections::BTreeMap;

use super::canvas::{CELL_HEIGHT, Canvas, Columns, INK, MARGIN, Paint, WIDTH};
use super::{Picture, counted, dice};
use crate::results::{Products, Trace};

const TOP_ROW: f64 = 48.0;

pub(super) fn draw(trace: &Trace, half: &[u32], entries: &[Products]) -> Picture {
    let columns = Columns::new(62.0, entries.len());
    let height = |line: usize| TOP_ROW + 44.0 + line as f64 * (CELL_HEIGHT + 3.0);
    let sums = height(half.len()) + 10.0;
    let half_dice = dice(trace.n as usize / 2);
    let mut canvas = Canvas::default();

    canvas.label(16.0, format!("the row for {half_dice}, times each of its own entries"));
    for (index, ways) in half.iter().enumerate() {
        canvas.cell(columns, index, TOP_ROW, ways, Paint::PLAIN);
        canvas.label(height(index), format!("× {ways}"));
    }
    canvas.line(&[(MARGIN, sums - 23.0), (WIDTH - MARGIN, sums - 23.0)], INK);
    canvas.label(sums, dice(trace.n as usize));
    canvas.label(sums + 32.0, "thread");

    let mut products_by_thread = BTreeMap::<u32, usize>::new();
    for (column, entry) in entries.iter().enumerate() {
        let paint = Paint::of_group(entry.thread as usize);
        for &(left, right) in &entry.pairs {
            let product = u64::from(half[left]) * u64::from(half[right]);
            canvas.cell(columns, column, height(left), product, paint);
        }
        canvas.cell(columns, column, sums, entry.ways, paint);
        canvas.note((columns.centre(column), sums + 32.0), entry.thread + 1);
        *products_by_thread.entry(entry.thread).or_default() += entry.pairs.len();
    }

    let share = |(thread, &products): (&u32, &usize)| {
        format!("thread {}: {}", thread + 1, counted(products, "product", "products"))
    };
    let shares: Vec<String> = products_by_thread.iter().map(share).collect();
    canvas.bold((WIDTH / 2.0, sums + 64.0), shares.join(", "));
    let title = format!("{}d{} from {half_dice}, twice", trace.n, trace.faces);
    let caption = "Convolution is long multiplication without carries. No column needs another, so \
                   a thread can take any of them. This is how rayon shared them out in one run, \
                   slowed down so that a second thread had time to join in.";
    canvas.finish(sums + 84.0, "convolution", title, caption.into())
}
