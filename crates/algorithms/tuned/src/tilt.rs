//! Loading the dice, so that the total we want becomes their average.
//!
//! Multiply the weight of each face by r^offset. That multiplies entry k of the row by rᵏ, which is
//! easy to undo, and the right r puts the row's peak wherever we like.

use std::ops::{Add, Mul, RangeInclusive};

use dicesum_core::precise::{Double, Precise, Ring};

use crate::Sum;

/// The steepest slope to try. It is enough for the most uneven weights and the most dice allowed.
const STEEPEST: f64 = 100.0;

/// Dice on which each face has e^(`slope` × offset) times its own weight.
///
/// The searches call `spend` before each trial, and give up if it returns `None`.
#[derive(Clone, Copy, Debug)]
pub struct Tilt<'a> {
    /// The dice before the tilt.
    pub sum: &'a Sum,
    /// Above 0 it favours high faces, and below 0 low ones.
    pub slope: f64,
    /// e^`slope`.
    pub ratio: Double,
    /// The average offset of the tilted total.
    pub mean: Double,
    /// Its standard deviation.
    pub deviation: f64,
}

impl<'a> Tilt<'a> {
    /// Powers of up to 2^this may be formed. A few of them multiplied still fit a wide exponent.
    pub const MOST_BITS: f64 = 7e17;

    /// Tilts `sum`. With a slope of 0 that only finds its mean and deviation.
    pub fn new(sum: &'a Sum, slope: f64) -> Self {
        if slope > 0.0 {
            // Powers of a ratio above 1 could overflow, so turn the dice over and tilt them back.
            let Tilt { ratio, mean, deviation, .. } = Tilt::new(&sum.reflected(), -slope);
            let (ratio, mean) = (Double::ONE / ratio, Double::from(sum.span()) - mean);
            return Self { sum, slope, ratio, mean, deviation };
        }
        let (ratio, mut mean, mut variance) = (ratio(slope), Double::ZERO, 0.0);
        for (die, count) in sum.dice() {
            let Moments([whole, first, second]) = die.at(Moments([ratio; 3]));
            let own_mean = first / whole;
            mean = mean + own_mean * count.into();
            variance += count as f64 * (second / whole - own_mean * own_mean).high;
        }
        Self { sum, slope, ratio, mean, deviation: variance.sqrt() }
    }

    /// The tilt whose mean is about `offset`, which is above 0, searched for from this one.
    ///
    /// It is Newton's method on the logarithm of the mean, which is nearly straight in a far
    /// tail. A step that leaves the interval known to hold the slope is replaced by bisection.
    pub fn aimed_at(mut self, offset: u64, mut spend: impl FnMut() -> Option<()>) -> Option<Self> {
        let (mut low, mut high) = (-STEEPEST, STEEPEST);
        for _ in 0..200 {
            let (mean, miss) = (self.mean.high, (Double::from(offset) - self.mean).high);
            if miss.abs() <= 0.1 * self.deviation {
                return Some(self);
            }
            *(if miss > 0.0 { &mut low } else { &mut high }) = self.slope;
            let newton = self.slope + (miss / mean).ln_1p() * mean / self.deviation.powi(2);
            let slope = if low < newton && newton < high { newton } else { low.midpoint(high) };
            spend()?;
            self = Self::new(self.sum, slope);
        }
        None
    }

    /// What turns the tilted chance of `offset` back into its ways: the tilted ways of all totals
    /// together, over `ratio`^`offset`. `None` if that passes [`MOST_BITS`](Self::MOST_BITS).
    pub fn weight(&self, offset: u64) -> Option<Precise> {
        weight(self.sum, self.slope, offset)
    }

    /// A range round `centre` that holds all but e^−`depth` of the tilted chance, on each side.
    ///
    /// By Chernoff's bound, the chance of being d or more to one side is at most e^(−step·d) times
    /// the growth in [`weight`](Self::weight) when the slope moves by a step that way. Any step
    /// gives a true bound. This starts from the best for a bell curve, and halves it while that helps.
    pub fn window(
        &self,
        centre: u64,
        depth: f64,
        mut spend: impl FnMut() -> Option<()>,
    ) -> Option<RangeInclusive<u64>> {
        let unmoved = self.weight(centre)?;
        let mut reach = |side: f64| {
            let (mut step, mut best) = ((2.0 * depth).sqrt() / self.deviation.max(0.5), None);
            loop {
                spend()?;
                let moved = weight(self.sum, self.slope + side * step, centre);
                let reach = moved.map(|moved| (depth + (moved / unmoved).ln()) / step);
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

/// [`Tilt::weight`] at any slope, without the work of finding a mean and deviation.
fn weight(sum: &Sum, slope: f64, offset: u64) -> Option<Precise> {
    if slope > 0.0 {
        return weight(&sum.reflected(), -slope, sum.span() - offset);
    } else if -slope * offset as f64 > Tilt::MOST_BITS {
        return None;
    }
    let ratio = ratio(slope);
    let powers = sum.dice().map(|(die, count)| Precise::new(die.at(ratio), 0).power(count));
    Some(powers.fold(Precise::ONE, Mul::mul) / Precise::new(ratio, 0).power(offset))
}

/// e^`slope`. Next to 1, a single `f64` could not tell one gentle slope from another.
fn ratio(slope: f64) -> Double {
    if slope > -0.5 { Double::ONE + slope.exp_m1().into() } else { slope.exp().into() }
}

/// The sums of weight, weight × offset and weight × offset² over some faces.
///
/// Adding two pools their faces, and multiplying two rolls them together, just as for polynomials.
/// The x of a polynomial is one face at offset 1, of weight r, which is `[r, r, r]`. So a die's
/// polynomial at that value gives its tilted sums, without a visit to every face of a fair die.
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
