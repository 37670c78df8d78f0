//! What every dicesum algorithm shares: the question, and the numbers that it is answered in.
//!
//! The question is a [`Dice`]: how many dice, with how many faces. The answer is a *row*, a
//! `Vec` with one entry for each total, lowest first. Entry `k` belongs to the total `count + k`,
//! because the lowest roll shows a 1 on every die.
//!
//! An algorithm is written once, over a [`Number`]. With [`BigUint`] its row holds the exact
//! ways to roll each total, and with `f64` it holds probabilities. With [`Counted`] the same code
//! reports how much arithmetic it did.

#![forbid(unsafe_code)]

mod cost;
mod counted;
mod dice;
mod kind;
mod number;
pub mod precise;
mod scaled;
mod stack;
mod wide;

pub use cost::Cost;
pub use counted::{Counted, Operations, count_operations};
pub use dice::{Dice, DiceError, mirror};
pub use kind::Numbers;
pub use num_bigint::BigUint;
pub use number::Number;
pub use scaled::{Mantissa, Scaled};
pub use stack::with_stack_for;
pub use wide::Wide;
