//! The recurrence in big-integer operators: slow, obviously right, and without any limit.

use dicesum_core::BigUint;

use crate::recurrence::{Recurrence, Run, Store};
use crate::sum::Sum;

pub(super) struct Plain(Vec<BigUint>);

impl Plain {
    pub(super) fn start(sum: &Sum, last: u64) -> Run<Self> {
        let recurrence = Recurrence::new(sum, last);
        let mut slots = vec![BigUint::ZERO; recurrence.slots() as usize];
        slots[0] = super::first_entry(sum);
        Run::new(recurrence, Self(slots))
    }

    pub(super) fn get(&self, slot: usize) -> &BigUint {
        &self.0[slot]
    }
}

impl Store for Plain {
    fn combine(&mut self, out: usize, terms: &[(i128, usize)], divisor: i128) {
        let (mut added, mut subtracted) = (BigUint::ZERO, BigUint::ZERO);
        for &(multiplier, slot) in terms {
            let side = if multiplier < 0 { &mut subtracted } else { &mut added };
            *side += &self.0[slot] * multiplier.unsigned_abs();
        }
        self.0[out] = (added - subtracted) / divisor.unsigned_abs();
    }
}
