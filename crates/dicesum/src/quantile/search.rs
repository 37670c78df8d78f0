//! Finds the first offset at which a running sum reaches a given chance, in few trials.
//!
//! Bisection would take forty. But the logarithm of the sum is nearly straight, so from a start on
//! the normal curve the secant method takes about six.

use std::f64::consts::{LN_2, LN_10};

use dicesum_core::Wide;

/// After this many trials, every other one is a bisection, so that no row can make the search long.
const MOST_UNGUARDED_TRIALS: usize = 10;

pub(super) struct Search<F> {
    /// The chance of the offsets from 0 to the one given, if it can be found.
    running_sum: F,
    chance: Wide,
    span: u64,
    /// The normal curve's answer, and the slope of the logarithm there.
    start: f64,
    slope: f64,
    /// Each offset tried, with the logarithm of its sum over the chance.
    trials: Vec<(u64, f64)>,
}

impl<F: FnMut(u64) -> Option<Wide>> Search<F> {
    /// `chance` is at most a half.
    pub(super) fn new(running_sum: F, chance: Wide, span: u64, mean: f64, deviation: f64) -> Self {
        // The normal curve's quantile, to within a twentieth of a standard deviation or so.
        let depth = (-2.0 * (chance.log10() * LN_10 + LN_2)).max(0.0);
        let deviations = (depth - depth.ln_1p()).sqrt();
        let (start, slope) = (mean - deviations * deviation, deviations.hypot(0.8) / deviation);
        Self { running_sum, chance, span, start, slope, trials: Vec::new() }
    }

    /// The first offset whose sum is at least the chance times 1 + `margin`, which is tiny.
    pub(super) fn first_to_reach(&mut self, margin: f64) -> Option<u64> {
        loop {
            let (mut low, mut high) = (0, self.span);
            for &(offset, excess) in &self.trials {
                if excess < margin { low = low.max(offset + 1) } else { high = high.min(offset) }
            }
            if low >= high {
                return Some(high);
            }
            let guess = self.guess(margin).map(|guess| guess.clamp(low.into(), (high - 1).into()));
            let offset = guess.map_or(low.midpoint(high), |guess| guess as u64);
            let (sum, twos) = (self.running_sum)(offset)?.parts();
            let (chance, chance_twos) = self.chance.parts();
            self.trials.push((offset, (sum / chance).ln() + (twos - chance_twos) as f64 * LN_2));
        }
    }

    fn guess(&self, margin: f64) -> Option<i128> {
        let (offset, excess, slope) = match self.trials[..] {
            [] => return Some(self.start as i128),
            [(offset, excess)] => (offset, excess, self.slope),
            _ if self.trials.len() > MOST_UNGUARDED_TRIALS && self.trials.len() % 2 == 1 => {
                return None;
            }
            [.., (before, earlier), (offset, excess)] => (
                offset,
                excess,
                (excess - earlier) / (i128::from(offset) - i128::from(before)) as f64,
            ),
        };
        let step = (margin - excess) / slope;
        step.is_finite().then(|| i128::from(offset).saturating_add(step.ceil() as i128))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trials(running_sum: impl Fn(f64) -> f64, chance: f64, answer: u64) -> usize {
        let running_sum = |offset| Some(running_sum(offset as f64).into());
        let mut search = Search::new(running_sum, chance.into(), 1 << 40, 1e9, 1e5);
        assert_eq!(search.first_to_reach(0.0), Some(answer));
        search.trials.len()
    }

    #[test]
    fn a_smooth_row_takes_a_few_trials_and_a_step_takes_twice_bisections() {
        // The logistic curve reaches 1/20 at ln 19 = 2.944439 scales below its middle.
        let logistic = |offset: f64| 1.0 / (1.0 + ((1e9 - offset) / 5e4).exp());
        assert!(trials(logistic, 0.05, 1_000_000_000 - 147_221) <= 7);
        let step = |offset| if offset < 77_777.0 { 1e-9 } else { 0.9 };
        assert!(trials(step, 0.05, 77_777) <= 2 * 40 + MOST_UNGUARDED_TRIALS);
    }
}
