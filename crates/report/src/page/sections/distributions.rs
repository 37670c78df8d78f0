//! The answer itself as *n* grows, against the normal curve.

use std::f64::consts::{LOG10_E, TAU};

use crate::chart::{Anchor, Axis, Chart, Line, Shape, Style, Unit};
use crate::figure::Figure;
use crate::page::gallery::Gallery;
use crate::page::words::InWords;
use crate::results::{Distribution, Probability};

/// The linear chart reaches this many standard deviations from the mean.
const REACH: f64 = 4.0;

pub(super) fn figures(pool: &Distribution, gallery: &Gallery) -> Vec<Figure> {
    let figure = |(scale, chart)| {
        gallery.add(&format!("distribution-{}d{}-{scale}", pool.n, pool.faces), &chart)
    };
    [("linear", linear(pool)), ("log", logarithmic(pool))].into_iter().filter_map(figure).collect()
}

/// The total that is nearest to the mean, and the normal curve's relative error there.
pub(super) fn error_at_peak(pool: &Distribution) -> Option<(u64, f64)> {
    let off_centre = |it: &Probability| (it.total as f64 - pool.mean).abs();
    let peak = pool.probabilities.iter().min_by(|a, b| off_centre(a).total_cmp(&off_centre(b)))?;
    let share = 10_f64.powf(log10_normal(pool, peak.total as f64) - peak.log10);
    Some((peak.total, (share - 1.0).abs()))
}

/// The logarithm of the height of the normal curve that has the pool's mean and spread.
pub(super) fn log10_normal(pool: &Distribution, total: f64) -> f64 {
    let deviations = (total - pool.mean) / pool.standard_deviation;
    -deviations * deviations / 2.0 * LOG10_E - (pool.standard_deviation * TAU.sqrt()).log10()
}

/// The dice and the normal curve within `reach` of the mean, at the heights that `height` gives
/// for their logarithms.
fn lines(pool: &Distribution, reach: f64, height: fn(f64) -> f64) -> [Line; 2] {
    const POINTS: f64 = 60.0;
    let totals = pool.probabilities.iter().map(|it| (it.total as f64, height(it.log10)));
    let totals = totals.filter(|(total, _)| (total - pool.mean).abs() <= reach);
    // Put the curve's points on whole totals where possible: only those show a value on request.
    let (first, last) = ((pool.mean - reach).ceil(), (pool.mean + reach).floor());
    let width = (last - first).max(1.0);
    let (segments, per_total) = match (POINTS / width).floor() {
        0.0 => (POINTS, 1.0),
        per_total => (width * per_total, per_total),
    };
    let normal = (0..=segments as u32)
        .map(|step| first + (width * per_total * f64::from(step) / segments).round() / per_total)
        .map(|total| (total, height(log10_normal(pool, total))));
    [
        Line::new(pool.n.dice(), Style::contrasting(0), totals).labelled_at(Anchor::Peak),
        Line::curve("normal", Style::contrasting(1).dashed(), normal),
    ]
}

fn linear(pool: &Distribution) -> Chart {
    let reach = (REACH * pool.standard_deviation).min(pool.mean - pool.n as f64 + 1.0);
    let [dice, normal] = lines(pool, reach, |log10| 10_f64.powf(log10));
    let unbroken = dice.points.windows(2).all(|pair| pair[1].x - pair[0].x == 1.0);
    let shape = if unbroken && dice.points.len() < 60 { Shape::Bars } else { Shape::Dots };
    Chart {
        title: format!("{}: the middle", pool.n.dice()),
        x: Axis::totals(),
        y: Axis::linear("probability", Unit::Percent).starting_at(0.0),
        lines: vec![dice.shaped(shape), normal.labelled_at(Anchor::Along(0.68))],
    }
}

fn logarithmic(pool: &Distribution) -> Chart {
    let [dice, normal] = lines(pool, pool.mean - pool.n as f64, |log10| log10);
    Chart {
        title: format!("{}: every total", pool.n.dice()),
        x: Axis::totals(),
        y: Axis::linear("probability", Unit::PowerOfTen),
        lines: vec![dice.labelled_at(Anchor::End), normal],
    }
}
