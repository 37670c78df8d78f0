//! Loading the dice, so that the total we want becomes their average.

use std::ops::{Add, Mul, RangeInclusive};

use dicesum_core::precise::{Double, Precise, Ring};
use dicesum_tuned::Sum;

use super::budget::Budget;

/// The largest power of two that is formed. A few of them multiplied still fit a wide exponent.
pub(super) const MOST_BITS: f64 = 7e17;

/// The steepest slope to try. It is enough for the most uneven weights and the most dice allowed.
const STEEPEST: f64 = -100.0;

/// Dice on which each face has e^(`slope` × offset) times its own weight. The slope is never
/// positive, so no power of its ratio overflows.
pub(super) struct Tilt<'a> {
    pub(super) sum: &'a Sum,
    reflected: &'a Sum,
    pub(super) slope: f64,
    /// e^`slope`.
    pub(super) ratio: Double,
    pub(super) mean: Double,
    pub(super) deviation: f64,
}

impl<'a> Tilt<'a> {
    pub(super) fn new(sum: &'a Sum, reflected: &'a Sum, slope: f64) -> Self {
        let ratio = ratio(slope);
        let (mut mean, mut variance) = (Double::ZERO, 0.0);
        for (die, count) in sum.dice() {
            let Moments([whole, first, second]) = die.at(Moments([ratio; 3]));
            let own_mean = first / whole;
            mean = mean + own_mean * count.into();
            variance += count as f64 * (second / whole - own_mean * own_mean).high;
        }
        Self { sum, reflected, slope, ratio, mean, deviation: variance.sqrt() }
    }

    /// The tilt whose mean is about `offset`, which is above 0 and not above this tilt's mean.
    ///
    /// It is Newton's method on the logarithm of the mean, which is nearly straight in a far
    /// tail. A step that leaves the interval known to hold the slope is replaced by bisection.
    pub(super) fn aimed_at(mut self, offset: u64, budget: &mut Budget) -> Option<Self> {
        let (mut low, mut high) = (STEEPEST, self.slope);
        for _ in 0..200 {
            let (mean, miss) = (self.mean.high, (Double::from(offset) - self.mean).high);
            if miss.abs() <= 0.1 * self.deviation {
                return Some(self);
            }
            *(if miss > 0.0 { &mut low } else { &mut high }) = self.slope;
            let newton = self.slope + (miss / mean).ln_1p() * mean / self.deviation.powi(2);
            let slope = if low < newton && newton < high { newton } else { low.midpoint(high) };
            budget.spend_on_point()?;
            self = Self::new(self.sum, self.reflected, slope);
        }
        None
    }

    /// This tilt, or that of `slope` if it is the steeper.
    pub(super) fn at_least_as_steep(self, slope: f64) -> Self {
        if slope < self.slope { Self::new(self.sum, self.reflected, slope) } else { self }
    }

    /// The sum of the tilted ways of all totals, scaled so that the ways at `offset` are unchanged.
    pub(super) fn weight(&self, offset: u64) -> Option<Precise> {
        self.weight_at(self.slope, offset)
    }

    fn weight_at(&self, slope: f64, offset: u64) -> Option<Precise> {
        let (sum, offset) = if slope > 0.0 {
            (self.reflected, self.sum.span() - offset)
        } else {
            (self.sum, offset)
        };
        if slope.abs() * offset as f64 > MOST_BITS {
            return None;
        }
        let ratio = ratio(-slope.abs());
        let powers = sum.dice().map(|(die, count)| Precise::from(die.at(ratio)).power(count));
        Some(powers.fold(Precise::ONE, Mul::mul) / Precise::from(ratio).power(offset))
    }

    /// Offsets round `centre`, on each side of which the tilted chance is below e^−`depth`.
    ///
    /// By Chernoff's bound, the chance of being d or more to one side is at most e^(−step·d) times
    /// the growth in [`weight`](Self::weight) when the slope moves by a step that way. Any step
    /// gives a true bound. This starts from the best for a bell curve, and halves it while that helps.
    pub(super) fn window(
        &self,
        centre: u64,
        depth: f64,
        budget: &mut Budget,
    ) -> Option<RangeInclusive<u64>> {
        let weight = self.weight(centre)?;
        let mut reach = |side: f64| {
            let (mut step, mut best) = ((2.0 * depth).sqrt() / self.deviation.max(0.5), None);
            loop {
                budget.spend_on_point()?;
                let moved = self.weight_at(self.slope + side * step, centre);
                let reach = moved.map(|moved| (depth + (moved / weight).ln()) / step);
                // While the growth is huge, its rounding can hide that halving still helps.
                match (best, reach) {
                    (Some(best), Some(reach)) if reach > best && depth / step > best / 4.0 => {
                        return Some(best.ceil() as u64);
                    }
                    _ => best = best.into_iter().chain(reach).reduce(f64::min),
                }
                step /= 2.0;
            }
        };
        let (below, above) = (reach(-1.0)?, reach(1.0)?);
        Some(centre.saturating_sub(below)..=centre.saturating_add(above).min(self.sum.span()))
    }
}

/// e^`slope`. Next to 1, a single `f64` could not tell one gentle slope from another.
fn ratio(slope: f64) -> Double {
    if slope > -0.5 { Double::ONE + slope.exp_m1().into() } else { slope.exp().into() }
}

/// The sums of weight, weight × offset and weight × offset² over some faces. Multiplying two gives
/// the moments of the dice's sum, so a die's polynomial at `[r; 3]` is its moments under tilt r.
#[derive(Clone, Copy)]
struct Moments([Double; 3]);

impl From<u64> for Moments {
    fn from(weight: u64) -> Self {
        Self([weight.into(), Double::ZERO, Double::ZERO])
    }
}

impl Add for Moments {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|power| self.0[power] + other.0[power]))
    }
}

impl Mul for Moments {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let ([a0, a1, a2], [b0, b1, b2]) = (self.0, other.0);
        Self([a0 * b0, a1 * b0 + a0 * b1, a2 * b0 + (a1 * b1).scaled(2.0) + a0 * b2])
    }
}
