//! Where each line's label goes: near its line, and clear of other labels and lines.

use std::f64::consts::TAU;

use super::geometry::{Area, distance};
use crate::svg::Pixel;

/// A label further than this from its point is tied to it with a thin line.
pub(super) const ADRIFT: f64 = 13.0;

/// A label that needs a place.
pub(super) struct Wanted {
    pub(super) anchor: Pixel,
    pub(super) width: f64,
    pub(super) height: f64,
}

/// A place within `bounds` for each label, given the segments that the chart draws.
///
/// Labels of lines that reach the right of `plot` are stacked in the margin there. The others
/// take turns to move to their best spot, given where the rest are.
pub(super) fn place(
    wanted: &[Wanted],
    plot: Area,
    bounds: Area,
    ink: &[(Pixel, Pixel)],
) -> Vec<Area> {
    let mut places = stack_in_margin(wanted, plot, bounds);
    let free: Vec<usize> = (0..wanted.len()).filter(|&index| places[index].is_none()).collect();
    for &index in free.iter().chain(free.iter().rev()).chain(&free) {
        places[index] = None;
        let others: Vec<(Pixel, Area)> = (wanted.iter().zip(&places))
            .filter_map(|(other, &place)| Some((other.anchor, place?)))
            .collect();
        let (anchor, mut least) = (wanted[index].anchor, f64::INFINITY);
        for area in candidates(&wanted[index], bounds) {
            // A spot costs at least its distance, so most need not be tried against every segment.
            if distance(anchor, area.nearest(anchor)) < least {
                let cost = cost(area, anchor, &others, wanted, ink);
                if cost < least {
                    (least, places[index]) = (cost, Some(area));
                }
            }
        }
    }
    places.into_iter().flatten().collect()
}

/// Whether a line that ends at `x` is labelled in the right margin.
pub(super) fn reaches_margin(x: f64, plot: Area) -> bool {
    x > plot.right - 0.05 * plot.width()
}

fn stack_in_margin(wanted: &[Wanted], plot: Area, bounds: Area) -> Vec<Option<Area>> {
    let left = plot.right + 6.0;
    let fits = |label: &Wanted| left + label.width <= bounds.right;
    let mut stack: Vec<(usize, f64)> = (wanted.iter().enumerate())
        .filter(|(_, label)| reaches_margin(label.anchor.0, plot) && fits(label))
        .map(|(index, label)| (index, label.anchor.1))
        .collect();
    stack.sort_by(|a, b| a.1.total_cmp(&b.1));

    // Push the labels apart downwards, and then back up from the bottom.
    let mut floor = bounds.top;
    for (index, y) in &mut stack {
        *y = y.max(floor + wanted[*index].height / 2.0);
        floor = *y + wanted[*index].height / 2.0 + 1.0;
    }
    let mut ceiling = bounds.bottom;
    let mut places = vec![None; wanted.len()];
    for &(index, y) in stack.iter().rev() {
        let Wanted { width, height, .. } = wanted[index];
        let area = Area::around((left + width / 2.0, y.min(ceiling - height / 2.0)), width, height);
        ceiling = area.top - 1.0;
        places[index] = (area.top >= bounds.top - 1.0).then_some(area);
    }
    places
}

/// Spots in rings around the label's point.
fn candidates(label: &Wanted, bounds: Area) -> impl Iterator<Item = Area> {
    const DIRECTIONS: u32 = 24;
    let &Wanted { anchor: (x, y), width, height } = label;
    let centres = Area::around(bounds.centre(), bounds.width() - width, bounds.height() - height);
    [7.0, 12.0, 20.0, 30.0, 44.0, 60.0, 85.0, 120.0].into_iter().flat_map(move |gap| {
        (0..DIRECTIONS).map(move |turn| {
            let (sin, cos) = (TAU * f64::from(turn) / f64::from(DIRECTIONS)).sin_cos();
            let across = cos * gap + (1.5 * cos).clamp(-1.0, 1.0) * width / 2.0;
            let down = sin * gap + (3.0 * sin).clamp(-1.0, 1.0) * height / 2.0;
            Area::around(centres.nearest((x + across, y - down)), width, height)
        })
    })
}

/// How bad a spot is: its distance in pixels from its point, plus penalties for what it covers.
fn cost(
    area: Area,
    anchor: Pixel,
    others: &[(Pixel, Area)],
    all: &[Wanted],
    ink: &[(Pixel, Pixel)],
) -> f64 {
    let gap_to = |point: Pixel| distance(point, area.nearest(point));
    let padded = area.grown(3.0);
    let hidden = ink.iter().filter_map(|&(from, to)| padded.clip_segment(from, to));
    let hidden: f64 = hidden.map(|(from, to)| distance(from, to) + 5.0).sum();
    let nearer_lines = all.iter().filter(|other| gap_to(other.anchor) < gap_to(anchor) + 2.0);

    let mut cost = gap_to(anchor) + 3.0 * hidden + 12.0 * nearer_lines.count() as f64;
    for &(other_anchor, other) in others {
        if area.grown(2.0).overlaps(other) {
            cost += 1e5;
        }
        let crosses_tie = area.clip_segment(other_anchor, other.nearest(other_anchor)).is_some()
            || other.clip_segment(anchor, area.nearest(anchor)).is_some();
        if crosses_tie {
            cost += 150.0;
        }
    }
    cost
}
