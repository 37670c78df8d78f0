//! Floats of 106 and 250 bits, for the engines of dicesum.
//!
//! Raising a number to the *n*-th power multiplies its relative error by *n*. So to get twelve
//! digits of a chance for 10¹⁵ dice, one die's chances need about thirty digits.

mod complex;
mod double;
mod long;
mod ring;

pub use complex::Complex;
pub use double::{Double, Precise};
pub use long::{Fixed, Long};
pub use ring::Ring;
