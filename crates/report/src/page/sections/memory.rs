//! Peak heap against *n*.

use askama::Template;

use crate::chart::{Chart, Line, Unit};
use crate::page::gallery::{Gallery, Views};
use crate::page::study::Round;
use crate::page::study::{Known, Slope, Study, Timing};
use crate::page::words::{InWords, kind};
use crate::results::Numbers;

/// The same DP, keeping every row and keeping two.
const TABLE: &str = Known::FullTable.name();
const ROWS: &str = Known::Rolling.name();

#[derive(Template)]
#[template(path = "sections/memory.html")]
pub(in crate::page) struct Memory<'a> {
    table_chart: Views,
    all_chart: Views,
    savings: Vec<Saving<'a>>,
}

/// The full table against two rows, at the largest size that both reached.
struct Saving<'a> {
    numbers: Numbers,
    round: Round<'a>,
    slopes: Option<(Slope, Slope)>,
}

impl Saving<'_> {
    fn ratio(&self) -> f64 {
        self.round.own.peak_bytes as f64 / self.round.rival.peak_bytes.max(1) as f64
    }
}

impl<'a> Memory<'a> {
    pub(in crate::page) fn new(study: &'a Study<'a>, gallery: &mut Gallery) -> Self {
        let pair = |numbers| study.timing(TABLE, numbers).zip(study.timing(ROWS, numbers));
        let saving = |numbers| {
            let (table, rows) = pair(numbers)?;
            let slope = |timing: &Timing| timing.last_slope(|point| Some(point.peak_bytes));
            let round = study.contest(TABLE, ROWS, numbers)?.last();
            Some(Saving { numbers, round, slopes: slope(table).zip(slope(rows)) })
        };
        Self {
            table_chart: gallery.for_each_kind("memory-table", |numbers| {
                let timings = pair(numbers).map_or(Vec::new(), |(table, rows)| vec![table, rows]);
                chart(study, "Every row against two rows", numbers, timings)
            }),
            all_chart: peak_heap(study, gallery),
            savings: study.kinds().filter_map(saving).collect(),
        }
    }
}

/// The peak heap of each main series, against *n*.
pub(super) fn peak_heap(study: &Study, gallery: &mut Gallery) -> Views {
    gallery.for_each_kind("memory", |numbers| {
        chart(study, "Memory", numbers, study.main_timings(numbers).collect())
    })
}

fn chart(study: &Study, subject: &str, numbers: Numbers, timings: Vec<&Timing>) -> Chart {
    let line = |timing: &Timing| {
        let points = timing.series.points.iter().map(|it| (it.n as f64, it.peak_bytes as f64));
        Line::new(timing.name.text, timing.name.style, points)
    };
    let title = format!("{subject}, with {}", kind(&numbers));
    study.against_dice(title, "peak heap", Unit::Bytes, timings.into_iter().map(line).collect())
}
