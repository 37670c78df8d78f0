//! The unit in which criterion is handed every time.

use criterion::measurement::{Measurement, ValueFormatter, WallTime};

/// Wall time as criterion saves it, but not rounded to whole nanoseconds.
pub(super) struct Nanoseconds;

impl Measurement for Nanoseconds {
    type Intermediate = ();
    type Value = f64;

    fn start(&self) {}

    fn end(&self, (): ()) -> f64 {
        unreachable!("every time is handed over, and none is taken")
    }

    fn add(&self, left: &f64, right: &f64) -> f64 {
        left + right
    }

    fn zero(&self) -> f64 {
        0.0
    }

    fn to_f64(&self, value: &f64) -> f64 {
        *value
    }

    fn formatter(&self) -> &dyn ValueFormatter {
        WallTime.formatter()
    }
}
