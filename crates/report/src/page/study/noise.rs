//! Whether the machine was steady enough to trust the times.

use crate::results::Results;

/// The run was noisy if the fixed loop's slow runs took this many times as long as its fast ones,
const UNSTEADY: f64 = 1.15;
/// or if less than this share of the cores was free,
const BUSY: f64 = 0.75;
/// or if the typical interval was wider than this share of its time.
const WIDE: f64 = 0.15;

pub(crate) struct Noise {
    /// The fixed loop's 90th percentile time, over its 10th.
    pub(crate) drift: Option<f64>,
    /// The median number of cores that were free.
    pub(crate) free_cores: Option<f64>,
    /// The median width of an interval, as a share of its time.
    pub(crate) interval: Option<f64>,
    cores: u32,
}

impl Noise {
    pub(crate) fn new(results: &Results) -> Self {
        let noise = &results.run.noise;
        let reference = |share| quantile(noise.reference_seconds.clone(), share);
        let widths = results.points().map(|it| (it.seconds_high - it.seconds_low) / it.seconds);
        Self {
            drift: reference(0.9).zip(reference(0.1)).map(|(slow, fast)| slow / fast),
            free_cores: quantile(noise.free_cores.clone(), 0.5),
            interval: quantile(widths.collect(), 0.5),
            cores: results.run.machine.cores,
        }
    }

    pub(crate) fn is_noisy(&self) -> bool {
        self.is_unsteady() || self.is_busy()
    }

    pub(crate) fn is_unsteady(&self) -> bool {
        self.drift.is_some_and(|drift| drift > UNSTEADY)
            || self.interval.is_some_and(|interval| interval > WIDE)
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.free_cores.is_some_and(|free| free < BUSY * f64::from(self.cores))
    }
}

fn quantile(mut values: Vec<f64>, share: f64) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    let last = values.len().checked_sub(1)?;
    Some(values[(share * last as f64).round() as usize])
}
