//! `--plot`: the pools' distributions as a chart.

use std::convert::Infallible;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use dicesum::Pool;

use super::advice;
use super::request::{Request, each_pool};
use crate::failure::Failure;

/// Every point is held in memory while the chart is drawn, at 16 bytes each.
const MOST_POINTS: u64 = 50_000_000;

/// Every chart that `--plot` has drawn has this in its first tag.
const CHART_LABEL: &str = "aria-label=\"The chance of each total: ";

/// Refuses a chart that cannot be drawn, before any work is done.
pub(super) fn check(request: &Request) -> Result<(), Failure> {
    let Some(path) = &request.arguments.plot else { return Ok(()) };
    let points = request.pools.iter().map(Pool::most_totals).fold(0, u64::saturating_add);
    if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
        let better = path.with_extension("svg");
        Err(Failure::usage(format_args!("--plot writes SVG\nType --plot {}", better.display())))
    } else if points > MOST_POINTS {
        Err(Failure::usage(format_args!(
            "this chart would have {points} totals, and the limit is {MOST_POINTS}\n\
             Use a smaller pool, or leave out --plot."
        )))
    } else {
        check_free(path)
    }
}

/// Refuses to replace a file that holds anything but a chart from `--plot`.
fn check_free(path: &Path) -> Result<(), Failure> {
    // A device, a pipe or an empty file has nothing to lose.
    if !fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0) {
        return Ok(());
    }
    let mut start = Vec::new();
    let is_read = File::open(path).and_then(|file| file.take(1000).read_to_end(&mut start)).is_ok();
    let start = String::from_utf8_lossy(&start);
    let first_tag = start.split('>').next().unwrap_or_default();
    if is_read && first_tag.starts_with("<svg ") && first_tag.contains(CHART_LABEL) {
        return Ok(());
    }
    Err(Failure::usage(format_args!(
        "{} is not a chart that --plot drew, and would be replaced\n\
         Choose another name, or move that file.",
        path.display()
    )))
}

pub(super) fn draw(request: &Request) -> Result<(), Failure> {
    let Some(path) = &request.arguments.plot else { return Ok(()) };
    // Every method draws the same picture, so the chart takes the quickest.
    let solver = &request.quickest;
    let curves = each_pool(&request.pools, |pool| {
        let mut points = Vec::new();
        let Ok(()) = solver.table(pool)?.each_row(|row| {
            points.push((row.total(), row.chance()));
            Ok::<(), Infallible>(())
        });
        Ok((pool.to_string(), points))
    });
    let curves = curves.map_err(|error| advice::explain(request, error))?;
    let curves: Vec<_> = curves.iter().map(|(label, points)| (&label[..], &points[..])).collect();
    // The work may have taken a minute, in which the file could have been made.
    check_free(path)?;
    dicesum_report::write_file(path, &dicesum_report::distribution_svg(&curves))
        .map_err(|error| Failure::runtime(format_args!("cannot write {}: {error}", path.display())))
}
