//! A share of all rolls, exactly as it was typed.

use std::fmt;

use dicesum_core::BigUint;

/// An exact number from 0 to 1, for [`Solver::quantile`](crate::Solver::quantile).
///
/// It is read from text such as `0.95`, `95%`, `1/3` or `1e-9`, and prints as that text in ASCII.
///
/// ```
/// let share: dicesum::Share = "９９,５ %".parse()?;
/// assert_eq!(share.to_string(), "99.5%");
/// assert!("95".parse::<dicesum::Share>().is_err());
/// # Ok::<(), dicesum::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Share {
    pub(crate) above: BigUint,
    pub(crate) below: BigUint,
    pub(crate) text: String,
}

impl fmt::Display for Share {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.text)
    }
}
