//! The saddle point: the chance of one total, in a time that does not depend on the number of dice.
//!
//! # The idea
//!
//! A row has about *nf* entries, so no way of writing it out can beat Ω(*n*). But most people want
//! one entry. That is one coefficient of a polynomial *P*, and one coefficient can be had from
//! *M* values of *P*, evenly spaced round a circle of any radius *r*:
//!
//! ```text
//! a[k] + a[k±M]·r^±M + a[k±2M]·r^±2M + …  =  the average of P(x) / xᵏ over those points
//! ```
//!
//! Choosing *r* is like loading the dice, so that each face is *r* times as likely as the one below.
//! Load them until the total that we want is their *average*: that radius is the saddle point. If
//! the loaded total has standard deviation *s*, two things follow.
//!
//! 1. Totals more than 12*s* away hardly ever come up, so with *M* above 12*s* only `a[k]` is left.
//! 2. Going round the circle, the terms shrink like a bell curve of width 1/*s*. The points are
//!    2π/*M* apart, so only the first few dozen matter, **whatever *n* is**.
//!
//! Each value of *P* is one die's polynomial to the power *n*, which is one logarithm and one
//! exponential. The code writes *x* as e^*z*, and *r* as e^*tilt*.
//!
//! # By hand
//!
//! In how many ways do three four-sided dice total 4? That is `a[1]` of
//! *P* = (1 + *x* + *x*² + *x*³)³, whose row is 1 3 6 10 12 12 10 6 3 1. The dice average 4 at about
//! *r* = ¼. Take *M* = 4 points:
//!
//! | *x* | ¼ | *i*/4 | −¼ | −*i*/4 | average |
//! |---|---|---|---|---|---|
//! | *P*(*x*) / *x* | 9.371 | 2.420 − 2.678*i* | −2.024 | 2.420 + 2.678*i* | 3.047 |
//!
//! The answer is 3. The extra 0.047 is `a[5]`·*r*⁴ = 12/256, which more points would remove. With
//! *r* = 1 the same four points give 3 + 12 + 1 = 16, so the loading is what picks out our total.
//!
//! # How many points, and how many terms
//!
//! The code takes *M* = 12*s* + 10*f* points, and the first 10*f* + 20 terms on each side.
//!
//! - **12*s*.** A bell curve is e^(−12²/2) = e⁻⁷² of its height at 12 standard deviations, which is
//!   far below the e⁻³⁶ that `f64` can see.
//! - **10*f* more.** With few dice, or near an end of the row, *s* is small and the curve is no bell:
//!   one die can move the total by many deviations. It cannot move it by more than *f*, so a total
//!   that wraps round now needs ten more dice to stray at once.
//! - **10*f* + 20 terms.** While *s* ≤ 5*f*/6 that is all of them, so nothing is left out. Above it,
//!   *M* < 24*s*. Term *j* is about e^(−(2π*j*·*s*/*M*)²/2) of the first, so it is below e^(−*j*²/30).
//!   With two faces or more, the first term left out has *j* > 40, and is below e⁻⁵³.
//!
//! These are estimates, which the tests hold against exact rows. The [`engine`] proves its bounds.
//!
//! # Cost
//!
//! Sixty halvings find the tilt, and at most 10*f* + 20 terms follow. Each looks at the *f* faces of
//! one die. That is Θ(*f*²) time and Θ(1) space, and for a given die Θ(1) time.
//!
//! # Range and error
//!
//! For up to 10¹⁵ dice of up to 100 faces, a chance above 10⁻³⁰⁰ is right to a relative 10⁻¹⁰.
//! Within five standard deviations of the average, six-sided dice are right to 10⁻¹³. The error is
//! the rounding of an exponent, so it grows as the chance shrinks, and not with *n*. A chance too
//! small for `f64` is 0.
//!
//! # Where it loses
//!
//! It gives one total, never an exact count, and for a few dice the whole row is quicker. For
//! other dice, for ranges and for chances below 10⁻³⁰⁰, the [`engine`] does the same with more care.
//!
//! # Further reading
//!
//! Flajolet and Sedgewick, *Analytic Combinatorics* (2009), chapter VIII. Daniels, "Saddlepoint
//! approximations in statistics", *Annals of Mathematical Statistics* 25 (1954).

#![forbid(unsafe_code)]

mod die;
pub mod engine;

use std::f64::consts::TAU;

use dicesum_core::Dice;
use die::{loaded_die, log_of_die, saddle_point};
use num_complex::Complex64;

/// The chance that `dice` show exactly `total`. The [crate's doc](crate) gives the range and error.
///
/// ```
/// let chance = dicesum_saddle::probability(dicesum_core::Dice::new(3, 4)?, 4);
/// assert!((chance - 3.0 / 64.0).abs() < 1e-15);
/// # Ok::<(), dicesum_core::DiceError>(())
/// ```
pub fn probability(dice: Dice, total: usize) -> f64 {
    let (lowest, highest) = (dice.count(), dice.count() * dice.faces());
    if !(lowest..=highest).contains(&total) {
        return 0.0;
    }
    if lowest == highest {
        return 1.0;
    }
    // Faces and totals are measured from their middles, which keeps the exponents small.
    let target = ((total - lowest) as i64 - (highest - total) as i64) as f64 / 2.0;
    let (n, f) = (dice.count() as f64, dice.faces());

    let tilt = saddle_point(f, target / n);
    let deviation = (n * loaded_die(f, tilt).1).sqrt();
    // One point is on the real axis, and the rest are in mirrored pairs: 12s + 10f in all.
    let pairs = (6.0 * deviation) as usize + 5 * f;
    let points = (2 * pairs + 1) as f64;

    // P(x) / x^target at the point j. Its mirror image has the same real part, so it counts twice.
    let term = |j: usize| {
        let z = Complex64::new(tilt, TAU * j as f64 / points);
        (n * log_of_die(f, z) - target * z).exp().re
    };
    (term(0) + 2.0 * (1..=pairs.min(10 * f + 20)).map(term).sum::<f64>()) / points
}
