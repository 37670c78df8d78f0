//! The answer itself as *n* grows, against the normal curve.

use std::f64::consts::{LOG10_E, TAU};

use askama::Template;

use crate::chart::{Anchor, Axis, Chart, Layout, Line, Shape, Style, Unit};
use crate::figure::Figure;
use crate::page::gallery::Gallery;
use crate::page::words::InWords;
use crate::results::{Distribution, Probability, Results};

/// The linear chart reaches this many standard deviations from the mean.
const REACH: f64 = 4.0;

#[derive(Template)]
#[template(path = "sections/distributions.html")]
pub(in crate::page) struct Distributions {
    pools: Vec<Pool>,
}

struct Pool {
    n: u64,
    charts: Vec<Figure>,
    peak: Estimate,
    lowest: Estimate,
}

/// A total's probability, and the normal curve's height there, both as logarithms.
struct Estimate {
    total: u64,
    actual: f64,
    normal: f64,
}

impl Estimate {
    fn error(&self) -> f64 {
        (10_f64.powf(self.normal - self.actual) - 1.0).abs()
    }
}

impl Distributions {
    pub(in crate::page) fn new(results: &Results, gallery: &Gallery) -> Self {
        let pool = |pool: &Distribution| {
            let estimate = |&Probability { total, log10 }: &Probability| Estimate {
                total,
                actual: log10,
                normal: log10_normal(pool, total as f64),
            };
            let off_centre = |it: &&Probability| (it.total as f64 - pool.mean).abs();
            let peak =
                pool.probabilities.iter().min_by(|a, b| off_centre(a).total_cmp(&off_centre(b)));
            let charts = [("linear", linear(pool)), ("log", logarithmic(pool))];
            let figure = |(scale, chart): &(&str, Chart)| {
                let file = format!("distribution-{}d{}-{scale}", pool.n, pool.faces);
                gallery.add(&file, chart, Layout::HALF)
            };
            Some(Pool {
                n: pool.n,
                charts: charts.iter().filter_map(figure).collect(),
                peak: estimate(peak?),
                lowest: estimate(pool.probabilities.first()?),
            })
        };
        Self { pools: results.distributions.iter().filter_map(pool).collect() }
    }
}

/// The logarithm of the height of the normal curve that has the pool's mean and spread.
fn log10_normal(pool: &Distribution, total: f64) -> f64 {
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
        x: Axis::linear("total", Unit::Whole),
        y: Axis::linear("probability", Unit::Percent).starting_at(0.0),
        lines: vec![dice.shaped(shape), normal.labelled_at(Anchor::Along(0.68))],
    }
}

fn logarithmic(pool: &Distribution) -> Chart {
    let [dice, normal] = lines(pool, pool.mean - pool.n as f64, |log10| log10);
    Chart {
        title: format!("{}: every total", pool.n.dice()),
        x: Axis::linear("total", Unit::Whole),
        y: Axis::linear("probability (log scale)", Unit::PowerOfTen),
        lines: vec![dice.labelled_at(Anchor::End), normal],
    }
}
