//! A recursion's calls: as a tree, and folded into a graph.

use std::collections::BTreeMap;

use super::canvas::{Canvas, Columns, GREY, Paint, Place, WIDTH};
use super::{Picture, counted, dice};
use crate::results::{Call, Trace};

const LEFT: f64 = 66.0;
const LEVEL: f64 = 72.0;
const RADIUS: f64 = 17.0;

/// A number of dice and a total.
type Question = (u32, u32);

pub(super) fn tree(trace: &Trace, calls: &[Call]) -> Picture {
    let columns = Columns::new(LEFT, calls.iter().filter(|call| call.asks.is_empty()).count());
    let (mut across, mut leaves) = (Vec::<f64>::new(), 0);
    for call in calls {
        if call.asks.is_empty() {
            across.push(columns.centre(leaves));
            leaves += 1;
        } else {
            let below: f64 = call.asks.iter().map(|&asked| across[asked]).sum();
            across.push(below / call.asks.len() as f64);
        }
    }

    let (mut canvas, bottom) = nodes(calls, &across);
    let summary =
        format!("{} calls, for {} different questions", calls.len(), times_asked(calls).len());
    canvas.bold((WIDTH / 2.0, bottom + 44.0), summary);
    let root = &calls[calls.len() - 1];
    let title = format!("In how many ways can {}d{} total {}?", trace.n, trace.faces, root.total);
    let caption = "Each circle is a call, and shows the total that its dice must make. Circles of \
                   one colour ask the same question, and each works it out afresh. Calls for no \
                   dice or for an impossible total are left out.";
    canvas.finish(bottom + 64.0, "call-tree", title, caption.into())
}

pub(super) fn graph(calls: &[Call]) -> Picture {
    let place_in_level = |(index, call): (usize, &Call)| {
        let in_level =
            |calls: &[Call]| calls.iter().filter(|other| other.dice == call.dice).count();
        let share = (in_level(&calls[..index]) as f64 + 0.5) / in_level(calls) as f64;
        LEFT - 30.0 + share * (WIDTH - LEFT)
    };
    let across: Vec<f64> = calls.iter().enumerate().map(place_in_level).collect();

    let (mut canvas, bottom) = nodes(calls, &across);
    for (call, &x) in calls.iter().zip(&across) {
        let ways = counted(call.ways as usize, "way", "ways");
        canvas.note((x + RADIUS + 34.0, height(calls, call.dice)), ways);
    }
    let unfolded = times_asked(calls).into_values().fold(0, u64::saturating_add);
    let summary = format!("{} answers worked out, in place of {unfolded}", calls.len());
    canvas.bold((WIDTH / 2.0, bottom + 44.0), summary);
    let caption = "The circles of one colour have become one. Its ways, written beside it, are \
                   worked out on the first call and read from the cache on every other.";
    canvas.finish(bottom + 64.0, "call-graph", "The same tree, folded".into(), caption.into())
}

/// Draws each call at its place `across`, and returns the height of the lowest.
fn nodes(calls: &[Call], across: &[f64]) -> (Canvas, f64) {
    let mut canvas = Canvas::default();
    let place = |index: usize| -> Place { (across[index], height(calls, calls[index].dice)) };
    for (index, call) in calls.iter().enumerate() {
        for &asked in &call.asks {
            let ((x, y), (asked_x, asked_y)) = (place(index), place(asked));
            canvas.line(&[(x, y + RADIUS), (asked_x, asked_y - RADIUS)], GREY);
        }
    }

    let asked = times_asked(calls);
    let repeated: Vec<&Question> = asked.keys().filter(|question| asked[question] > 1).collect();
    for (index, call) in calls.iter().enumerate() {
        let group = repeated.iter().position(|&&question| question == (call.dice, call.total));
        canvas.circle(place(index), RADIUS, group.map_or(Paint::PLAIN, Paint::of_group));
        canvas.text(place(index), call.total);
    }

    let mut levels: Vec<u32> = asked.keys().map(|&(dice, _)| dice).collect();
    levels.dedup();
    for &level in &levels {
        canvas.label(height(calls, level), dice(level as usize));
    }
    (canvas, height(calls, levels[0]))
}

fn height(calls: &[Call], dice: u32) -> f64 {
    let top = calls.iter().map(|call| call.dice).max().unwrap_or(dice);
    RADIUS + 10.0 + f64::from(top - dice) * LEVEL
}

/// How often each question comes up without a cache: the number of paths to it from the root.
fn times_asked(calls: &[Call]) -> BTreeMap<Question, u64> {
    let mut paths = vec![0_u64; calls.len()];
    paths[calls.len() - 1] = 1;
    let mut times = BTreeMap::<Question, u64>::new();
    for (index, call) in calls.iter().enumerate().rev() {
        for &asked in &call.asks {
            paths[asked] = paths[asked].saturating_add(paths[index]);
        }
        let count = times.entry((call.dice, call.total)).or_default();
        *count = count.saturating_add(paths[index]);
    }
    times
}
