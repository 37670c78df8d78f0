//! Peak heap against *n*.

use crate::chart::{Chart, Line, Unit};
use crate::known::{FULL_TABLE, ROLLING};
use crate::page::gallery::{Gallery, Views};
use crate::page::study::{Study, Timing};
use crate::page::words::kind;
use crate::results::Numbers;

/// The same DP, keeping every row and keeping two.
pub(super) fn table_against_rows(study: &Study, gallery: &Gallery) -> Views {
    gallery.for_each_kind("memory-table", |numbers| {
        let both = study.timing(FULL_TABLE, numbers).zip(study.timing(ROLLING, numbers));
        let both = both.map_or(Vec::new(), |(table, rows)| vec![table, rows]);
        chart(study, "Every row against two rows", numbers, both)
    })
}

/// The peak heap of each main series, against *n*.
pub(super) fn peak_heap(study: &Study, gallery: &Gallery) -> Views {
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
    let lines = timings.into_iter().map(line).collect();
    Chart { x: study.dice_axis(), ..Chart::against_dice(&title, "peak heap", Unit::Bytes, lines) }
}
