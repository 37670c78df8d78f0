//! `results.csv`: the measured points, one to a row.

use serde::Serialize;

use super::{Numbers, Point, Results, Series, Sweep, Verification};

const HEADER: [&str; 15] = [
    "algorithm",
    "numbers",
    "faces",
    "threads",
    "n",
    "seconds",
    "seconds_low",
    "seconds_high",
    "operations",
    "peak_bytes",
    "word_operations",
    "operations_modelled",
    "samples",
    "sweep",
    "verified_by",
];

/// The cells under [`HEADER`].
#[derive(Serialize)]
struct Cells {
    algorithm: String,
    numbers: Numbers,
    faces: u64,
    threads: u32,
    n: u64,
    seconds: f64,
    seconds_low: f64,
    seconds_high: f64,
    operations: Option<u64>,
    peak_bytes: u64,
    word_operations: Option<u64>,
    operations_modelled: Option<bool>,
    samples: u32,
    sweep: Sweep,
    verified_by: String,
}

impl Cells {
    fn new(sweep: Sweep, series: &Series, point: &Point) -> Self {
        let (Verification::Algorithm(verifier) | Verification::Identity(verifier)) =
            &point.verified;
        Self {
            algorithm: as_text(&series.algorithm),
            numbers: series.numbers,
            faces: point.faces,
            threads: series.threads,
            n: point.n,
            seconds: point.seconds,
            seconds_low: point.seconds_low,
            seconds_high: point.seconds_high,
            operations: point.operations.map(|operations| operations.arithmetic),
            peak_bytes: point.peak_bytes,
            word_operations: point.operations.map(|operations| operations.words),
            operations_modelled: point.operations.map(|operations| operations.modelled),
            samples: point.samples,
            sweep,
            verified_by: as_text(verifier),
        }
    }
}

impl Results {
    /// The contents of `results.csv`: a header, then a row for every point of every sweep.
    pub fn to_csv(&self) -> String {
        const INFALLIBLE: &str = "whole rows of text are written to memory";
        // The header is written here so that it is there even when there are no points.
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        writer.write_record(HEADER).expect(INFALLIBLE);
        let sweeps = [
            (Sweep::Dice, &self.by_dice),
            (Sweep::Faces, &self.by_faces),
            (Sweep::Threads, &self.by_threads),
        ];
        for (sweep, all_series) in sweeps {
            for series in all_series {
                for point in &series.points {
                    writer.serialize(Cells::new(sweep, series, point)).expect(INFALLIBLE);
                }
            }
        }
        String::from_utf8(writer.into_inner().expect(INFALLIBLE)).expect(INFALLIBLE)
    }
}

/// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
fn as_text(cell: &str) -> String {
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{cell}") } else { cell.to_owned() }
}
