//! Pictures: of each mechanism, from the trace of a real run, and of what it costs.
//!
//! A picture is a standalone SVG. One that can be stepped through holds a `<g class="frame">` for
//! each step, with a `data-caption`; all but one of them have `display="none"`. A group with
//! `data-since` belongs to that step and all later ones. Colour never carries a meaning alone: a
//! number, a sign or an outline says the same.

mod calls;
mod canvas;
mod convolution;
pub(crate) mod costs;
pub(crate) mod fourier;
mod grid;
mod limbs;
mod recurrence;
mod rows;
#[cfg(test)]
mod tests;
mod transform;
mod window;
mod words;

pub(crate) use self::canvas::Picture;
use crate::results::{Mechanism, Trace};

/// Draws a trace that [`Results::read`](crate::results::Results::read) would accept.
pub(crate) fn draw(trace: &Trace) -> Picture {
    match &trace.mechanism {
        Mechanism::Grid { ways } => grid::draw(trace, ways),
        Mechanism::CallTree { calls } => calls::tree(trace, calls),
        Mechanism::CallGraph { calls } => calls::graph(calls),
        Mechanism::Rows { rows } => rows::draw(trace, rows),
        Mechanism::Window { row, windows, .. } => window::draw(trace, row, windows),
        Mechanism::Convolution { half, entries } => convolution::draw(trace, half, entries),
        Mechanism::Transform { values, powers, probabilities } => {
            transform::draw(trace, values, powers, probabilities)
        }
        Mechanism::Recurrence { row, index, terms } => recurrence::draw(trace, row, *index, terms),
        Mechanism::Limbs { passes } => limbs::draw(trace, passes),
    }
}
