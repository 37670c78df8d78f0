//! Many dice with a wide gap between their faces, by the number of them that land above it.
//!
//! The row of `50000000d{3,5,500000}` is a comb, with a tooth for each number of far faces, and
//! the circle has a peak for every step of the gap. But that number is binomial, and once it is
//! fixed the dice are smooth. So add up the few teeth near the range. Moving one more die across
//! the gap only raises the total, so the last tooth looked at bounds all those beyond it.

use std::ops::RangeInclusive;

use dicesum_core::precise::Double;
use dicesum_tuned::{Die, Sum, Tilt};

use super::Engine;
use super::budget::Budget;
use super::estimate::Bounded;

/// A narrower gap gives the circle few enough peaks.
const NARROWEST: u64 = 100;

/// If a tooth's standard deviation spans more gaps than this, too many teeth overlap.
const MOST_OVERLAP: f64 = 10.0;

/// A tooth may take this share of the time that is left.
const SHARE_OF_TIME: f64 = 0.05;

/// The chance of the offsets from `first` to `last`, to about this relative `error`.
pub(super) fn between(
    sum: &Sum,
    (first, last): (u64, u64),
    error: f64,
    budget: &mut Budget,
) -> Option<Bounded> {
    // `below` can count many teeth in at once, and `above` cannot, so turn an upper tail over.
    let reflected = sum.reflected();
    let (comb, first, last) = match last == sum.span() {
        true => (Comb::of(&reflected, error)?, 0, sum.span() - first),
        false => (Comb::of(sum, error)?, first, last),
    };
    // What all the teeth below `low` add to the range, from what the tooth `low` itself does.
    let below = |low: u64, budget: &mut Budget| {
        let mut lower = |offsets| comb.chance(0..=low - 1, low, offsets, budget);
        Some(match (low, first) {
            (0, _) => Bounded::ZERO,
            // They count in whole, less whatever passes the end of the range.
            (_, 0) => lower(last + 1..=u64::MAX)?.at_most() + lower(0..=u64::MAX)?,
            _ => lower(first..=u64::MAX)?.at_most(),
        })
    };
    let above = |high: u64, budget: &mut Budget| {
        Some(comb.chance(high + 1..=comb.count, high, 0..=last, budget)?.at_most())
    };
    let tooth = |at: u64, budget: &mut Budget| comb.chance(at..=at, at, first..=last, budget);

    // Add teeth on whichever side leaves more doubt, until neither leaves too much.
    let nearest = comb.nearest_tooth(last)?;
    let (mut low, mut high, mut teeth) = (nearest, nearest, tooth(nearest, budget)?);
    let (mut lower, mut higher) = (below(low, budget)?, above(high, budget)?);
    loop {
        let all = teeth + lower + higher;
        let allowed = all.value * (3.0 * error).into();
        if lower.error <= allowed && higher.error <= allowed {
            return Some(all);
        } else if lower.error > higher.error {
            low -= 1;
            (teeth, lower) = (teeth + tooth(low, budget)?, below(low, budget)?);
        } else {
            high += 1;
            (teeth, higher) = (teeth + tooth(high, budget)?, above(high, budget)?);
        }
    }
}

/// A sum, with the `count` dice that have its widest gap cut in two there.
struct Comb<'a> {
    sum: &'a Sum,
    die: &'a Die,
    count: u64,
    near: &'a [(u64, u64)],
    far: &'a [(u64, u64)],
    error: f64,
}

impl<'a> Comb<'a> {
    fn of(sum: &'a Sum, error: f64) -> Option<Self> {
        let cuts = sum.dice().flat_map(|(die, count)| {
            let faces = if let Die::Listed(faces) = die { &faces[..] } else { &[] };
            let halves = (1..faces.len()).map(|index| faces.split_at(index));
            halves.map(move |(near, far)| Self { sum, die, count, near, far, error })
        });
        cuts.max_by_key(Self::gap).filter(|comb| comb.gap() >= NARROWEST)
    }

    fn gap(&self) -> u64 {
        self.far[0].0 - self.near[self.near.len() - 1].0
    }

    /// The dice when so many are `across` the gap, and the offset of their lowest total.
    fn tooth(&self, across: u64) -> Option<(Sum, u64)> {
        let mut sum = self.sum.without(self.die);
        sum.add_weighted(self.count - across, self.near).ok()?;
        sum.add_weighted(across, self.far).ok()?;
        Some((sum, across * self.far[0].0))
    }

    /// The tooth whose mean is nearest to `offset`, unless the teeth overlap too much.
    fn nearest_tooth(&self, offset: u64) -> Option<u64> {
        let mean = |across| {
            let (sum, lowest) = self.tooth(across)?;
            let level = Tilt::new(&sum, 0.0);
            (level.deviation <= MOST_OVERLAP * self.gap() as f64)
                .then(|| level.mean + lowest.into())
        };
        let (lowest, highest) = (mean(0)?, mean(self.count)?);
        let share = (Double::from(offset) - lowest) / (highest - lowest);
        Some(((share * self.count.into()).high.round() as u64).min(self.count))
    }

    /// The chance that the number of dice across the gap is among `counts`, times the chance of
    /// these `offsets` when it is `across`.
    fn chance(
        &self,
        counts: RangeInclusive<u64>,
        across: u64,
        offsets: RangeInclusive<u64>,
        budget: &mut Budget,
    ) -> Option<Bounded> {
        let mut ask = |sum: &Sum, offsets| {
            let seconds = SHARE_OF_TIME * budget.seconds_left;
            let mut engine = Engine::new(sum, seconds);
            let found = engine.estimate(offsets, |found| found.is_within(self.error));
            budget.spend_on_engine(seconds - engine.budget.seconds_left)?;
            Some(found?.total())
        };
        let (tooth, lowest) = self.tooth(across)?;
        let Some(last) = offsets.end().checked_sub(lowest) else { return Some(Bounded::ZERO) };
        let within = ask(&tooth, offsets.start().saturating_sub(lowest)..=last)?;

        let (mut coins, weight) =
            (Sum::new(), |faces: &[(u64, u64)]| faces.iter().map(|it| it.1).sum());
        coins.add_weighted(self.count, &[(0, weight(self.near)), (1, weight(self.far))]).ok()?;
        Some(ask(&coins, counts)? * within)
    }
}
