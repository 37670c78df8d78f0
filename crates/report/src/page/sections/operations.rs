//! The counts, and how far they explain the times.

use askama::Template;

use crate::chart::{Chart, Layout, Line, Shape, Style, Unit};
use crate::figure::Figure;
use crate::page::gallery::{Gallery, Views};
use crate::page::study::{Account, Study, Takeover, Timing, against_dice, counted};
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
    /// The exact DP, whose two costs cross.
    rolling: Option<(&'a Timing<'a>, Account)>,
    rolling_chart: Option<Figure>,
}

impl<'a> Operations<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>, gallery: &mut Gallery) -> Self {
        let each = |numbers, line: &dyn Fn(&Timing) -> Line| {
            study.main_timings(numbers).map(line).collect()
        };
        let counts = gallery.for_each_kind("operations", |numbers| {
            let title = format!("Work done, with {} (dashed: modelled)", kind(&numbers));
            let lines = each(numbers, &|timing| line(timing, |_, count| Some(timing.work(count))));
            against_dice(title, &format!("{}s", step(&numbers)), Unit::Number, lines)
        });
        let per_step = gallery.for_each_kind("time-per-count", |numbers| {
            let title = format!("Time ÷ count, with {} (dashed: modelled)", kind(&numbers));
            let lines = each(numbers, &|timing| {
                line(timing, |point, count| {
                    (point.n >= FEWEST_DICE).then(|| point.seconds / timing.work(count))
                })
            });
            against_dice(title, &format!("time for each {}", step(&numbers)), Unit::Seconds, lines)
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
        let rolling = study.timing("rolling", Numbers::Exact);
        let rolling = rolling.and_then(|it| Some((it, it.account.filter(|it| it.per_word > 0.0)?)));
        let rolling_chart = rolling.and_then(|(timing, account)| {
            gallery.add("additions-and-words", &two_costs(timing, account), Layout::HALF)
        });
        Self { study, counts, fits, per_step, rolling, rolling_chart }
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

/// The times of `timing` over the range of its fit, and the two costs that add up to them.
fn two_costs(timing: &Timing, account: Account) -> Chart {
    let part = |label: &str, index: usize| {
        let fitted = |point: &Point, count| {
            (point.n >= account.from_n / 4).then(|| account.parts(count)[index])
        };
        let points = line(timing, fitted).points.into_iter().filter(|point| point.y > 0.0);
        Line::new(label, Style::contrasting(index), points).shaped(Shape::Curve)
    };
    let mut timed = timing.line();
    timed.points.retain(|point| point.x >= (account.from_n / 4) as f64);
    let lines =
        vec![part("additions", 0), part("words", 1), Line { label: "timed".into(), ..timed }];
    against_dice(
        format!("Where the time of exact {} goes", timing.name.text),
        "time",
        Unit::Seconds,
        lines,
    )
}
