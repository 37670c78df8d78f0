//! Pictures from which to count a cost. They are computed for the running example, not measured.

use super::canvas::{Canvas, Columns, MARGIN, Paint, Picture, WIDTH};
use super::words::{counted, dice};
use crate::example::{self, DICE, FACES};
use crate::svg::MUTED;

/// The answer itself, as bars.
pub(crate) fn answer() -> Picture {
    let row: Vec<u32> = example::row(DICE).into_iter().map(|ways| ways as u32).collect();
    let mut canvas = Canvas::default();
    let bottom = super::grid::tally(&mut canvas, (20.0, 170.0), DICE, &row, None);
    let rolls: u32 = row.iter().sum();
    canvas.summary(bottom + 30.0, format!("{rolls} rolls, but only {} totals", row.len()));
    let caption = format!("Divide the ways by {rolls} to get each total's probability.");
    canvas.finish(bottom + 50.0, "row", format!("The row of {DICE}d{FACES}"), caption)
}

/// The tree of every roll.
pub(crate) fn leaves() -> Picture {
    let place = |level: usize, index: usize| {
        let share = (index as f64 + 0.5) / FACES.pow(level as u32) as f64;
        (66.0 + share * (WIDTH - 66.0 - 38.0), 18.0 + 66.0 * level as f64)
    };
    let mut canvas = Canvas::default();
    // From the leaves up, so that each circle covers the ends of the lines below it.
    for level in (0..=DICE).rev() {
        let (nodes, y) = (FACES.pow(level as u32), place(level, 0).1);
        for index in 0..nodes {
            if let Some(above) = level.checked_sub(1) {
                canvas.stroke(&[place(above, index / FACES), place(level, index)], MUTED, 1.0);
            }
            let (radius, paint) =
                if level == DICE { (2.5, Paint::ORANGE.thin()) } else { (6.0, Paint::BLUE) };
            canvas.circle(place(level, index), radius, paint);
        }
        canvas.label(y, dice(level));
        canvas.tally(y, nodes);
    }
    let (bottom, rolls) = (place(DICE, 0).1, FACES.pow(DICE as u32));
    let product = vec![FACES.to_string(); DICE].join(" × ");
    canvas.summary(bottom + 36.0, format!("{product} = {rolls} leaves"));
    let title = format!("Every roll of {DICE}d{FACES}");
    canvas.finish(bottom + 56.0, "leaves", title, "A path from the top to a leaf is one roll.")
}

/// The part of the table that an algorithm works on.
#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// All of it, with the example's rows set off from those for twice the dice.
    Whole,
    /// All of it, two rows at a time.
    TwoRows,
    /// All of it, at a price for each entry that does not depend on the faces.
    Slid,
    /// The left half of the last row.
    LastRow,
}

/// The table of every row, for twice the example's dice.
pub(crate) fn triangle(part: Part) -> Picture {
    const ROWS: usize = 2 * DICE;
    const STEP: f64 = 30.0;
    let width = |count: usize| count * (FACES - 1) + 1;
    let entries = |rows: usize| (1..=rows).map(width).sum::<usize>();
    let columns = Columns::new(66.0, width(ROWS) + 2);
    let (mut canvas, mut worked) = (Canvas::default(), 0);
    for count in 1..=ROWS {
        let y = STEP * count as f64 - 12.0;
        let is_left = |index: usize| 2 * index < width(count);
        let paint = |index: usize| match part {
            Part::Whole if count > DICE => Some(Paint::ORANGE),
            Part::Whole => Some(Paint::BLUE),
            Part::TwoRows => (count + 2 > ROWS).then_some(Paint::BLUE),
            Part::Slid => Some(Paint::BLUE),
            Part::LastRow => (count == ROWS && is_left(index)).then_some(Paint::BLUE),
        };
        for index in 0..width(count) {
            let paint = paint(index).map_or(Paint::GHOST, Paint::thin);
            canvas.rectangle((columns.centre(index), y), (columns.width - 3.0, STEP - 6.0), paint);
        }
        let painted = (0..width(count)).filter_map(paint).count();
        worked += painted;
        canvas.label(y, dice(count));
        if painted > 0 {
            canvas.tally(y, painted);
        }
    }
    let all = entries(ROWS);
    let ratio = |rows: usize| entries(2 * rows) as f64 / entries(rows) as f64;
    let (summary, caption) = match part {
        Part::Whole => (
            format!("{} questions for {DICE} dice, {all} for {ROWS}", entries(DICE)),
            format!(
                "A cell is one question. Doubling gives only {:.1} times as many here, but {:.2} from \
                 100 dice to 200.",
                ratio(DICE),
                ratio(100)
            ),
        ),
        Part::TwoRows => (
            format!("{all} entries made, at most {worked} kept"),
            "Time is the triangle's area, but memory is only its width.".into(),
        ),
        Part::Slid => (
            format!("{all} entries, at 2 operations each"),
            "Each entry is cheaper, but there are as many as before.".into(),
        ),
        Part::LastRow => (
            format!("{worked} of {all} entries worked out"),
            "The triangle is gone. Only the last row is made, and half of that is mirrored.".into(),
        ),
    };
    let bottom = STEP * ROWS as f64;
    canvas.summary(bottom + 28.0, summary);
    canvas.finish(bottom + 48.0, "triangle", format!("The table for {ROWS}d{FACES}"), caption)
}

/// The products in each of three squarings.
pub(crate) fn squares() -> Picture {
    const CELL: f64 = 14.0;
    const FLOOR: f64 = 196.0;
    let (mut canvas, mut left, mut products) = (Canvas::default(), 3.0 * MARGIN, Vec::new());
    for count in [1, 2, 4] {
        let side = example::row(count).len();
        let length = CELL * side as f64;
        let (centre, top) = (left + length / 2.0, FLOOR - length);
        let paint = if count == 4 { Paint::ORANGE } else { Paint::BLUE };
        canvas.rectangle((centre, FLOOR - length / 2.0), (length, length), paint);
        for offset in (1..side).map(|line| CELL * line as f64) {
            let (x, y) = (left + offset, top + offset);
            canvas.stroke(&[(x, top), (x, FLOOR)], paint.outline, 0.5);
            canvas.stroke(&[(left, y), (left + length, y)], paint.outline, 0.5);
        }
        canvas.note((centre, FLOOR + 20.0), format!("to {}", dice(2 * count)));
        canvas.text((centre, FLOOR + 44.0), format!("{side} × {side}"));
        products.push((side * side) as u32);
        left += length + 48.0;
    }
    let sum = super::words::sum(&products, products.iter().sum());
    canvas.summary(FLOOR + 76.0, format!("{sum} products"));
    let caption = "A small square is one product. The last doubling is most of the work.";
    canvas.finish(FLOOR + 96.0, "squares", format!("Doubling up to 8d{FACES}"), caption)
}

/// How the counts lengthen.
pub(crate) fn digits() -> Picture {
    let (mut canvas, mut y) = (Canvas::default(), -10.0);
    for count in (0..5).map(|doublings| DICE << doublings) {
        let most = example::row(count).into_iter().max().unwrap_or(0).to_string();
        y += 40.0;
        canvas.label(y, dice(count));
        canvas.note((122.0, y), counted(most.len(), "digit", "digits"));
        canvas.tally(y, most);
    }
    canvas.summary(y + 44.0, "twice the dice, about twice the digits");
    let title = format!("Ways to roll the likeliest total, with d{FACES}s");
    canvas.finish(y + 64.0, "digits", title, "A 64-bit word holds about 19 digits.")
}
