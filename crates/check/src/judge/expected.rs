//! The right answer.

use std::cell::OnceCell;

use dicesum::registry::{self, Algorithm, Dice, Numbers, Row};
use num_bigint::{BigInt, BigUint};

use crate::read::possible_totals;

/// We never work out exact counts that take more memory than this. No program could print them
/// all without passing its limit on output.
const MOST_EXACT_BYTES: f64 = 512e6;

/// The answer for some dice. The exact counts are only found if they are asked for.
pub(crate) struct Expected {
    pub(crate) dice: Dice,
    probabilities: Vec<f64>,
    exact: OnceCell<(Row<BigUint>, BigInt)>,
}

fn algorithm() -> &'static Algorithm {
    registry::find("tuned").expect("the default algorithm is registered")
}

impl Expected {
    pub(crate) fn new(dice: Dice) -> Self {
        Self { dice, probabilities: algorithm().float(dice).into_vec(), exact: OnceCell::new() }
    }

    /// The probability of `total`, which is zero if the dice cannot show it.
    pub(crate) fn probability(&self, total: i64) -> f64 {
        self.index(total).map_or(0.0, |index| self.probabilities[index])
    }

    /// The probability of the most likely total.
    pub(crate) fn peak(&self) -> f64 {
        self.probabilities[self.probabilities.len() / 2]
    }

    /// Whether [`ways`](Self::ways) and [`rolls`](Self::rolls) may be called.
    pub(crate) fn can_be_exact(&self) -> bool {
        algorithm().cost(self.dice, Numbers::Exact).bytes <= MOST_EXACT_BYTES
    }

    pub(crate) fn ways(&self, total: i64) -> BigInt {
        self.index(total).map(|index| self.exact().0.get(index).into()).unwrap_or_default()
    }

    /// How many rolls there are in all.
    pub(crate) fn rolls(&self) -> &BigInt {
        &self.exact().1
    }

    /// The base-2 logarithm of the number of rolls.
    pub(crate) fn bits(&self) -> f64 {
        self.dice.count() as f64 * (self.dice.faces() as f64).log2()
    }

    /// More digits than a right count or fraction can have.
    pub(crate) fn most_digits(&self) -> usize {
        (self.bits() / 3.0) as usize + 50
    }

    fn exact(&self) -> &(Row<BigUint>, BigInt) {
        self.exact.get_or_init(|| {
            let rolls = BigInt::from(self.dice.faces()).pow(self.dice.count() as u32);
            (algorithm().exact(self.dice), rolls)
        })
    }

    fn index(&self, total: i64) -> Option<usize> {
        let possible = possible_totals(self.dice);
        possible.contains(&total).then(|| (total - possible.start()) as usize)
    }
}
