//! One entry of the answer, and the few earlier ones that it comes from.

use super::canvas::{CELL_HEIGHT, Canvas, Columns, MARGIN, Paint, Picture, WIDTH};
use crate::results::{Term, Trace};
use crate::svg::INK;

const JOIN: f64 = 20.0;
const FACTORS: f64 = 62.0;
const ROW: f64 = 112.0;

pub(super) fn draw(trace: &Trace, row: &[u32], index: usize, terms: &[Term]) -> Picture {
    let columns = Columns::new(MARGIN, row.len());
    let mut canvas = Canvas::default();
    for (column, ways) in row.iter().enumerate() {
        let paint = match terms.iter().find(|term| term.index == column) {
            Some(term) if term.factor < 0 => Paint::ORANGE,
            Some(_) => Paint::BLUE,
            None if column == index => Paint::YELLOW,
            None if 2 * column >= row.len() => Paint::GHOST,
            None => Paint::PLAIN,
        };
        canvas.cell(columns, column, ROW, ways, paint);
        canvas.note((columns.centre(column), ROW + 30.0), column);
    }
    canvas.note((WIDTH / 2.0, ROW + 52.0), "k");

    // Each term's line runs up through its factor, across, and down through the divisor.
    let (target, top_of_row) = (columns.centre(index), ROW - CELL_HEIGHT / 2.0);
    let mut sum = String::new();
    for term in terms {
        let x = columns.centre(term.index);
        let (sign, factor) = (if term.factor < 0 { "−" } else { "+" }, term.factor.unsigned_abs());
        canvas.line(&[(x, top_of_row), (x, FACTORS + 12.0)], INK);
        canvas.text((x, FACTORS), format!("×{factor}"));
        canvas.line(&[(x, FACTORS - 12.0), (x, JOIN), (target, JOIN)], INK);
        sum += &format!(" {sign} {factor} × {}", row[term.index]);
    }
    for term in terms {
        let (sign, paint) =
            if term.factor < 0 { ("−", Paint::ORANGE) } else { ("+", Paint::BLUE) };
        canvas.circle((columns.centre(term.index), JOIN), 11.0, paint);
        canvas.bold((columns.centre(term.index), JOIN), sign);
    }
    canvas.line(&[(target, JOIN), (target, FACTORS - 12.0)], INK);
    canvas.text((target, FACTORS), format!("÷{index}"));
    canvas.arrow((target, FACTORS + 12.0), (target, top_of_row - 2.0), INK);

    let sum = sum.trim_start_matches([' ', '+']);
    canvas.summary(ROW + 84.0, format!("({sum}) ÷ {index} = {}", row[index]));
    let title = format!("One entry of {}d{}", trace.n, trace.faces);
    let left_out = if terms.len() < 3 { " Those before the row's start are 0." } else { "" };
    let caption = format!(
        "Here k = {index}, and the entry comes from {} earlier ones of the same row.{left_out} The \
         dashed half is a mirror image.",
        terms.len()
    );
    canvas.finish(ROW + 104.0, "recurrence", title, caption)
}
