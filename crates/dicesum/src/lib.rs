//! Exact probabilities for sums of dice.
//!
//! Parse a [`Pool`], get its [`Distribution`], and ask it:
//!
//! ```
//! use dicesum::Pool;
//!
//! let pool: Pool = "2d6 + 1d8 - 1".parse()?;
//! let distribution = pool.distribution()?;
//! assert_eq!(distribution.at_least(11).fraction().unwrap(), "1/2");
//! assert_eq!(format!("{:.4}", distribution.exactly(10)), "0.1111");
//! assert_eq!(pool.summary()?.mean.to_f64(), 10.5);
//! # Ok::<(), dicesum::Error>(())
//! ```
//!
//! Small pools are exact. Large ones use floats that keep their tails, to a relative 10⁻¹²:
//!
//! ```
//! use dicesum::{Pool, Precision};
//!
//! let all_ones = "1000000d6".parse::<Pool>()?.distribution()?.exactly(1_000_000);
//! assert_eq!(all_ones.format(Precision::Digits(2)), "5.6e-778152");
//! # Ok::<(), dicesum::Error>(())
//! ```
//!
//! | For | Use |
//! |---|---|
//! | one pool against another | [`Pool::versus`] |
//! | the mean, variance, median and most likely totals | [`Pool::summary`] |
//! | a choice of numbers or algorithm, or other limits | [`Solver`] |
//! | one chance of up to 10¹⁵ dice, or one exact count | [`Solver::chances`] |
//! | the total that a share of all rolls do not exceed | [`Solver::quantile`] |
//! | millions of rows as text | [`Solver::table`] |
//! | the teaching algorithms themselves | [`registry`] |
//!
//! Work that would take too long or too much memory is refused at once, with an [`Error`].
//! So is a total that is too close to call within the limits: none is ever guessed.

#![forbid(unsafe_code)]

// Inside this crate, an *offset* is how far a total lies above its pool's lowest, and a pool's
// *row* is the ways or chances of all its totals. A `TableRow` is different: it is one total.

mod chances;
mod counts;
mod decimal;
mod distribution;
mod error;
mod estimate;
mod limits;
mod parse;
mod pool;
mod probability;
mod quantile;
pub mod registry;
mod solver;
mod statistic;
mod summary;
mod table;

pub use chances::Contest;
pub use decimal::Precision;
pub use dicesum_core::{BigUint, Cost};
pub use distribution::Distribution;
pub use error::{CloseCall, Error, Refusal};
pub use parse::{ParseError, ParseErrorKind, Share, parse_number};
pub use pool::Pool;
pub use probability::Probability;
pub use quantile::Quantile;
pub use solver::Solver;
pub use statistic::Statistic;
pub use summary::Summary;
pub use table::{Column, Table, TableRow};
