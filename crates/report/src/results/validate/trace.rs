//! A trace must be small enough to draw, and its indices must point at something.

use super::{Checked, all_within, each, require, within};
use crate::results::{Call, Mechanism, Trace};

const LONGEST: usize = 128;

pub(crate) fn trace(trace: &Trace) -> Checked {
    within("n", trace.n, 1..=1000)?;
    within("faces", trace.faces, 1..=20)?;
    let totals = (trace.n * (trace.faces - 1) + 1) as usize;
    match &trace.mechanism {
        Mechanism::Grid { ways } => {
            within("n", trace.n, 2..=2)?;
            whole_row("ways", ways, totals)
        }
        Mechanism::CallTree { calls } => {
            recursion(calls)?;
            let mut asked: Vec<usize> = calls.iter().flat_map(|call| call.asks.clone()).collect();
            asked.sort_unstable();
            require(asked.into_iter().eq(0..calls.len() - 1), "its calls do not form a tree")
        }
        Mechanism::CallGraph { calls } => recursion(calls),
        Mechanism::Rows { rows } => {
            within("the number of rows", rows.len(), 2..=8)?;
            let mut above = 0;
            each("rows", rows, LONGEST, |row| {
                drawable("it", row)?;
                each("", row, LONGEST, |sum| indices(&sum.of, above))?;
                above = row.len();
                Ok(())
            })
        }
        Mechanism::Window { row, prefix, windows } => {
            drawable("row", row)?;
            drawable("prefix", prefix)?;
            drawable("windows", windows)?;
            each("windows", windows, LONGEST, |window| {
                indices(&[window.end], prefix.len())?;
                indices(window.before.as_slice(), window.end)
            })
        }
        Mechanism::Convolution { half, entries } => {
            drawable("half", half)?;
            whole_row("entries", entries, 2 * half.len() - 1)?;
            each("entries", entries, LONGEST, |entry| {
                within("thread", entry.thread, 0..=63)?;
                each("pairs", &entry.pairs, LONGEST, |&(i, j)| indices(&[i, j], half.len()))
            })
        }
        Mechanism::Transform { values, powers, probabilities } => {
            whole_row("probabilities", probabilities, totals)?;
            [("values", values), ("powers", powers), ("probabilities", probabilities)]
                .into_iter()
                .try_for_each(|(name, list)| {
                    drawable(name, list)?;
                    all_within(name, list, -2.0..=2.0)
                })
        }
        Mechanism::Recurrence { row, index, terms } => {
            whole_row("row", row, totals)?;
            indices(&[*index], row.len())?;
            drawable("terms", terms)?;
            each("terms", terms, 8, |term| indices(&[term.index], *index))
        }
        Mechanism::Limbs { passes } => {
            drawable("passes", passes)?;
            each("passes", passes, 16, |pass| within("words", pass.words, 1..=16))
        }
    }
}

fn recursion(calls: &[Call]) -> Checked {
    drawable("calls", calls)?;
    let mut earlier = 0;
    each("calls", calls, LONGEST, |call| {
        within("dice", call.dice, 0..=16)?;
        indices(&call.asks, earlier)?;
        earlier += 1;
        let one_die_fewer = |&asked: &usize| calls[asked].dice + 1 == call.dice;
        require(call.asks.iter().all(one_die_fewer), "it may ask only about one die fewer")
    })
}

fn drawable<T>(name: &str, items: &[T]) -> Checked {
    within(&format!("the length of {name}"), items.len(), 1..=LONGEST)
}

fn whole_row<T>(name: &str, row: &[T], totals: usize) -> Checked {
    drawable(name, row)?;
    require(row.len() == totals, &format!("{name} must have {totals} entries"))
}

fn indices(indices: &[usize], length: usize) -> Checked {
    require(indices.len() <= LONGEST, "it has too many indices")?;
    require(indices.iter().all(|&index| index < length), "an index points past its list")
}
