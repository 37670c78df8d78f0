//! The results, with the fits and lookups that several sections share.

use askama::Template;
use dicesum_growth::{Class, Growth, Law};

use super::contest::{Contest, Sweep};
use super::words::{self, KINDS};
use crate::chart::{self, Axis, Chart, Line, Style, Unit};
use crate::results::{Algorithm, Numbers, Point, Results, Series};

pub(super) struct Study<'a> {
    pub(super) results: &'a Results,
    /// Every series of time against *n*, in teaching order.
    pub(super) timings: Vec<Timing<'a>>,
}

/// One algorithm's time against *n* in one kind of number, and how it grows.
pub(super) struct Timing<'a> {
    pub(super) algorithm: &'a Algorithm,
    pub(super) series: &'a Series,
    pub(super) name: Name<'a>,
    pub(super) growth: Growth,
}

/// An algorithm's name, beside a dot of its colour.
#[derive(Clone, Copy, Template)]
#[template(
    ext = "html",
    source = r#"<code class="swatch" style="--colour: {{ style.css() }}">{{ text }}</code>"#
)]
pub(super) struct Name<'a> {
    pub(super) text: &'a str,
    pub(super) style: Style,
}

impl askama::filters::HtmlSafe for Name<'_> {}

/// Whether the measured growth class is the predicted one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Agreement {
    Agrees,
    /// The predicted class is one of several that fit, or there are too few points to tell.
    Open,
    Differs,
}

impl<'a> Study<'a> {
    pub(super) fn new(results: &'a Results) -> Self {
        let mut study = Self { results, timings: Vec::new() };
        for algorithm in &results.algorithms {
            for series in KINDS.iter().filter_map(|&kind| find(&results.by_dice, algorithm, kind)) {
                let times = series.points.iter().map(|point| (point.n as f64, point.seconds));
                let (name, growth) = (study.name(&algorithm.name), dicesum_growth::fit(times));
                study.timings.push(Timing { algorithm, series, name, growth });
            }
        }
        study
    }

    /// The algorithms that are not variants.
    pub(super) fn lessons(&self) -> impl Iterator<Item = &'a Algorithm> + use<'a> {
        self.results.algorithms.iter().filter(|algorithm| algorithm.variant_of.is_none())
    }

    /// The timings of the algorithms that are not variants.
    pub(super) fn main_timings(&self, numbers: Numbers) -> impl Iterator<Item = &Timing<'a>> {
        self.timings.iter().filter(move |timing| {
            timing.series.numbers == numbers && timing.algorithm.variant_of.is_none()
        })
    }

    /// The kinds of number that some algorithm was timed in.
    pub(super) fn kinds(&self) -> impl Iterator<Item = Numbers> {
        let timed = |kind: &Numbers| self.timings.iter().any(|one| one.series.numbers == *kind);
        KINDS.into_iter().filter(timed)
    }

    pub(super) fn timing(&self, name: &str, numbers: Numbers) -> Option<&Timing<'a>> {
        self.timings.iter().find(|one| one.name.text == name && one.series.numbers == numbers)
    }

    /// How two algorithms compare as *n* grows, if they were timed at any of the same sizes.
    pub(super) fn contest(&self, one: &str, other: &str, numbers: Numbers) -> Option<Contest<'a>> {
        let (one, other) = (self.timing(one, numbers)?, self.timing(other, numbers)?);
        Contest::new(one.series, other.series, Sweep::Dice)
    }

    /// A style follows from a place in the registry, so it is the same in every chart and run.
    pub(super) fn name(&self, text: &'a str) -> Name<'a> {
        let all = &self.results.algorithms;
        let place = |name: &str| self.lessons().position(|one| one.name == name);
        let as_variant = || {
            let parent = all.iter().find(|one| one.name == text)?.variant_of.as_ref()?;
            let mut siblings = all.iter().filter(|one| one.variant_of.as_ref() == Some(parent));
            Some(Style::beside(place(parent)?, siblings.position(|one| one.name == text)?))
        };
        let style = place(text).map(Style::nth).or_else(as_variant);
        Name { text, style: style.unwrap_or(Style::nth(0).dashed()) }
    }
}

/// The series of `algorithm` among `all`.
pub(super) fn find<'a>(
    all: &'a [Series],
    algorithm: &Algorithm,
    numbers: Numbers,
) -> Option<&'a Series> {
    all.iter().find(|series| series.algorithm == algorithm.name && series.numbers == numbers)
}

impl<'a> Timing<'a> {
    pub(super) fn last(&self) -> &'a Point {
        &self.series.points[self.series.points.len() - 1]
    }

    pub(super) fn line(&self) -> Line {
        time_line(self.name, self.series, Sweep::Dice)
    }

    pub(super) fn theory(&self) -> &'a crate::results::Theory {
        theory(self.algorithm, self.series.numbers)
    }

    pub(super) fn agreement(&self) -> Agreement {
        let predicted = |class: &Class| class.name() == self.theory().growth;
        let Growth { class, candidates, .. } = &self.growth;
        if predicted(class) {
            Agreement::Agrees
        } else if candidates.is_empty() || candidates.iter().any(predicted) {
            Agreement::Open
        } else {
            Agreement::Differs
        }
    }

    pub(super) fn differs(&self) -> bool {
        self.agreement() == Agreement::Differs
    }

    /// The classes that fit, with "or" between them.
    pub(super) fn candidates(&self) -> String {
        let names = self.growth.candidates.iter().map(|class| words::class(class.name()));
        names.collect::<Vec<_>>().join(" or ")
    }

    /// Whether exactly two classes fit, which is few enough to be worth naming.
    pub(super) fn is_torn(&self) -> bool {
        self.growth.candidates.len() == 2
    }

    pub(super) fn is_exponential(&self) -> bool {
        self.growth.curve.is_some_and(|curve| curve.law == Law::Exponential)
    }

    /// How some quantity grew over the last doubling of *n* at which it is known.
    pub(super) fn last_slope(&self, quantity: impl Fn(&Point) -> Option<u64>) -> Option<Slope> {
        let known = |point: &Point| Some((point.n, quantity(point).filter(|&value| value > 0)?));
        let mut downwards = self.series.points.iter().rev().filter_map(known);
        let (to_n, to) = downwards.next()?;
        let (from_n, from) = downwards.find(|&(n, _)| 2 * n <= to_n)?;
        let exponent = (to as f64 / from as f64).log(to_n as f64 / from_n as f64);
        Some(Slope { from_n, to_n, exponent })
    }
}

/// The slope of a line between two sizes on a log-log chart.
#[derive(Clone, Copy)]
pub(super) struct Slope {
    pub(super) from_n: u64,
    pub(super) to_n: u64,
    pub(super) exponent: f64,
}

pub(super) fn theory(algorithm: &Algorithm, numbers: Numbers) -> &crate::results::Theory {
    match numbers {
        Numbers::Exact => &algorithm.exact,
        Numbers::Float => &algorithm.float,
    }
}

/// The times of `series`, with their error band.
pub(super) fn time_line(name: Name, series: &Series, sweep: Sweep) -> Line {
    let points = series.points.iter().map(|point| chart::Point {
        x: sweep.size(point) as f64,
        y: point.seconds,
        band: Some((point.seconds_low, point.seconds_high)),
    });
    Line::new(name.text, name.style, points)
}

/// A log-log chart of some quantity against *n*.
pub(super) fn against_dice(title: String, quantity: &str, unit: Unit, lines: Vec<Line>) -> Chart {
    let x = Axis::dice();
    Chart { title, x, y: Axis::log(format!("{quantity} (log scale)"), unit), lines }
}
