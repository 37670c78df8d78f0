//! Finds the first offset at which a running sum reaches a given chance, in few trials.
//!
//! Bisection would take forty. But the logarithm of the sum is nearly straight, so from a start on
//! the normal curve the secant method takes about six.

use std::f64::consts::{LN_2, LN_10};

use dicesum_core::Wide;

/// After this many trials, every other one is a bisection, so that no row can make the search long.
const MOST_UNGUARDED_TRIALS: usize = 10;

/// How the running sum at some offset stands to the chance.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    /// The logarithm of the sum over the chance.
    pub(super) excess: f64,
    /// `None` if it is too close to tell.
    pub(super) is_reached: Option<bool>,
}

pub(super) struct Search<F> {
    /// Tries an offset, if its running sum can be found.
    trial: F,
    span: u64,
    /// The normal curve's answer, and the slope of the logarithm there.
    start: i128,
    slope: f64,
    trials: Vec<(u64, Trial)>,
}

impl<F: FnMut(u64) -> Option<Trial>> Search<F> {
    /// A search for `chance`, which is at most a half, among the offsets from 0 to `span`.
    pub(super) fn new(trial: F, chance: Wide, span: u64, mean: u64, deviation: f64) -> Self {
        // The normal curve's quantile, to within a twentieth of a standard deviation or so.
        let depth = (-2.0 * (chance.log10() * LN_10 + LN_2)).max(0.0);
        let deviations = (depth - depth.ln_1p()).sqrt();
        let start = i128::from(mean) - (deviations * deviation) as i128;
        Self { trial, span, start, slope: deviations.hypot(0.8) / deviation, trials: Vec::new() }
    }

    /// The first offset whose sum reaches the chance, or `None` if a trial fails. `if_unsure` says
    /// whether a sum that is too close to tell counts as reaching it, so asking both ways brackets
    /// the true answer.
    pub(super) fn first_to_reach(&mut self, if_unsure: bool) -> Option<u64> {
        loop {
            let (mut low, mut high) = (0, self.span);
            for &(offset, trial) in &self.trials {
                match trial.is_reached.unwrap_or(if_unsure) {
                    true => high = high.min(offset),
                    false => low = low.max(offset + 1),
                }
            }
            if low >= high {
                return Some(high);
            }
            let guess = self.guess().map(|guess| guess.clamp(low.into(), (high - 1).into()));
            let offset = guess.map_or(low.midpoint(high), |guess| guess as u64);
            self.trials.push((offset, (self.trial)(offset)?));
        }
    }

    /// Where the secant method would try next, or `None` to bisect.
    fn guess(&self) -> Option<i128> {
        let (offset, excess, slope) = match self.trials[..] {
            [] => return Some(self.start),
            [(offset, trial)] => (offset, trial.excess, self.slope),
            _ if self.trials.len() > MOST_UNGUARDED_TRIALS && self.trials.len() % 2 == 1 => {
                return None;
            }
            [.., (before, earlier), (offset, Trial { excess, .. })] => {
                let distance = i128::from(offset) - i128::from(before);
                (offset, excess, (excess - earlier.excess) / distance as f64)
            }
        };
        let step = -excess / slope;
        step.is_finite().then(|| i128::from(offset).saturating_add(step.ceil() as i128))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn trials(running_sum: impl Fn(f64) -> f64, chance: f64, answer: u64) -> usize {
        let trial = |offset| {
            let excess = (running_sum(offset as f64) / chance).ln();
            Some(Trial { excess, is_reached: Some(excess >= 0.0) })
        };
        let mut search = Search::new(trial, chance.into(), 1 << 40, 1_000_000_000, 1e5);
        assert_eq!(search.first_to_reach(true), Some(answer));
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
