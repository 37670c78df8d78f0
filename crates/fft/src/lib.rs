//! The fast Fourier transform: raise the die's polynomial to a power, one value at a time.
//!
//! # The idea
//!
//! Write a die as the polynomial 1 + *x* + … + *x*^(*f*−1). Convolving rows is multiplying such
//! polynomials, so the row of *n* dice lists the coefficients of the *n*-th power. A polynomial
//! is also fixed by its *values* at enough points, and values are easy to raise to a power:
//!
//! 1. **Transform:** evaluate the die at *L* points, where *L* is at least the number of totals.
//! 2. **Power:** raise each value to the *n*-th power.
//! 3. **Inverse:** turn the values back into coefficients.
//!
//! If the points are the *L*-th roots of unity, steps 1 and 3 take only *L* log *L* operations.
//! [`probabilities`] uses complex roots. [`ways`] uses roots modulo primes, where nothing is
//! rounded, and joins the results by the Chinese remainder theorem.
//!
//! # The waste that it removes
//!
//! Convolution multiplies every entry by every other, *L*² products for each squaring. Squaring
//! the values takes only *L*.
//!
//! # Cost
//!
//! The exact row needs *m* = Θ(*n* log *f*) primes, each with its own transforms. Joining them
//! adds *m* numbers of *m* words for every total, and that term grows fastest.
//!
//! | | time | space |
//! |---|---|---|
//! | float | Θ(*nf* log *nf*) | Θ(*nf*) |
//! | exact | Θ(*m*·*nf* log *nf* + *m*²·*nf*): like *n*² log *n* at first, and Θ(*n*³) in the end | Θ(*n*²*f* log *f*) bits |
//!
//! *L* is rounded up to a length that transforms well, so the time rises in steps. With thousands
//! of dice, floats make do with little more than half the row: the tail that does not fit wraps
//! round onto the start, but is far below the noise, and the right half is mirrored from the left.
//!
//! # Where it loses
//!
//! With few dice, planning the transform takes longer than the DP. And in floats it loses the
//! tails. Every entry has about the same *absolute* error, the [`noise_floor`], so smaller
//! probabilities come out as noise, many of them negative.
//!
//! ```
//! use dicesum_core::{BigUint, Dice};
//!
//! let dice = Dice::new(100, 6)?;
//! assert_eq!(dicesum_fft::ways(dice)[..3], [1_u16, 100, 5050].map(BigUint::from));
//! assert!(dicesum_fft::probabilities(dice).iter().any(|&chance| chance < 0.0));
//! # Ok::<(), dicesum_core::DiceError>(())
//! ```

#![forbid(unsafe_code)]

mod exact;
mod float;
mod model;
mod prime;

pub use exact::ways;
pub use float::{noise_floor, probabilities};
pub use model::{exact_operations, float_operations};
