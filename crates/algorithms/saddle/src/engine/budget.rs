//! A count of the engine's work, in the seconds that it is expected to take.

use dicesum_tuned::{Die, Sum};

const SECONDS_TO_MULTIPLY: f64 = 40e-9;

/// Finding an angle, or the point at one, takes about as long as this many multiplications.
const MULTIPLICATIONS_AN_ANGLE: f64 = 8.0;

/// The same multiplication of complex numbers, at 250 bits.
const SECONDS_TO_MULTIPLY_LONG: f64 = 200e-9;

/// An end of the row keeps all its terms, and this much work makes about 100 MB of them.
const MOST_END_SECONDS: f64 = 0.3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    pub(super) seconds_left: f64,
    per_point: f64,
    per_phase: f64,
    per_long_term: f64,
}

impl Budget {
    pub(super) fn new(sum: &Sum, seconds: f64) -> Self {
        let multiplications = |die: &Die| match die {
            Die::Listed(faces) => {
                let gaps = faces.windows(2).map(|pair| (pair[1].0 - pair[0].0) as f64);
                gaps.map(|gap| 1.0 + 1.5 * gap.log2()).sum()
            }
            fair => 2.5 * (fair.face_count() as f64).log2(),
        };
        let point: f64 = sum.dice().map(|(die, _)| 2.0 + multiplications(die)).sum();
        // A long term also raises each die to its count, and its point to the total.
        let exponents = sum.dice().map(|(_, count)| count).chain([sum.span() + 1]);
        let powers: f64 = exponents.map(|exponent| 1.5 * (exponent as f64).log2()).sum();
        let angle = MULTIPLICATIONS_AN_ANGLE * SECONDS_TO_MULTIPLY;
        Self {
            seconds_left: seconds,
            per_point: point * SECONDS_TO_MULTIPLY + angle,
            per_phase: (1 + sum.dice().len()) as f64 * angle,
            per_long_term: (20.0 + point + powers) * SECONDS_TO_MULTIPLY_LONG,
        }
    }

    /// Gives `work` on `sum` a budget of its own, of at `most` so many seconds, out of this one.
    pub(super) fn part<T>(&mut self, sum: &Sum, most: f64, work: impl FnOnce(&mut Self) -> T) -> T {
        let seconds = self.seconds_left.min(most);
        let mut part = Self::new(sum, seconds);
        let result = work(&mut part);
        self.seconds_left -= seconds - part.seconds_left;
        result
    }

    /// How many points to visit before each forecast of the rest: about a fiftieth of a second's work.
    pub(super) fn points_between_forecasts(&self) -> u64 {
        ((0.02 / self.per_point) as u64).clamp(64, 4096)
    }

    /// Charges for evaluating every die's polynomial at one point. `None` if the budget runs out.
    pub(super) fn spend_on_point(&mut self) -> Option<()> {
        self.spend(self.per_point)
    }

    /// Charges for finding the angles of those values. `None` if the budget runs out.
    pub(super) fn spend_on_phase(&mut self) -> Option<()> {
        self.spend(self.per_phase)
    }

    /// `None` if so many terms at 250 bits would pass the budget.
    pub(super) fn can_afford_long_terms(&self, terms: usize) -> Option<()> {
        (terms as f64 * self.per_long_term <= self.seconds_left).then_some(())
    }

    /// Charges for so many terms at 250 bits. `None` if the budget would run out.
    pub(super) fn spend_on_long_terms(&mut self, terms: usize) -> Option<()> {
        self.spend(terms as f64 * self.per_long_term)
    }

    /// Charges for an end of the row. `None` if it is too long, or the budget would run out.
    pub(super) fn spend_on_end(&mut self, seconds: f64) -> Option<()> {
        (seconds <= MOST_END_SECONDS).then(|| self.spend(seconds))?
    }

    /// Charges for setting up another engine, and the `seconds` that it then spent.
    pub(super) fn spend_on_engine(&mut self, seconds: f64) -> Option<()> {
        self.spend(seconds + 20.0 * self.per_point)
    }

    /// Work that is refused is not done, so it is not charged for.
    fn spend(&mut self, seconds: f64) -> Option<()> {
        (seconds <= self.seconds_left).then(|| self.seconds_left -= seconds)
    }
}
