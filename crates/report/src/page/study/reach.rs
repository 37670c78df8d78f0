//! Sizes that were not timed: what one would cost, and the most dice that fit in a given time.

use dicesum_growth::{Class, Law};
use serde::Serialize;

use super::timing::Timing;

/// Estimates go as far as this many dice.
const FURTHEST: f64 = 1e12;

/// The most dice that fit in some time, and how that is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Limit {
    /// Even the smallest size that was timed took longer.
    Below(u64),
    /// Between two sizes that were timed.
    Measured(f64),
    Extrapolated(f64),
    /// Extrapolated, and memory runs out before time does.
    Memory(f64),
    /// The largest size that fitted, where the times do not say how much further it would get.
    AtLeast(u64),
}

/// A series' time and memory at any size, as straight lines between knots on a log-log chart.
/// `fastest.js` reads it in the same way, for a size that the reader types.
#[derive(Serialize)]
pub(crate) struct Curve {
    /// By rising *n*: *n*, and the logarithms of the seconds and of the bytes. Far beyond the last
    /// point there is one more, which is extrapolated.
    knots: Vec<[f64; 3]>,
    /// If so, the lines of its time are straight on a semi-log chart instead.
    is_exponential: bool,
}

impl Curve {
    /// The seconds, which may be infinite, and the bytes.
    pub(super) fn at(&self, n: u64) -> Option<(f64, f64)> {
        let n = n as f64;
        let &[from, to] = self.knots.windows(2).find(|it| (it[0][0]..=it[1][0]).contains(&n))?
        else {
            return None;
        };
        let by_power = (n / from[0]).log(to[0] / from[0]);
        let by_time =
            if self.is_exponential { (n - from[0]) / (to[0] - from[0]) } else { by_power };
        let value =
            |column: usize, share: f64| (from[column] + share * (to[column] - from[column])).exp();
        Some((value(1, by_time), value(2, by_power)))
    }
}

impl Timing<'_> {
    pub(crate) fn curve(&self) -> Curve {
        let points = self.series.points.iter();
        let mut knots: Vec<[f64; 3]> = points
            .map(|it| [it.n as f64, it.seconds.ln(), (it.peak_bytes.max(1) as f64).ln()])
            .collect();
        let [n, seconds, bytes] = knots[knots.len() - 1];
        let (onwards, further) = (self.onwards(), (FURTHEST / n).ln());
        knots.extend(onwards.map(|(law, rate)| {
            let gain = if law == Law::Power { rate * further } else { rate.ln() * (FURTHEST - n) };
            [FURTHEST, seconds + gain, bytes + self.memory_exponent() * further]
        }));
        Curve { knots, is_exponential: onwards.is_some_and(|(law, _)| law == Law::Exponential) }
    }

    /// The most dice that it does in `seconds`, with `bytes` of memory.
    pub(crate) fn reach(&self, seconds: f64, bytes: u64) -> Limit {
        let points = &self.series.points;
        let Some(place) = points.iter().rposition(|point| point.seconds <= seconds) else {
            return Limit::Below(points[0].n);
        };
        let within = &points[place];
        let (n, gain) = (within.n as f64, seconds / within.seconds);
        let in_time = match (points.get(place + 1), self.timed.as_ref().and(self.onwards())) {
            // Nothing says where between the two sizes the time jumps.
            (Some(beyond), _) if self.jump.is_some_and(|jump| jump.to.n == beyond.n) => None,
            (Some(beyond), _) => {
                let share = gain.log(beyond.seconds / within.seconds);
                return Limit::Measured((n * (beyond.n as f64 / n).powf(share)).floor());
            }
            (None, Some((Law::Power, exponent))) => Some(n * gain.powf(exponent.recip())),
            (None, Some((Law::Exponential, base))) => Some(n + gain.log(base)),
            (None, None) => None,
        };
        let room = bytes as f64 / self.last().peak_bytes as f64;
        let full = self.last().n as f64 * room.powf(self.memory_exponent().recip());
        match in_time.filter(|size| (n..f64::MAX).contains(size)) {
            None => Limit::AtLeast(within.n),
            Some(in_time) if full < in_time => Limit::Memory(full.max(n).floor()),
            Some(in_time) => Limit::Extrapolated(in_time.floor()),
        }
    }

    /// How its time goes on past the last point: at the measured rate or by the predicted class,
    /// whichever promises less, since a curve that has yet to reach its class would promise too much.
    fn onwards(&self) -> Option<(Law, f64)> {
        let measured = self.timed.as_ref().map(|timed| (timed.law, timed.rate));
        let predicted = self.predicted.map(|class| match class {
            Class::Exponential => (Law::Exponential, self.last().faces as f64),
            Class::Linearithmic => (Law::Power, 1.0 + (self.last().n as f64).ln_1p().recip()),
            class => (Law::Power, class.power().unwrap_or(0).into()),
        });
        let steepness = |&(law, rate): &(Law, f64)| (law == Law::Exponential, rate);
        measured
            .into_iter()
            .chain(predicted)
            .reduce(|one, other| if steepness(&one) < steepness(&other) { other } else { one })
    }

    /// The exponent at which its memory goes on: the measured one or the predicted one, whichever is
    /// higher. One that is not known counts as 1, since the answer itself grows like *n*.
    fn memory_exponent(&self) -> f64 {
        let predicted = Class::named(&self.theory().space_growth).and_then(Class::power);
        self.memory_slope().unwrap_or(1.0).max(predicted.unwrap_or(1).into())
    }
}
