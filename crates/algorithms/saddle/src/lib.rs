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

pub mod engine;

use std::f64::consts::TAU;

use dicesum_core::Dice;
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
    // An odd number of points: one on the real axis, and the rest in mirrored pairs.
    let pairs = (6.0 * deviation) as usize + 5 * f;
    let points = (2 * pairs + 1) as f64;

    let term = |j: usize| {
        let z = Complex64::new(tilt, TAU * j as f64 / points);
        (n * log_of_die(f, z) - target * z).exp().re
    };
    (term(0) + 2.0 * (1..=pairs.min(10 * f + 20)).map(term).sum::<f64>()) / points
}

/// The faces of one die, measured from its middle: −1.5, −0.5, 0.5 and 1.5 for four faces.
fn offsets(faces: usize) -> impl Iterator<Item = f64> {
    (0..faces).map(move |face| face as f64 - (faces - 1) as f64 / 2.0)
}

/// The mean and variance of a die on which each face is e^`tilt` times as likely as the one below.
fn loaded_die(faces: usize, tilt: f64) -> (f64, f64) {
    let moment = |power| offsets(faces).map(|x| x.powi(power) * (tilt * x).exp()).sum::<f64>();
    let mean = moment(1) / moment(0);
    (mean, moment(2) / moment(0) - mean * mean)
}

/// The tilt that gives a die this `mean`, by bisection.
fn saddle_point(faces: usize, mean: f64) -> f64 {
    // The highest total would need an infinite tilt. This is steep enough, and cannot overflow.
    let steepest = f64::min(7.0, 700.0 / faces as f64);
    let (mut low, mut high) = (-steepest, steepest);
    for _ in 0..60 {
        let middle = (low + high) / 2.0;
        if loaded_die(faces, middle).0 < mean { low = middle } else { high = middle }
    }
    low
}

/// The logarithm of the average of e^(`z`·face), which is one die's polynomial.
fn log_of_die(faces: usize, z: Complex64) -> Complex64 {
    // With many dice the average is 1 + w for a tiny w, whose digits adding 1 would lose.
    // Opposite faces give cosh, and cosh(y) − 1 = 2·sinh²(y/2) gives w with no subtraction.
    let w = offsets(faces).map(|x| 2.0 * (z * x / 2.0).sinh().powi(2)).sum::<Complex64>()
        / faces as f64;
    if w.norm() > 0.5 {
        return (1.0 + w).ln();
    }
    Complex64::new((2.0 * w.re + w.norm_sqr()).ln_1p() / 2.0, (1.0 + w).arg())
}
