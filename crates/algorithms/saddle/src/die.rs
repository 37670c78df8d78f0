//! One loaded die: its mean and variance, the tilt that gives a mean, and its polynomial.

use num_complex::Complex64;

/// The steepest tilt to try. Only an infinite one could make the highest total the average, but
/// near is enough: this one leaves only one die in e⁷ ≈ 1,100 off its highest face. With more dice
/// than that, the chance of such a total is too small for `f64` anyway.
const STEEP_ENOUGH: f64 = 7.0;

/// The most that tilt × faces may be. [`log_of_die`] meets numbers as large as e to that power,
/// and `f64` ends at e⁷⁰⁹.
const LARGEST_EXPONENT: f64 = 700.0;

/// Steps of bisection. They leave the tilt within 14/2⁶⁰ ≈ 10⁻¹⁷. An error *e* in it moves the
/// average total by *e*·*s* of its standard deviations *s*. As *s* is at most about 10⁹, that is far
/// closer than it need be.
const HALVINGS: usize = 60;

/// The faces of one die, measured from its middle: −1.5, −0.5, 0.5 and 1.5 for four faces.
fn offsets(faces: usize) -> impl Iterator<Item = f64> {
    (0..faces).map(move |face| face as f64 - (faces - 1) as f64 / 2.0)
}

/// The mean and variance of a die on which each face is e^`tilt` times as likely as the one below.
pub(crate) fn loaded_die(faces: usize, tilt: f64) -> (f64, f64) {
    let moment = |power| offsets(faces).map(|x| x.powi(power) * (tilt * x).exp()).sum::<f64>();
    let mean = moment(1) / moment(0);
    (mean, moment(2) / moment(0) - mean * mean)
}

/// The tilt that gives a die this `mean`, by bisection.
pub(crate) fn saddle_point(faces: usize, mean: f64) -> f64 {
    let steepest = STEEP_ENOUGH.min(LARGEST_EXPONENT / faces as f64);
    let (mut low, mut high) = (-steepest, steepest);
    for _ in 0..HALVINGS {
        let middle = (low + high) / 2.0;
        if loaded_die(faces, middle).0 < mean { low = middle } else { high = middle }
    }
    low
}

/// The logarithm of the average of e^(`z`·face), which is one die's polynomial.
pub(crate) fn log_of_die(faces: usize, z: Complex64) -> Complex64 {
    // With many dice the average is 1 + w for a tiny w, whose digits adding 1 would lose.
    // Opposite faces give cosh, and cosh(y) − 1 = 2·sinh²(y/2) gives w with no subtraction.
    let w = offsets(faces).map(|x| 2.0 * (z * x / 2.0).sinh().powi(2)).sum::<Complex64>()
        / faces as f64;
    // Only a small w needs the care. A large one may have 1 + w near 0, where the care would harm.
    if w.norm() > 0.5 {
        return (1.0 + w).ln();
    }
    // The real part of ln(1 + w) is half the logarithm of |1 + w|², which is 1 + 2·re + |w|².
    Complex64::new((2.0 * w.re + w.norm_sqr()).ln_1p() / 2.0, (1.0 + w).arg())
}
