//! Peak heap against *n*.

use askama::Template;

use crate::chart::{Chart, Line, Unit};
use crate::page::gallery::{Gallery, Views};
use crate::page::study::evidence::Saving;
use crate::page::study::{Known, Study, Timing};
use crate::page::words::{InWords, kind};
use crate::results::Numbers;

#[derive(Template)]
#[template(path = "sections/memory.html")]
pub(in crate::page) struct Memory<'a> {
    pub(in crate::page) study: &'a Study<'a>,
    pub(in crate::page) gallery: &'a Gallery,
}

impl Memory<'_> {
    /// The same DP, keeping every row and keeping two.
    fn table_against_rows(&self) -> Views {
        self.gallery.for_each_kind("memory-table", |numbers| {
            let both = [Known::FullTable, Known::Rolling].into_iter();
            let both: Option<_> = both.map(|it| self.study.timing(it.name(), numbers)).collect();
            chart(self.study, "Every row against two rows", numbers, both.unwrap_or_default())
        })
    }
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
    study.against_dice(title, "peak heap", Unit::Bytes, timings.into_iter().map(line).collect())
}
