//! The chapter on log-log axes, on O, Ω and Θ, and on best, worst and average cases.

use askama::Template;
use dicesum_growth::Class;

use super::lesson::figure;
use crate::chart::{Axis, Chart, Line, Shape, Style, Unit};
use crate::example::{DICE, FACES};
use crate::figure::Figure;
use crate::page::gallery::Gallery;
use crate::page::study::evidence::{Bounds, Count};
use crate::page::study::{Known, Study, Timing, against_dice};
use crate::page::words::InWords;
use crate::units::superscript;

#[derive(Template)]
#[template(path = "course/growth.html")]
pub(super) struct Growth {
    linear: Option<Figure>,
    /// The counts of a linear algorithm, without its name.
    mystery: Option<Figure>,
    /// The bounds on the times of `rolling`, with a chart of them and one of looser ones.
    bounds: Option<(Bounds, Option<Figure>, Option<Figure>)>,
    /// The totals of the running example, to search among.
    totals: std::ops::RangeInclusive<usize>,
}

impl Growth {
    pub(super) fn new(study: &Study, gallery: &mut Gallery) -> Self {
        let in_class = |known: Known, class| known.doubling(class, study).and(known.timing(study));
        let so_far = [Known::Naive, Known::Memo, Known::Rolling].map(|it| it.timing(study));
        let linear = Chart {
            title: "The same times, on linear axes".to_owned(),
            x: Axis::linear("dice, n", Unit::Whole).starting_at(0.0),
            y: Axis::linear("time", Unit::Seconds).starting_at(0.0),
            lines: so_far.into_iter().flatten().map(Timing::line).collect(),
        };
        let bounds = in_class(Known::Rolling, Class::Quadratic).and_then(|timing| {
            let bounds = Bounds::new(&timing.series.points)?;
            let tight = between(timing, &bounds, "A ceiling and a floor of one slope", [2, 2]);
            let loose = between(timing, &bounds, "A steeper ceiling, and a flatter floor", [1, 3]);
            let tight = figure(gallery, "tight-bounds", &tight);
            Some((bounds, tight, figure(gallery, "loose-bounds", &loose)))
        });
        let mystery = in_class(Known::Recurrence, Class::Linear).and_then(|timing| {
            let line = Line::new("?", Style::INK, Count::Operations.along(timing.series));
            let title = "The work of one algorithm".to_owned();
            figure(gallery, "mystery", &against_dice(title, "operations", Unit::Number, vec![line]))
        });
        let linear = figure(gallery, "linear-axes", &linear);
        Self { linear, mystery, bounds, totals: DICE..=DICE * FACES }
    }
}

/// The times of a quadratic algorithm between powers of *n*, which meet its `bounds` at one die.
fn between(timing: &Timing, bounds: &Bounds, title: &str, [floor, ceiling]: [i32; 2]) -> Chart {
    let ends = [timing.series.points[0].n as f64, timing.last().n as f64];
    let bound = |sign: &str, factor: f64, power: i32| {
        let raised = if power == 1 { String::new() } else { superscript(power.into()) };
        let points = ends.map(|n| (n, factor * n.powi(power)));
        Line::new(format!("{sign}(n{raised})"), Style::GUIDE, points).shaped(Shape::Curve)
    };
    let lines =
        vec![bound("Ω", bounds.below, floor), bound("O", bounds.above, ceiling), timing.line()];
    // A plain log axis draws no slope guides, which the bounds replace.
    let x = Axis::log("dice, n (log scale)", Unit::Whole);
    Chart { x, ..against_dice(title.to_owned(), "time", Unit::Seconds, lines) }
}
