//! `--plot`: the pools' distributions as a chart.

use std::convert::Infallible;

use dicesum::Pool;

use super::request::Request;
use crate::failure::Failure;

/// Every point is held in memory while the chart is drawn, at 16 bytes each.
const MOST_POINTS: u64 = 50_000_000;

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
        Ok(())
    }
}

pub(super) fn draw(request: &Request) -> Result<(), Failure> {
    let Some(path) = &request.arguments.plot else { return Ok(()) };
    // Every method draws the same picture, so the chart takes the quickest.
    let solver = &request.quickest;
    let curves = request.each_pool(|pool| {
        let mut points = Vec::new();
        let Ok(()) = solver.table(pool)?.each_row(|row| {
            points.push((row.total(), row.chance()));
            Ok::<(), Infallible>(())
        });
        Ok((pool.to_string(), points))
    })?;
    let curves: Vec<_> = curves.iter().map(|(label, points)| (&label[..], &points[..])).collect();
    dicesum_report::write_file(path, &dicesum_report::distribution_svg(&curves))
        .map_err(|error| Failure::runtime(format_args!("cannot write {}: {error}", path.display())))
}
