//! The same arithmetic on long numbers: a pass for each operation, or one pass for them all.

use super::canvas::{CELL_HEIGHT, Canvas, MARGIN, Paint, Picture, WIDTH};
use super::words::counted;
use crate::results::{Pass, Trace};
use crate::svg::INK;

const LINE: f64 = CELL_HEIGHT - 4.0;
const GRID_WIDTH: f64 = 148.0;
const TOP: f64 = 84.0;

/// Both sides show the same grid, with an operation on each line and a word in each column. They
/// differ in the order in which it is visited.
pub(super) fn draw(trace: &Trace, passes: &[Pass]) -> Picture {
    let words = passes.iter().map(|pass| pass.words as usize).max().unwrap_or(1);
    let step = GRID_WIDTH / words as f64;
    let (apart, fused) = (74.0, WIDTH - MARGIN - GRID_WIDTH - 12.0);
    let across = |left: f64, word: usize| left + (word as f64 + 0.5) * step;
    let down = |line: usize| TOP + line as f64 * (LINE + 6.0);
    let last = passes.len() - 1;
    let mut canvas = Canvas::default();

    for (line, pass) in passes.iter().enumerate() {
        let (y, length) = (down(line), pass.words as usize);
        let paint = if pass.allocates { Paint::ORANGE } else { Paint::PLAIN };
        canvas.label(y, &pass.operation);
        for word in 0..length {
            canvas.rectangle((across(apart, word), y), (step - 3.0, LINE), paint);
        }
        canvas.arrow((across(apart, 0), y), (across(apart, length - 1), y), INK);
        if pass.allocates {
            canvas.note((apart + GRID_WIDTH + 22.0, y), "new");
        }
    }
    for word in 0..words {
        let x = across(fused, word);
        let size = (step - 3.0, down(last) - TOP + LINE);
        canvas.rectangle((x, TOP.midpoint(down(last))), size, Paint::BLUE);
        canvas.arrow((x, TOP), (x, down(last)), INK);
    }

    let new_numbers = passes.iter().filter(|pass| pass.allocates).count();
    let bottom = down(last) + 36.0;
    for (left, heading, passes, new_numbers) in
        [(apart, "separate", passes.len(), new_numbers), (fused, "fused", 1, 0)]
    {
        let middle = left + GRID_WIDTH / 2.0;
        canvas.bold((middle, 16.0), heading);
        canvas.note((middle, TOP - 32.0), format!("words 1 to {words}"));
        canvas.bold((middle, bottom), counted(passes, "pass", "passes"));
        canvas.text((middle, bottom + 22.0), counted(new_numbers, "allocation", "allocations"));
    }

    let title = format!("One entry of {}d{}, word by word", trace.n, trace.faces);
    let caption = "On the left, as traced in the plain recurrence, each operation sweeps a whole \
                   number through memory. On the right the same work is reordered: each word goes \
                   through every operation in a register, and is stored once, in the table.";
    canvas.finish(bottom + 42.0, "limbs", title, caption)
}
