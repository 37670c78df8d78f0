//! Exact probabilities for sums of dice.

#![forbid(unsafe_code)]

pub mod registry;

pub use dicesum_core::{BigUint, Cost};
