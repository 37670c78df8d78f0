//! Probabilities with a wide exponent, each right to a relative 10⁻¹².
//!
//! Fair dice run the recurrence to the middle and mirror it (`fair`). Other dice have no mirror,
//! and their recurrence turns unstable at a point that is hard to foresee. So it is run from both
//! ends for as long as it stays accurate (`edge`), and transforms fill the gap between (`middle`).

mod edge;
mod fair;
mod middle;
mod table;

pub(crate) use fair::MOST_FACES_IN_F64;
pub use table::FloatTable;

use dicesum_core::precise::{Precise, Ring};

use crate::{Die, Sum};

/// Some probability could not be pinned down to a relative 10⁻¹² in floats.
///
/// It takes dice whose row is jagged, with some totals far less likely than their neighbours.
/// Exact numbers still work for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("these dice are too uneven for floats to get every probability right")]
#[non_exhaustive]
pub struct Unresolved;

/// The chance that every die shows its lowest face.
fn all_lowest(sum: &Sum) -> Precise {
    let chance = |die: &Die| Precise::from(die.face(0).1) / Precise::from(die.weight());
    sum.dice().fold(Precise::ONE, |all, (die, count)| all * chance(die).power(count))
}
