//! The recurrence, tuned: the same growth class, with much smaller constant factors.
//!
//! # The idea
//!
//! The recurrence already writes each entry once, so no better growth class is left to find. What
//! is left is the cost of one entry, and that is a matter of machine words and memory.
//!
//! # The waste that it removes
//!
//! - **Passes.** Big-integer operators walk over a number six times for each entry, and allocate
//!   three temporaries. Here one pass multiplies, adds and divides each word while it is in a
//!   register, and the division is a multiplication by an inverse.
//! - **Memory.** Only the left half of a symmetric row is kept, packed into large blocks.
//! - **Conversion.** Turning a binary number into decimal costs far more than computing it. To
//!   print, [`each_decimal`] runs the recurrence in base 10¹⁶, and keeps no table at all.
//! - **Exponents.** Floats are plain `f64`, and a whole run of entries shares one wide exponent.
//!
//! In floats the three-term recurrence lets its error grow, so this uses two others: J. C. P.
//! Miller's, with a term for each face, up to 12 faces, and running sums above that.
//!
//! It also takes any [`Sum`] of dice: mixed, weighted, or with gaps between their faces.
//!
//! # Cost
//!
//! For *n* fair dice of *f* faces:
//!
//! | | time | space |
//! |---|---|---|
//! | float | Θ(*nf*) | Θ(*nf*) |
//! | exact | Θ(*n*²*f* log *f*) | Θ(*n*²*f* log *f*) bits |
//!
//! Each further kind of fair die, and each face of a listed die, adds a term to every entry.
//!
//! # Where it loses
//!
//! With a few dice, setting up costs more than the plain recurrence takes in all. Mixed dice need
//! floats of twice the precision to keep 12 digits at every size. And it is far more code.
//!
//! ```
//! use dicesum_tuned::{ExactTable, FloatTable, Progress, Sum};
//!
//! let mut sum = Sum::new();
//! sum.add_fair(1000, 6)?;
//! // Totals are given as offsets from the lowest, so 2 is a total of 1002.
//! assert_eq!(ExactTable::new(&sum, &Progress::default()).ways(2), 500_500_u32.into());
//! let all_ones = FloatTable::new(&sum, &Progress::default())?.get(0);
//! assert_eq!(all_ones.log10().round(), -778.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod die;
mod exact;
mod float;
pub mod list;
mod model;
mod parts;
mod progress;
mod recurrence;
mod split;
mod sum;
mod tilt;

pub use die::Die;
pub use exact::{ExactTable, all_ways, each_decimal, stream_cost, ways_between, ways_between_cost};
pub use float::{FloatTable, Unresolved};
pub use model::{exact_operations, float_operations};
pub use progress::Progress;
pub use split::Split;
pub use sum::{Sum, TooLarge};
pub use tilt::Tilt;
