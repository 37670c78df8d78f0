//! Samples the short calls again, in rounds at the end of a run.
//!
//! criterion is done with a short call in a fraction of a second, and a machine can be slow for
//! that long. Its point would then be out of line, with a narrow interval that hides the fault.

use dicesum_report::results::{Point, Series};

use crate::plan::Pace;
use crate::stopwatch::{Stopwatch, Timing};

/// A series, and the stopwatch behind each of its points.
pub(crate) struct Measured<'a> {
    pub(crate) series: Series,
    pub(crate) stopwatches: Vec<Stopwatch<'a>>,
}

/// Makes whole rounds while there `is_time`, and then brings every point up to date.
pub(crate) fn all(measured: &mut [Measured], pace: &Pace, is_time: impl Fn() -> bool) {
    eprintln!("== Sampling the short calls again");
    for _ in (0..pace.rounds).take_while(|_| is_time()) {
        let stopwatches = measured.iter_mut().flat_map(|one| &mut one.stopwatches);
        stopwatches.filter(|it| it.estimate <= pace.short_call).for_each(Stopwatch::revisit);
    }
    for Measured { series, stopwatches } in measured {
        for (point, stopwatch) in series.points.iter_mut().zip(stopwatches) {
            let Timing { low, median, high, samples } = stopwatch.timing();
            let Point { seconds_low, seconds, seconds_high, .. } = point;
            (*seconds_low, *seconds, *seconds_high) = (low, median, high);
            point.samples = samples as u32;
        }
    }
}
