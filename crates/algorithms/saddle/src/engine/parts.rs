//! The chance of a range from a [`Split`]: a few running sums of the row of the narrow dice.
//!
//! A running sum has an *order*: 0 is the row itself, 1 is its running sum, 2 is the running sum of
//! that, and so on. How to find one depends on where it is taken.
//!
//! - **Up to the mean** it is small, and comes from the row's low end or from the saddle point.
//! - **Past the row's end** it is a polynomial in the offset, made from the dice's moments.
//! - **In between** it is that polynomial and a small correction, which is the same kind of sum
//!   over the dice turned over.
//!
//! The polynomials are large and nearly cancel, so they are added as exact fractions.

use std::collections::BTreeMap;

use dicesum_core::precise::{Double, Long};
use dicesum_tuned::{Die, Split, Sum, Tilt};
use num_bigint::BigInt;

use super::budget::Budget;
use super::estimate::{Bounded, Estimate};
use super::long::{self, Goal};
use super::{DEEPEST, ends};

/// The saddle point takes about this long at 250 bits, so an end that is quicker goes first.
const QUICK_END_SECONDS: f64 = 2e-3;

#[derive(Clone, Debug)]
pub(super) struct Parts {
    numerator: BTreeMap<u64, BigInt>,
    fair_dice: usize,
    /// The ways for the wide dice to land.
    wide_rolls: BigInt,
    /// The narrow dice without their common step, and the same turned over.
    narrow: [Sum; 2],
    stride: u64,
    /// With the narrow dice *d* below their highest total, the averages of `binomial(d, 0)`,
    /// `binomial(d, 1)` and so on. All are multiplied by the first, to make them whole.
    moments: Vec<BigInt>,
}

impl Parts {
    pub(super) fn new(split: &Split) -> Self {
        let (narrow, stride) = split.rest.without_stride();
        let reflected = narrow.reflected();
        Self {
            numerator: split
                .numerator()
                .into_iter()
                .filter(|term| term.1 != BigInt::ZERO)
                .collect(),
            fair_dice: split.fair_dice(),
            wide_rolls: split.wide.rolls().into(),
            narrow: [narrow, reflected],
            stride,
            moments: moments(&split.rest.reflected(), split.fair_dice()),
        }
    }

    /// The chance of the offsets from `first` to `last`, with each sum good to about e^−`depth`.
    pub(super) fn between(
        &self,
        (first, last): (u64, u64),
        depth: f64,
        budget: &mut Budget,
    ) -> Option<Estimate> {
        // A range is one more running sum, at its end less before its start.
        let (order, places) = match first == last {
            true => (self.fair_dice, vec![(i128::from(last), 1)]),
            false => (self.fair_dice + 1, vec![(last.into(), 1), (i128::from(first) - 1, -1)]),
        };
        let span = i128::from(self.narrow[0].span() * self.stride);
        let mean = Tilt::new(&self.narrow[0], 0.0).mean * self.stride.into();
        // The fraction's numerator, and the small sums: which side of `narrow`, where, and times what.
        let (mut above, mut sums) = (BigInt::ZERO, Vec::new());
        for (&power, coefficient) in &self.numerator {
            for &(place, sign) in &places {
                let (offset, factor): (_, BigInt) = (place - i128::from(power), coefficient * sign);
                if (Double::from(offset) - mean).high <= 0.0 {
                    sums.push((0, offset, factor));
                    continue;
                }
                let top = offset - span + order as i128 - 1;
                let terms = (0..order).map(|i| binomial(top, order - 1 - i) * &self.moments[i]);
                above += terms.sum::<BigInt>() * &factor;
                sums.push((1, -top - 1, if order % 2 == 0 { factor } else { -factor }));
            }
        }
        sums.retain(|&(_, offset, _)| offset >= 0);

        let below = &self.wide_rolls * &self.moments[0];
        // A sum far smaller than the fraction is only bounded. It can still break a tie, so the
        // deepest try works out every one.
        let share = if depth < DEEPEST { (-depth).exp() } else { 0.0 };
        let unseen = (Long::from(&above) / Long::from(&below)).abs() * share.into();
        let (mut rest, seconds_each) = (Bounded::ZERO, budget.seconds_left / sums.len() as f64);
        for (side, offset, factor) in sums {
            let factor = Long::from(&factor) / Long::from(&self.wide_rolls);
            let goal = Goal { depth, negligible: unseen / factor.abs() };
            let work =
                |budget: &mut Budget| self.running_sum(side, order, offset as u64, goal, budget);
            rest = rest + budget.part(&self.narrow[side], seconds_each, work)? * factor.into();
        }
        Some(Estimate { above, below, rest })
    }

    /// The running sum of this `order` at `offset`, of the narrow dice or of them turned over.
    fn running_sum(
        &self,
        side: usize,
        order: usize,
        offset: u64,
        goal: Goal,
        budget: &mut Budget,
    ) -> Option<Bounded> {
        let (sum, last) = (&self.narrow[side], offset / self.stride);
        // What a total so many of the dice's steps before `last` counts for.
        let weight = |steps: u64| match (order, offset % self.stride + steps * self.stride) {
            (0, distance) => BigInt::from(u8::from(distance == 0)),
            (_, distance) => binomial(i128::from(distance) + order as i128 - 1, order - 1),
        };
        let from_the_end = |budget: &mut Budget| {
            budget.spend_on_end(ends::seconds(sum, last))?;
            let add = |all, (at, chance)| all + Long::from(&weight(last - at)) * chance;
            Some(ends::up_to(sum, last).into_iter().fold(Long::ZERO, add).into())
        };
        if last <= order as u64 || ends::seconds(sum, last) <= QUICK_END_SECONDS {
            return from_the_end(budget);
        }
        // The circle needs the row without its common step. Counted in whole steps, the weights are
        // still a polynomial, so they are a few shifted copies of a plain running sum's weights.
        // Taking differences `order` times finds the factor of each copy.
        let mut factors = Vec::from_iter((0..order.max(1) as u64).map(weight));
        for _ in 0..order {
            for back in (1..order).rev() {
                factors[back] = &factors[back] - &factors[back - 1];
            }
        }
        let mut needed = (0..).zip(&factors).filter(|(_, factor)| **factor != BigInt::ZERO);
        let round_the_circle = needed.try_fold(Bounded::ZERO, |all, (back, factor)| {
            let goal = Goal { negligible: goal.negligible / Long::from(factor).abs(), ..goal };
            let level = Tilt::new(sum, 0.0);
            Some(
                all + long::running_sum(level, order, last - back, goal, budget)?
                    * Long::from(factor).into(),
            )
        });
        round_the_circle.or_else(|| from_the_end(budget))
    }
}

/// The coefficients of the average of (1 + y)^offset, up to y^`highest`, times a common denominator.
fn moments(sum: &Sum, highest: usize) -> Vec<BigInt> {
    let times = |left: &[BigInt], right: &[BigInt]| -> Vec<BigInt> {
        (0..=highest).map(|k| (0..=k).map(|i| &left[i] * &right[k - i]).sum()).collect()
    };
    // Counting y in units of all the weights together makes each die's coefficients whole.
    let unit: BigInt = sum.dice().map(|(die, _)| die.weight()).product();
    let mut all = Vec::from_iter((0..=highest).map(|k| BigInt::from(u8::from(k == 0))));
    for (die, mut count) in sum.dice() {
        let over_faces = |k: usize| match die {
            Die::Fair(faces) => binomial((*faces).into(), k + 1),
            _ => die.faces().map(|(offset, weight)| binomial(offset.into(), k) * weight).sum(),
        };
        let average = |k: usize| over_faces(k) * unit.pow(k as u32) / die.weight();
        let mut square = Vec::from_iter((0..=highest).map(average));
        while count > 0 {
            if count % 2 == 1 {
                all = times(&all, &square);
            }
            (square, count) = (times(&square, &square), count / 2);
        }
    }
    (0..=highest).map(|k| &all[k] * unit.pow((highest - k) as u32)).collect()
}

/// `top`·(`top` − 1)·… / `chosen`!, with `chosen` factors above. The top may be negative.
///
/// Making running sums *m* times carries an entry *d* places on with the weight
/// `binomial(d + m − 1, m − 1)`.
fn binomial(top: i128, chosen: usize) -> BigInt {
    (0..chosen as i128).fold(1.into(), |ways: BigInt, done| ways * (top - done) / (done + 1))
}
