//! The counts, and how far they explain the times.

use askama::Template;

use crate::chart::{Chart, Line, Shape, Unit};
use crate::page::gallery::{Gallery, Views};
use crate::page::study::{Account, Cause, Study, Takeover, Timing, against_dice, counted};
use crate::page::words::{InWords, kind};
use crate::results::{self, Numbers, Point};

/// With fewer dice a call is nearly all overhead, which would squash the rest of a chart of costs.
const FEWEST_DICE: u64 = 4;

#[derive(Template)]
#[template(path = "sections/operations.html")]
pub(in crate::page) struct Operations<'a> {
    pub(in crate::page) study: &'a Study<'a>,
    pub(in crate::page) gallery: &'a Gallery,
}

impl<'a> Operations<'a> {
    fn per_step(&self) -> Views {
        self.gallery.for_each_kind("time-per-count", |numbers| {
            time_per_count("modelled", numbers, self.study.main_timings(numbers).collect())
        })
    }

    /// The time for each step of every control variant, beside that of its parent.
    fn controls(&self) -> Views {
        self.gallery.for_each_kind("controls", |numbers| {
            let with_parent = |control: &'a Timing<'a>| {
                control.method?.control_for.as_ref()?;
                let parent = self.study.timing(control.algorithm.variant_of.as_ref()?, numbers);
                Some(parent.into_iter().chain([control]))
            };
            let timings = self.study.timings.iter().filter(|it| it.series.numbers == numbers);
            time_per_count("controls", numbers, timings.filter_map(with_parent).flatten().collect())
        })
    }

    fn fits(&self) -> Views {
        let both = |timing: &Timing| {
            let fit = timing.account.map(|account| {
                let fit = line(timing, |_, count| Some(account.seconds(count)));
                Line { label: String::new(), ..fit.shaped(Shape::Curve) }
            });
            fit.into_iter().chain([timing.line().shaped(Shape::Dots)])
        };
        self.gallery.for_each_kind("fit", |numbers| {
            let title = "Times (dots) and the fit from counts (lines)";
            let lines = self.study.main_timings(numbers).flat_map(both);
            Chart::of_times(format!("{title}, with {}", kind(&numbers)), lines)
        })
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
pub(super) fn work_done(study: &Study, gallery: &Gallery) -> Views {
    gallery.for_each_kind("operations", |numbers| {
        let title = format!("Work done, with {} (dashed: modelled)", kind(&numbers));
        let lines = study.main_timings(numbers).map(|it| line(it, |_, count| Some(it.work(count))));
        let lines = lines.filter(|line| !line.points.is_empty()).collect();
        study.against_dice(title, &format!("{}s", step(&numbers)), Unit::Number, lines)
    })
}

/// Its lines should be flat. The title says what the `dashed` ones are.
fn time_per_count(dashed: &str, numbers: Numbers, timings: Vec<&Timing>) -> Chart {
    let line = |timing: &Timing| {
        line(timing, |point, count| {
            (point.n >= FEWEST_DICE).then(|| point.seconds / timing.work(count))
        })
    };
    let quantity = format!("time for each {}", step(&numbers));
    let title = format!("Time ÷ count, with {} (dashed: {dashed})", kind(&numbers));
    let lines = timings.into_iter().map(line).collect();
    against_dice(title, &quantity, Unit::Seconds, lines).without_slopes()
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
