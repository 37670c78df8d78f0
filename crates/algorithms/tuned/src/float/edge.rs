//! The recurrence in floats, from one end of the row, for as long as it can be trusted.
//!
//! Near an end its terms are positive and it is stable. Further in, rounding errors may start to
//! grow by a constant factor each step. To catch that, it is run twice side by side, from starts
//! that differ by a factor with no short binary form. The two then round differently, and the gap
//! between them measures the error of both.

use dicesum_core::precise::{Double, Precise};
use dicesum_core::{Cost, Wide};

use crate::Sum;
use crate::recurrence::{Recurrence, Run, Store};

/// The runs must agree to this many bits, a million times closer than the answer needs.
const AGREED_BITS: i64 = 60;

/// A sum this many bits below its largest term may have lost a small term altogether. Both runs
/// could lose the same term, so comparing them would not show it.
const CANCELLED_BITS: i64 = 44;

/// The recurrence's slots, in floats of 106 bits.
struct Floats {
    slots: Vec<Precise>,
    has_cancelled: bool,
}

impl Store for Floats {
    fn combine(&mut self, out: usize, terms: &[(i128, usize)], divisor: i128) {
        let live = terms.iter().filter(|&&(by, slot)| by != 0 && self.slots[slot] != Precise::ZERO);
        let Some(exponent) = live.clone().map(|&(_, slot)| self.slots[slot].exponent()).max()
        else {
            self.slots[out] = Precise::ZERO;
            return;
        };
        let (mut sum, mut largest) = (Double::ZERO, 0.0_f64);
        for &(multiplier, slot) in live {
            let term = self.slots[slot].in_units_of(exponent) * multiplier.into();
            (sum, largest) = (sum + term, largest.max(term.high.abs()));
        }
        self.has_cancelled |= sum.high * ((1_u64 << CANCELLED_BITS) as f64) < largest;
        self.slots[out] = Precise::new(sum / divisor.into(), exponent);
    }
}

/// The cost of [`trusted_entries`], if it gets all the way.
pub(super) fn cost(sum: &Sum, entries: u64) -> Cost {
    let recurrence = Recurrence::new(sum, entries);
    let seconds = entries as f64 * (60.0 + 20.0 * recurrence.terms()) * 1e-9;
    Cost::new(seconds, 48.0 * recurrence.slots() as f64 + 16.0 * entries as f64)
}

/// The first `entries` probabilities of the row, or as many of them as can be trusted. It stops
/// at the first index that is no longer wanted.
pub(super) fn trusted_entries(
    sum: &Sum,
    entries: u64,
    is_wanted: impl Fn(u64) -> bool,
) -> Vec<Wide> {
    let recurrence = Recurrence::new(sum, entries);
    let start = |first: Precise| {
        let mut slots = vec![Precise::ZERO; recurrence.slots() as usize];
        slots[0] = first;
        Run::new(recurrence.clone(), Floats { slots, has_cancelled: false })
    };
    let first = super::all_lowest(sum);
    let factor = Precise::ONE / Precise::from(std::f64::consts::PI);
    let mut runs = [start(first), start(first * factor)];

    let next = |_| {
        let [entry, shadow] = runs.each_mut().map(|run| {
            let slot = run.advance();
            (!run.store.has_cancelled).then_some(run.store.slots[slot])
        });
        let (entry, gap) = (entry?, entry? * factor - shadow?);
        (gap == Precise::ZERO || gap.exponent() < entry.exponent() - AGREED_BITS)
            .then(|| entry.to_wide())
    };
    (0..entries).take_while(|&k| is_wanted(k)).map_while(next).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_that_cancels_is_remembered() {
        let slots = [1_u64 << 60, (1 << 60) - 1, 1 << 59, 0].map(Precise::from).to_vec();
        let mut floats = Floats { slots, has_cancelled: false };
        floats.combine(3, &[(1, 0), (-1, 2)], 1);
        assert!(!floats.has_cancelled);
        floats.combine(3, &[(1, 0), (-1, 1)], 1);
        floats.combine(3, &[(1, 0), (-1, 2)], 1);
        assert!(floats.has_cancelled);
    }

    #[test]
    fn a_large_entry_that_is_multiplied_by_zero_hides_nothing() {
        let tiny = Wide::new(1.0, -5000);
        let slots = vec![Precise::ONE, Precise::from_wide(tiny), Precise::ZERO];
        let mut floats = Floats { slots, has_cancelled: false };
        floats.combine(2, &[(0, 0), (1, 1)], 1);
        assert_eq!(floats.slots[2].to_wide(), tiny);
    }
}
