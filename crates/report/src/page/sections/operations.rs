//! The counts, and how far they explain the times.

use askama::Template;

use crate::chart::{Axis, Chart, Line, Shape, Unit};
use crate::page::gallery::{Gallery, Views};
use crate::page::study::{Account, Cause, Study, Takeover, Timing, against_dice, counted};
use crate::page::words::{InWords, kind};
use crate::results::{self, Numbers, Point};

/// With fewer dice a call is nearly all overhead, which would squash the rest of a chart of costs.
const FEWEST_DICE: u64 = 4;

#[derive(Template)]
#[template(path = "sections/operations.html")]
pub(in crate::page) struct Operations<'a> {
    study: &'a Study<'a>,
    counts: Views,
    fits: Views,
    per_step: Views,
    /// The time for each step of every control variant, beside that of its parent.
    controls: Views,
}

impl<'a> Operations<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>, gallery: &mut Gallery) -> Self {
        let counts = work_done(study, gallery);
        let per_step = gallery.for_each_kind("time-per-count", |numbers| {
            let title = format!("Time ÷ count, with {} (dashed: modelled)", kind(&numbers));
            time_per_count(title, numbers, study.main_timings(numbers))
        });
        let controls = gallery.for_each_kind("controls", |numbers| {
            let is_control = |timing: &&Timing| {
                let cause = timing.method.and_then(|method| method.control_for.as_ref());
                timing.series.numbers == numbers && cause.is_some()
            };
            let with_parent = |control: &'a Timing<'a>| {
                let parent = control.algorithm.variant_of.as_deref();
                parent.and_then(|name| study.timing(name, numbers)).into_iter().chain([control])
            };
            let title = format!("Time ÷ count, with {} (dashed: controls)", kind(&numbers));
            time_per_count(
                title,
                numbers,
                study.timings.iter().filter(is_control).flat_map(with_parent),
            )
        });
        let fits = gallery.for_each_kind("fit", |numbers| {
            let both = |timing: &Timing| {
                let fit = timing.account.map(|account| {
                    let fit = line(timing, |_, count| Some(account.seconds(count)));
                    Line { label: String::new(), ..fit.shaped(Shape::Curve) }
                });
                fit.into_iter().chain([timing.line().shaped(Shape::Dots)])
            };
            let title =
                format!("Times (dots) and the fit from counts (lines), with {}", kind(&numbers));
            against_dice(
                title,
                "time",
                Unit::Seconds,
                study.main_timings(numbers).flat_map(both).collect(),
            )
        });
        Self { study, counts, fits, per_step, controls }
    }

    fn accounts(&self, numbers: &Numbers) -> Vec<(&'a Timing<'a>, Account)> {
        self.study
            .main_timings(*numbers)
            .filter_map(|timing| Some((timing, timing.account?)))
            .collect()
    }

    fn has_counts(&self) -> bool {
        self.study.timings.iter().any(|timing| counted(timing.series).next().is_some())
    }
}

/// The count that settles each main series' class, against *n*.
pub(super) fn work_done(study: &Study, gallery: &mut Gallery) -> Views {
    gallery.for_each_kind("operations", |numbers| {
        let title = format!("Work done, with {} (dashed: modelled)", kind(&numbers));
        let lines = study.main_timings(numbers).map(|it| line(it, |_, count| Some(it.work(count))));
        let lines = lines.filter(|line| !line.points.is_empty()).collect();
        study.against_dice(title, &format!("{}s", step(&numbers)), Unit::Number, lines)
    })
}

fn time_per_count<'a>(
    title: String,
    numbers: Numbers,
    timings: impl Iterator<Item = &'a Timing<'a>>,
) -> Chart {
    let line = |timing: &Timing| {
        line(timing, |point, count| {
            (point.n >= FEWEST_DICE).then(|| point.seconds / timing.work(count))
        })
    };
    let quantity = format!("time for each {}", step(&numbers));
    // These lines should be flat, so use a plain log axis, which draws no slope guides.
    let x = Axis::log("dice, n (log scale)", Unit::Whole);
    Chart { x, ..against_dice(title, &quantity, Unit::Seconds, timings.map(line).collect()) }
}

/// The unit of work that settles a class.
fn step(numbers: &Numbers) -> &'static str {
    match numbers {
        Numbers::Exact => "word",
        Numbers::Float => "operation",
    }
}

/// Some `height` at each point of `timing` that has a count.
fn line(timing: &Timing, height: impl Fn(&Point, results::Operations) -> Option<f64>) -> Line {
    let points = counted(timing.series)
        .filter_map(|(point, count)| Some((point.n as f64, height(point, count)?)));
    let style = timing.name.style;
    Line::new(timing.name.text, if timing.is_modelled() { style.dashed() } else { style }, points)
}
