//! A picture of each mechanism, drawn from the trace of a real run.
//!
//! A picture is a standalone SVG. One that can be stepped through holds a `<g class="frame">` for
//! each step, with a `data-caption`; all but one of them have `display="none"`. Colour never
//! carries a meaning alone: a number, a sign or an outline says the same.

mod calls;
mod canvas;
mod convolution;
mod grid;
mod limbs;
mod recurrence;
mod rows;
#[cfg(test)]
mod tests;
mod transform;
mod window;

use crate::results::{Mechanism, Trace};

/// A drawing, and the words that go with it.
pub(crate) struct Picture {
    /// A stem for its file's name.
    pub(crate) name: &'static str,
    pub(crate) title: String,
    pub(crate) caption: String,
    pub(crate) svg: String,
}

/// Draws a trace that [`Results::read`](crate::results::Results::read) would accept.
pub(crate) fn draw(trace: &Trace) -> Picture {
    match &trace.mechanism {
        Mechanism::Grid { ways } => grid::draw(trace, ways),
        Mechanism::CallTree { calls } => calls::tree(trace, calls),
        Mechanism::CallGraph { calls } => calls::graph(calls),
        Mechanism::Rows { rows } => rows::draw(trace, rows),
        Mechanism::Window { row, prefix, windows } => window::draw(trace, row, prefix, windows),
        Mechanism::Convolution { half, entries } => convolution::draw(trace, half, entries),
        Mechanism::Transform { values, powers, probabilities } => {
            transform::draw(trace, values, powers, probabilities)
        }
        Mechanism::Recurrence { row, index, terms } => recurrence::draw(trace, row, *index, terms),
        Mechanism::Limbs { passes } => limbs::draw(trace, passes),
    }
}

fn dice(count: usize) -> String {
    counted(count, "die", "dice")
}

fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

fn joined_by_plus(terms: impl IntoIterator<Item = u32>) -> String {
    terms.into_iter().map(|term| term.to_string()).collect::<Vec<_>>().join(" + ")
}
