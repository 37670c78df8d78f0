//! Operation counts, and why exact numbers add one to the exponent.

use askama::Template;

use crate::chart::{Layout, Line, Style, Unit};
use crate::figure::Figure;
use crate::page::gallery::{Gallery, Views};
use crate::page::study::{Slope, Study, Timing, against_dice};
use crate::page::words::{InWords, kind};
use crate::results::{self, Numbers, Point};

type Count = fn(results::Operations) -> u64;
const ARITHMETIC: Count = |operations| operations.arithmetic;
const WORDS: Count = |operations| operations.words;

#[derive(Template)]
#[template(path = "sections/operations.html")]
pub(in crate::page) struct Operations<'a> {
    chart: Views,
    tables: Vec<(Numbers, Vec<Counted<'a>>)>,
    /// The exact DP, whose two counts grow apart.
    rolling: Option<Counted<'a>>,
    rolling_chart: Option<Figure>,
}

/// An algorithm's counts at the largest size that has any.
struct Counted<'a> {
    timing: &'a Timing<'a>,
    point: &'a Point,
    operations: results::Operations,
    arithmetic_slope: Option<Slope>,
    words_slope: Option<Slope>,
}

impl<'a> Counted<'a> {
    fn new(timing: &'a Timing<'a>) -> Option<Self> {
        let mut downwards = timing.series.points.iter().rev();
        let (point, operations) = downwards.find_map(|point| Some((point, point.operations?)))?;
        // An exponential has no one slope.
        let slope = |count: Count| {
            let slope = timing.last_slope(|point| point.operations.map(count));
            slope.filter(|_| timing.theory().growth != "exponential")
        };
        let (arithmetic_slope, words_slope) = (slope(ARITHMETIC), slope(WORDS));
        Some(Self { timing, point, operations, arithmetic_slope, words_slope })
    }

    fn line(&self, label: &str, style: Style, count: Count) -> Line {
        let point = |point: &Point| Some((point.n as f64, count(point.operations?) as f64));
        let points = self.timing.series.points.iter().filter_map(point);
        Line::new(label, if self.operations.modelled { style.dashed() } else { style }, points)
    }
}

impl<'a> Operations<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>, gallery: &mut Gallery) -> Self {
        let counted = |numbers| study.main_timings(numbers).filter_map(Counted::new);
        let chart = gallery.for_each_kind("operations", |numbers| {
            let line = |one: Counted| one.line(one.timing.name.text, one.timing.name.style, WORDS);
            let title = format!("Work done, with {} (dashed: modelled)", kind(&numbers));
            against_dice(
                title,
                "word operations",
                Unit::Number,
                counted(numbers).map(line).collect(),
            )
        });

        let rolling = study.timing("rolling", Numbers::Exact).and_then(Counted::new);
        let rolling_chart = rolling.as_ref().and_then(|rolling| {
            let lines = vec![
                rolling.line("additions", Style::contrasting(0), ARITHMETIC),
                rolling.line("words", Style::contrasting(1), WORDS),
            ];
            let title = "rolling, with exact numbers, counted two ways".to_owned();
            let chart = against_dice(title, "operations", Unit::Number, lines);
            gallery.add("additions-and-words", &chart, Layout::HALF)
        });

        let tables = study.kinds().map(|numbers| (numbers, counted(numbers).collect::<Vec<_>>()));
        let tables = tables.filter(|(_, rows)| !rows.is_empty()).collect();
        Self { chart, tables, rolling, rolling_chart }
    }
}
