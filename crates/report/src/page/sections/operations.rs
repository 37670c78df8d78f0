//! The counts, and how far they explain the times.

use crate::chart::{Chart, Line, Shape, Unit};
use crate::page::gallery::{Gallery, Views};
use crate::page::study::{Account, Study, Timing};
use crate::page::words::kind;
use crate::results::{Numbers, Point};

/// With fewer dice a call is nearly all overhead, which would squash the rest of a chart of costs.
const FEWEST_DICE: u64 = 4;

pub(super) fn has_counts(study: &Study) -> bool {
    study.timings.iter().flat_map(|it| &it.series.points).any(|point| point.counts().is_some())
}

/// The count that decides each main series' class, against *n*.
pub(super) fn work_done(study: &Study, gallery: &Gallery) -> Views {
    gallery.for_each_kind("operations", |numbers| {
        let title = format!("Work done, with {} (dashed: modelled)", kind(&numbers));
        let lines = study.main_timings(numbers).map(|it| line(it, |point| it.work(point)));
        let lines = lines.filter(|line| !line.points.is_empty()).collect();
        let quantity = format!("{}s", step(numbers));
        Chart {
            x: study.dice_axis(),
            ..Chart::against_dice(&title, &quantity, Unit::Number, lines)
        }
    })
}

pub(super) fn fits(study: &Study, gallery: &Gallery) -> Views {
    let both = |timing: &Timing| {
        let fit = line(timing, |point| Some(timing.account?.seconds(point.counts()?)));
        let fit = Line { label: String::new(), ..fit.shaped(Shape::Curve) };
        timing.account.and(Some(fit)).into_iter().chain([timing.line().shaped(Shape::Dots)])
    };
    gallery.for_each_kind("fit", |numbers| {
        let title =
            format!("Times (dots) and the fit from counts (lines), with {}", kind(&numbers));
        Chart::of_times(&title, study.main_timings(numbers).flat_map(both))
    })
}

pub(super) fn accounts<'a>(study: &'a Study, numbers: &Numbers) -> Vec<(&'a Timing<'a>, Account)> {
    study.main_timings(*numbers).filter_map(|timing| Some((timing, timing.account?))).collect()
}

pub(super) fn per_step(study: &Study, gallery: &Gallery) -> Views {
    gallery.for_each_kind("time-per-count", |numbers| {
        time_per_count("modelled", numbers, study.main_timings(numbers).collect())
    })
}

/// The time for each step of every control variant, beside that of its parent.
pub(super) fn controls<'a>(study: &'a Study<'a>, gallery: &Gallery) -> Views {
    gallery.for_each_kind("controls", |numbers| {
        let with_parent = |control: &'a Timing<'a>| {
            control.method?.control_for.as_ref()?;
            let parent = study.timing(control.algorithm.variant_of.as_ref()?, numbers);
            Some(parent.into_iter().chain([control]))
        };
        let timings = study.timings.iter().filter(|it| it.series.numbers == numbers);
        time_per_count("controls", numbers, timings.filter_map(with_parent).flatten().collect())
    })
}

/// Its lines should be flat. The title says what the `dashed` ones are.
fn time_per_count(dashed: &str, numbers: Numbers, timings: Vec<&Timing>) -> Chart {
    let line = |it: &Timing| {
        line(it, |point| Some(point.seconds / it.work(point).filter(|_| point.n >= FEWEST_DICE)?))
    };
    let quantity = format!("time for each {}", step(numbers));
    let title = format!("Time ÷ count, with {} (dashed: {dashed})", kind(&numbers));
    let lines = timings.into_iter().map(line).collect();
    Chart::against_dice(&title, &quantity, Unit::Seconds, lines).without_slopes()
}

/// The unit of work that decides a class.
fn step(numbers: Numbers) -> &'static str {
    if numbers == Numbers::Exact { "word" } else { "operation" }
}

/// Some `height` at each point of `timing` that has one.
fn line(timing: &Timing, height: impl Fn(&Point) -> Option<f64>) -> Line {
    let points = timing.series.points.iter().filter_map(|it| Some((it.n as f64, height(it)?)));
    let style = timing.name.style;
    Line::new(timing.name.text, if timing.is_modelled() { style.dashed() } else { style }, points)
}
