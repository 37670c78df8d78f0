//! The most dice that a series gets through in a given time.

use dicesum_growth::{Class, Law};

use super::timing::Timing;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::page) enum Limit {
    /// Even the smallest size that was timed took longer.
    Below(u64),
    /// Between two sizes that were timed.
    Measured(f64),
    Extrapolated(f64),
    /// Extrapolated, and memory runs out before time does.
    Memory(f64),
    /// Past the largest size, with too few sizes to extrapolate from.
    AtLeast(u64),
}

impl Timing<'_> {
    /// The most dice that it does in `seconds`, with `bytes` of memory.
    ///
    /// Past the last point it follows the measured rate or the predicted class, whichever promises
    /// less, since a curve that has yet to reach its class would promise too much.
    pub(in crate::page) fn reach(&self, seconds: f64, bytes: u64) -> Limit {
        let points = &self.series.points;
        let Some(place) = points.iter().rposition(|point| point.seconds <= seconds) else {
            return Limit::Below(points[0].n);
        };
        let within = &points[place];
        let (n, gain) = (within.n as f64, seconds / within.seconds);
        if let Some(beyond) = points.get(place + 1) {
            let share = gain.log(beyond.seconds / within.seconds);
            return Limit::Measured((n * (beyond.n as f64 / n).powf(share)).floor());
        }
        let Some(timed) = &self.timed else { return Limit::AtLeast(within.n) };
        let by_power = |exponent: f64| n * gain.powf(exponent.recip());
        let by_base = |base: f64| n + gain.log(base);
        let measured =
            if timed.law == Law::Power { by_power(timed.rate) } else { by_base(timed.rate) };
        let predicted = match self.predicted {
            Some(Class::Linearithmic) => by_power(1.0 + n.ln_1p().recip()),
            Some(Class::Exponential) => by_base(within.faces as f64),
            class => class.and_then(Class::power).map_or(f64::INFINITY, |it| by_power(it.into())),
        };
        let sizes = [measured, predicted].into_iter().filter(|size| (n..f64::MAX).contains(size));
        match (sizes.reduce(f64::min), self.fills(bytes as f64)) {
            (None, _) => Limit::AtLeast(within.n),
            (Some(in_time), Some(full)) if full < in_time => Limit::Memory(full.max(n).floor()),
            (Some(in_time), _) => Limit::Extrapolated(in_time.floor()),
        }
    }

    /// The number of dice at which it would need `bytes` of heap.
    fn fills(&self, bytes: f64) -> Option<f64> {
        let measured = self.last_slope(|point| Some(point.peak_bytes))?.exponent;
        let predicted = Class::named(&self.theory().space_growth).and_then(Class::power);
        let exponent = measured.max(predicted.unwrap_or(0).into());
        let n =
            self.last().n as f64 * (bytes / self.last().peak_bytes as f64).powf(exponent.recip());
        n.is_finite().then_some(n)
    }
}
