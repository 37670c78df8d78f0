//! Exact ways: as a table, as a stream, or one count at a time.

mod binary;
mod blocks;
mod count;
mod decimal;
mod limbs;
mod multiply;
mod plain;
mod series;
mod stream;
mod table;
mod wide;

use dicesum_core::{BigUint, Cost};

pub use count::{ways_between, ways_between_cost};
pub use stream::{all_ways, each_decimal, stream_cost};
pub use table::ExactTable;

use crate::recurrence::{Recurrence, Run};
use crate::sum::Sum;
use binary::Binary;
use limbs::{Limbs, Radix};
use plain::Plain;

/// A row, one entry after another, as 64-bit words. The faces must have no common step.
enum Entries {
    /// The quick kernel, which makes one pass over the words.
    Fused(Run<Limbs<Binary>>),
    /// For multipliers that outgrow a word, with room for the entry last returned.
    Plain(Run<Plain>, Vec<u64>),
}

impl Entries {
    /// Prepares for the entries from 0 to `last`.
    fn new(sum: &Sum, last: u64) -> Self {
        match Limbs::start(sum, last) {
            Some(run) => Self::Fused(run),
            None => Self::Plain(Plain::start(sum, last), Vec::new()),
        }
    }

    /// The next entry, lowest word first. Zero has no words.
    fn advance(&mut self) -> &[u64] {
        match self {
            Self::Fused(run) => {
                let slot = run.advance();
                run.store.get(slot)
            }
            Self::Plain(run, words) => {
                let slot = run.advance();
                *words = run.store.get(slot).to_u64_digits();
                words
            }
        }
    }

    /// The cost of the entries from 0 to `last`, if none is kept.
    fn cost(sum: &Sum, last: u64) -> Cost {
        let recurrence = Recurrence::new(sum, last);
        let slowdown = if Binary::can_run(&recurrence) { 1.0 } else { 8.0 };
        let (terms, words) = (recurrence.terms(), words(sum));
        let nanoseconds =
            10.0 + 6.0 * terms + words * (1.2 + 1.6 * recurrence.helpers() + 0.3 * terms);
        let first_entry = 6.0 * (sum.product_bits(|die| die.face(0).1) / 64.0).powf(1.5);
        let seconds = (last as f64 * nanoseconds * slowdown + first_entry) * 1e-9;
        Cost::new(seconds, (recurrence.slots() as f64 + 4.0) * 8.0 * (words + 4.0))
    }
}

/// The length of the longest entry, in 64-bit words.
fn words(sum: &Sum) -> f64 {
    (sum.bits() / 64.0).floor() + 1.0
}

/// The ways for the lowest total, from which the recurrence starts.
fn first_entry(sum: &Sum) -> BigUint {
    sum.product(|die| die.face(0).1)
}

fn from_words(words: &[u64]) -> BigUint {
    BigUint::new(words.iter().flat_map(|&word| [word as u32, (word >> 32) as u32]).collect())
}
