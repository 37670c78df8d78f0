//! The chapter on log-log axes, and on O, Ω and Θ.

use askama::Template;
use dicesum_growth::Class;

use super::lesson::{doubling, figure, times};
use crate::chart::{Axis, Line, Shape, Style, Unit};
use crate::figure::Figure;
use crate::page::gallery::Gallery;
use crate::page::study::evidence::Count;
use crate::page::study::{Study, Timing, against_dice};
use crate::page::words::InWords;
use crate::results::{Numbers, Point};
use crate::units::superscript;

/// Below this many dice a time is mostly overhead, so the bounds are not fitted to it.
const SETTLED: u64 = 8;

/// The bounds keep at least this factor clear of the times, so that the three lines stand apart.
const CLEARANCE: f64 = 1.5;

#[derive(Template)]
#[template(path = "course/growth.html")]
pub(super) struct Growth {
    linear: Option<Figure>,
    /// The counts of a linear algorithm, without its name.
    mystery: Option<Figure>,
    bounds: Option<Bounds>,
}

/// Two multiples of *n*² that the times of `rolling` lie between.
struct Bounds {
    below: f64,
    above: f64,
    /// The number of dice from which they do.
    from: u64,
    tight: Option<Figure>,
    loose: Option<Figure>,
}

impl Growth {
    pub(super) fn new(study: &Study, gallery: &mut Gallery) -> Self {
        let timing = |name| study.timing(name, Numbers::Float);
        let in_class = |name, class| doubling(study, name, class).and_then(|_| timing(name));
        let mut linear = times(study, "rolling", &[]);
        linear.title = "The same times, on linear axes".to_owned();
        linear.lines =
            ["naive", "memo", "rolling"].into_iter().filter_map(timing).map(Timing::line).collect();
        linear.x = Axis::linear("dice, n", Unit::Whole).starting_at(0.0);
        linear.y = Axis::linear("time", Unit::Seconds).starting_at(0.0);

        let mystery = in_class("recurrence", Class::Linear).and_then(|timing| {
            let line = Line::new("?", Style::INK, Count::Operations.along(timing.series));
            let title = "The work of one algorithm".to_owned();
            figure(gallery, "mystery", &against_dice(title, "operations", Unit::Number, vec![line]))
        });
        Self {
            linear: figure(gallery, "linear-axes", &linear),
            mystery,
            bounds: in_class("rolling", Class::Quadratic)
                .and_then(|timing| Bounds::new(timing, gallery)),
        }
    }
}

impl Bounds {
    fn new(timing: &Timing, gallery: &mut Gallery) -> Option<Self> {
        let points = &timing.series.points;
        let factor = |point: &Point| point.seconds / (point.n as f64).powi(2);
        let settled = || points.iter().filter(|point| point.n >= SETTLED).map(factor);
        let below = 10_f64.powf((settled().reduce(f64::min)? / CLEARANCE).log10().floor());
        let above = 10_f64.powf((settled().reduce(f64::max)? * CLEARANCE).log10().ceil());
        let between = points.iter().rev().take_while(|it| (below..=above).contains(&factor(it)));
        let from = between.last()?.n;

        let ends = [points[0].n as f64, timing.last().n as f64];
        let bound = |sign: &str, factor: f64, power: i32| {
            let raised = if power == 1 { String::new() } else { superscript(power.into()) };
            let points = ends.map(|n| (n, factor * n.powi(power)));
            Line::new(format!("{sign}(n{raised})"), Style::GUIDE, points).shaped(Shape::Curve)
        };
        let mut chart = |name: &str, title: &str, floor: i32, ceiling: i32| {
            let lines = vec![bound("Ω", below, floor), bound("O", above, ceiling), timing.line()];
            let mut chart = against_dice(title.to_owned(), "time", Unit::Seconds, lines);
            // A plain log axis draws no slope guides, which the bounds replace.
            chart.x = Axis::log("dice, n (log scale)", Unit::Whole);
            figure(gallery, name, &chart)
        };
        let tight = chart("tight-bounds", "A ceiling and a floor of one slope", 2, 2);
        let loose = chart("loose-bounds", "A steeper ceiling, and a flatter floor", 1, 3);
        Some(Self { below, above, from, tight, loose })
    }
}
