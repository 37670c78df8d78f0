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
//! # By hand
//!
//! Three four-sided dice have ten totals, so take 16 points round the circle. The die is
//! 1 + *x* + *x*² + *x*³. At *x* = 1 it is 4, and its cube is 64: the number of rolls. At −1 and ±*i* it
//! is 0. At *w*, an eighth of a turn round, it is 1 + 2.414*i*, and its cube is −16.49 − 6.83*i*.
//!
//! Those cubes are the answer's values. For a check, put *w* into 1 + 3*x* + 6*x*² + 10*x*³ + 12*x*⁴ +
//! 12*x*⁵ + 10*x*⁶ + 6*x*⁷ + 3*x*⁸ + *x*⁹. Since *w*⁴ = −1, that is −8 − 8*w* − 4*w*² + 4*w*³, or
//! −16.49 − 6.83*i* again. The inverse finds the ten coefficients from all 16 such values.
//!
//! # The waste that it removes
//!
//! Convolution multiplies every entry by every other, *L*² products for each squaring. Squaring
//! the values takes only *L*.
//!
//! # Cost
//!
//! A transform splits its polynomial into even and odd powers, transforms each half, and joins
//! them in one pass: *T*(*L*) = 2*T*(*L*/2) + *L*. That is log₂ *L* levels of *L* operations, and *L* is
//! about *nf*. Each of the *L* powers takes about log₂ *n* products more.
//!
//! The exact row needs *m* = Θ(*n* log *f*) primes, each with its own transforms. Joining them
//! adds *m* numbers of *m* words for every total, and that term grows fastest.
//!
//! | | time | space |
//! |---|---|---|
//! | float | Θ(*nf* log *nf*) | Θ(*nf*) |
//! | exact | Θ(*m*·*nf* log *nf* + *m*²·*nf*): like *n*² log *n* at first, and Θ(*n*³) in the end | Θ(*n*²*f* log *f*) words |
//!
//! *L* is rounded up to a length that transforms well, so the time rises in steps.
//!
//! Four variants change one thing each in the floats. [`by_hand`](fn@by_hand) writes out the even and
//! odd recursion that [`probabilities`] leaves to a library. [`wrapped`](fn@wrapped) makes do with a
//! transform of half the length. [`pruned`](fn@pruned) skips the powers that vanish, and
//! [`one_plan`](fn@one_plan) uses the same transform in both directions.
//!
//! # Where it loses
//!
//! With few dice, planning the transform takes longer than the DP. And in floats it loses the
//! tails. Every entry has about the same *absolute* error, the [`noise_floor`], so smaller
//! probabilities come out as noise, many of them negative.
//!
//! # Further reading
//!
//! Cormen, Leiserson, Rivest and Stein, *Introduction to Algorithms*, the chapter on polynomials and
//! the FFT. Cooley and Tukey, "An Algorithm for the Machine Calculation of Complex Fourier Series"
//! (1965).
//!
//! # Example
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

mod by_hand;
mod exact;
mod library;
mod model;
mod one_plan;
mod prime;
mod pruned;
mod wrapped;

pub use by_hand::by_hand;
use dicesum_core::{Dice, Number};
pub use exact::ways;
pub use library::Planner;
use library::{inverse, transform, transform_length};
pub use model::{exact_operations, float_operations, pruned_operations, wrapped_operations};
pub use one_plan::one_plan;
pub use pruned::pruned;
pub use realfft::num_complex::Complex64;
pub use wrapped::wrapped;

/// The probabilities of `dice`, each within the [`noise_floor`] of the truth.
///
/// The transforms are planned afresh on every call, so timing this function includes planning.
pub fn probabilities(dice: Dice) -> Vec<f64> {
    let values = transform(one_die(dice, transform_length(dice)));
    let powers = values.into_iter().map(|value| power(&value, dice.count())).collect();
    let mut row = inverse(powers);
    row.truncate(dice.totals());
    row
}

/// The coefficients of one die's polynomial, padded with zeros to `length`.
fn one_die(dice: Dice, length: usize) -> Vec<f64> {
    let mut die = vec![0.0; length];
    die[..dice.faces()].fill(1.0 / dice.faces() as f64);
    die
}

/// `value` to the power `exponent`, by squaring.
fn power<N: Number>(value: &N, mut exponent: usize) -> N {
    let (mut result, mut square) = (N::one(), value.clone());
    while exponent > 0 {
        if exponent % 2 == 1 {
            result = result.times(&square);
        }
        square = square.times(&square);
        exponent /= 2;
    }
    result
}

/// A bound on the absolute error of every entry of [`probabilities`]: (4 + √*n*) × 2.2·10⁻¹⁶.
///
/// The power multiplies each value's relative error by *n*. But an entry is an average of the
/// powers, and all but about one in √*n* of them are next to 0, which leaves *n*/√*n*.
pub fn noise_floor(dice: Dice) -> f64 {
    (4.0 + (dice.count() as f64).sqrt()) * f64::EPSILON
}
