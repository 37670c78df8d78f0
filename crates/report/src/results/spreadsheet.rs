//! The measured points as CSV, one to a row.

use std::iter::repeat;

use serde::Serialize;

use super::{Results, Verification};

const HEADER: &str = "algorithm,numbers,faces,threads,n,seconds,seconds_low,seconds_high,operations,\
    peak_bytes,word_operations,operations_modelled,samples,sweep,verified_by";

const ONE_TOTAL_HEADER: &str =
    "way,place,faces,n,total,seconds,seconds_low,seconds_high,samples,relative_error";

impl Results {
    /// The contents of `results.csv`: a row for every point of every sweep.
    pub fn to_csv(&self) -> String {
        let mut rows = Vec::new();
        for (sweep, all) in self.sweeps() {
            for (series, point) in all.iter().flat_map(|it| repeat(it).zip(&it.points)) {
                let (Verification::Algorithm(by) | Verification::Identity(by)) = &point.verified;
                let (name, count) = (as_text(&series.algorithm), point.operations);
                rows.push((
                    (name, series.numbers, point.faces, series.threads, point.n),
                    (point.seconds, point.seconds_low, point.seconds_high),
                    (count.map(|it| it.arithmetic), point.peak_bytes, count.map(|it| it.words)),
                    (count.map(|it| it.modelled), point.samples, sweep, as_text(by)),
                ));
            }
        }
        csv(HEADER, rows)
    }

    /// The contents of `one-total.csv`: a row for every point in the race for one total.
    pub(crate) fn one_total_csv(&self) -> String {
        let mut rows = Vec::new();
        for way in &self.one_total {
            for (place, it) in
                repeat("middle").zip(&way.middle).chain(repeat("tail").zip(&way.tail))
            {
                let question = (as_text(&way.name), place, 6, it.n, it.total);
                let time = (it.seconds, it.seconds_low, it.seconds_high, it.samples);
                rows.push((question, time, it.relative_error));
            }
        }
        csv(ONE_TOTAL_HEADER, rows)
    }
}

/// The `header`, and under it the `rows`, whose cells may be grouped in tuples.
pub(crate) fn csv(header: &str, rows: impl IntoIterator<Item = impl Serialize>) -> String {
    const INFALLIBLE: &str = "whole rows of text are written to memory";
    let start = format!("{header}\n").into_bytes();
    let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(start);
    rows.into_iter().for_each(|row| writer.serialize(row).expect(INFALLIBLE));
    String::from_utf8(writer.into_inner().expect(INFALLIBLE)).expect(INFALLIBLE)
}

/// `cell`, with an apostrophe before whatever a spreadsheet would take for a formula.
pub fn as_text(cell: &str) -> String {
    const SIGNS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
    let guard = |part: &str| {
        let apostrophe = if part.trim_start().starts_with(SIGNS) { "'" } else { "" };
        format!("{apostrophe}{part}")
    };
    // Where the comma is the decimal mark, Excel starts a new cell at each semicolon.
    Vec::from_iter(cell.split(';').map(guard)).join(";")
}
