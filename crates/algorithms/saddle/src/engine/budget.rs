//! A count of the engine's work, in the seconds that it is expected to take.

use dicesum_tuned::{Die, Sum};

const SECONDS_TO_MULTIPLY: f64 = 40e-9;

/// Finding an angle, or the point at one, takes about as long as this many multiplications.
const MULTIPLICATIONS_AN_ANGLE: f64 = 8.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    pub(super) seconds_left: f64,
    per_point: f64,
    per_phase: f64,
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
        let angle = MULTIPLICATIONS_AN_ANGLE * SECONDS_TO_MULTIPLY;
        Self {
            seconds_left: seconds,
            per_point: point * SECONDS_TO_MULTIPLY + angle,
            per_phase: (1 + sum.dice().len()) as f64 * angle,
        }
    }

    /// Charges for evaluating every die's polynomial at one point. `None` if the budget runs out.
    pub(super) fn spend_on_point(&mut self) -> Option<()> {
        self.spend(self.per_point)
    }

    /// Charges for finding the angles of those values. `None` if the budget runs out.
    pub(super) fn spend_on_phase(&mut self) -> Option<()> {
        self.spend(self.per_phase)
    }

    fn spend(&mut self, seconds: f64) -> Option<()> {
        self.seconds_left -= seconds;
        (self.seconds_left >= 0.0).then_some(())
    }
}
