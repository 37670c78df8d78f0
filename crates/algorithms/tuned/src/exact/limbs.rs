//! Big integers as rows of *limbs*, machine-word digits, in one flat allocation.

use dicesum_core::BigUint;

use crate::recurrence::{Recurrence, Run, Store};
use crate::sum::Sum;

/// One pass keeps its terms in registers, and more than this many do not fit.
const MOST_TERMS: usize = 4;

/// A base to write numbers in, and the kernel that combines them.
pub(super) trait Radix {
    type Limb: Copy + Default;

    /// Every limb holds at least this many bits.
    const BITS: f64;

    /// Whether the recurrence's multipliers and divisors are small enough for [`pass`](Self::pass).
    fn can_run(recurrence: &Recurrence) -> bool;

    /// The limbs of `number`, lowest first.
    fn limbs(number: &BigUint) -> Vec<Self::Limb>;

    /// Sets `out` to Σ multiplier × number, over `divisor`. All have the same length, which leaves
    /// room for the sum. The sum may be negative only if the divisor is 1.
    fn pass<const TERMS: usize>(
        out: &mut [Self::Limb],
        terms: [(i64, &[Self::Limb]); TERMS],
        divisor: u64,
    );

    /// Makes as many of the top limbs zero as it can, and returns how many limbs remain.
    fn trim(number: &mut [Self::Limb]) -> usize;
}

/// Slots of equal width. The limbs above a slot's length are zero, so operands of different
/// lengths can be read side by side.
pub(super) struct Limbs<R: Radix> {
    limbs: Vec<R::Limb>,
    lengths: Vec<usize>,
    width: usize,
}

impl<R: Radix> Limbs<R> {
    /// Starts the recurrence for the entries from 0 to `last`, if the kernel can run it.
    pub(super) fn start(sum: &Sum, last: u64) -> Option<Run<Self>> {
        let recurrence = Recurrence::new(sum, last);
        if !R::can_run(&recurrence) {
            return None;
        }
        // The recurrence's running sums can reach the rolls times the span, and adding up terms
        // needs a spare limb on top.
        let width = ((sum.bits() + 64.0) / R::BITS) as usize + 3;
        // The last two slots hold partial sums.
        let slots = recurrence.slots() as usize + 2;
        let limbs = vec![R::Limb::default(); slots * width];
        let mut store = Self { limbs, lengths: vec![0; slots], width };

        let first = R::limbs(&super::first_entry(sum));
        store.limbs[..first.len()].copy_from_slice(&first);
        store.lengths[0] = first.len();
        Some(Run::new(recurrence, store))
    }

    /// The limbs in a slot, lowest first. Zero has none.
    pub(super) fn get(&self, slot: usize) -> &[R::Limb] {
        &self.limbs[slot * self.width..][..self.lengths[slot]]
    }

    /// One pass of the kernel over the lowest `length` limbs of some slots.
    fn pass(&mut self, out: usize, terms: &[(i128, usize)], divisor: u64, length: usize) {
        let width = self.width;
        let (below, rest) = self.limbs.split_at_mut(out * width);
        let (target, above) = rest.split_at_mut(width);
        let target = &mut target[..length];
        let term = |index: usize| {
            let (multiplier, slot) = terms[index];
            let limbs = if slot < out {
                &below[slot * width..]
            } else {
                &above[(slot - out - 1) * width..]
            };
            (multiplier as i64, &limbs[..length])
        };
        match terms.len() {
            0 => target.fill(R::Limb::default()),
            1 => R::pass(target, [term(0)], divisor),
            2 => R::pass(target, [term(0), term(1)], divisor),
            3 => R::pass(target, [term(0), term(1), term(2)], divisor),
            _ => R::pass::<MOST_TERMS>(target, [term(0), term(1), term(2), term(3)], divisor),
        }
    }

    /// More terms than one pass can take. Each later pass takes the sum so far as one of its terms,
    /// and only the last divides.
    fn passes(&mut self, out: usize, terms: &[(i128, usize)], divisor: u64, length: usize) {
        let (mut partial, mut spare) = (self.lengths.len() - 1, self.lengths.len() - 2);
        let (first, rest) = terms.split_at(MOST_TERMS);
        self.pass(partial, first, 1, length);
        let mut chunks = rest.chunks(MOST_TERMS - 1).peekable();
        while let Some(chunk) = chunks.next() {
            let mut terms = [(1, partial); MOST_TERMS];
            terms[1..=chunk.len()].copy_from_slice(chunk);
            let (target, divisor) =
                if chunks.peek().is_some() { (spare, 1) } else { (out, divisor) };
            self.pass(target, &terms[..=chunk.len()], divisor, length);
            (partial, spare) = (spare, partial);
        }
    }
}

impl<R: Radix> Store for Limbs<R> {
    fn combine(&mut self, out: usize, terms: &[(i128, usize)], divisor: i128) {
        let length = 1 + terms.iter().map(|&(_, slot)| self.lengths[slot]).max().unwrap_or(0);
        if terms.len() <= MOST_TERMS {
            self.pass(out, terms, divisor as u64, length);
        } else {
            self.passes(out, terms, divisor as u64, length);
        }
        let slot = &mut self.limbs[out * self.width..];
        if self.lengths[out] > length {
            slot[length..self.lengths[out]].fill(R::Limb::default());
        }
        self.lengths[out] = R::trim(&mut slot[..length]);
    }
}
