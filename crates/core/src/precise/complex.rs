//! Complex numbers with parts of any precision. num-complex would need many more traits.

use std::f64::consts::TAU;
use std::ops::{Add, Mul, Sub};
use std::sync::LazyLock;

use super::double::Double;
use super::ring::Ring;

/// A complex number.
#[derive(Clone, Copy, Debug)]
pub struct Complex<T> {
    /// The real part.
    pub re: T,
    /// The imaginary part.
    pub im: T,
}

/// 2π.
const TURN: Double = Double { high: TAU, low: 2.449_293_598_294_706_4e-16 };

impl<T: Ring> Complex<T> {
    /// A number on the real axis.
    #[inline]
    pub fn real(re: T) -> Self {
        Self { re, im: 0.into() }
    }

    /// The square of its distance from 0.
    #[inline]
    pub fn norm_sqr(self) -> T {
        self.re * self.re + self.im * self.im
    }

    /// The same with `change` applied to both parts.
    #[inline]
    pub fn map<U>(self, change: impl Fn(T) -> U) -> Complex<U> {
        Complex { re: change(self.re), im: change(self.im) }
    }
}

impl Complex<Double> {
    /// The point so many `turns` round the unit circle.
    pub fn on_circle(turns: Double) -> Self {
        static PER_FACTORIAL: LazyLock<[Double; 30]> = LazyLock::new(|| {
            let mut table = [Double::ONE; 30];
            for n in 1..table.len() {
                table[n] = table[n - 1] / Double::from(n as f64);
            }
            table
        });
        // Removing exact quarter turns leaves at most π/4, where Taylor's series is short.
        let quarters = (4.0 * turns.high).round();
        let angle = (turns - Double::from(quarters / 4.0)) * TURN;
        let terms = if angle.high.abs() < 1e-2 { 6 } else { 15 };
        let (minus_square, table) = (-(angle * angle), &PER_FACTORIAL[..2 * terms]);
        let (mut cosine, mut sine) = (Double::ZERO, Double::ZERO);
        for &[even, odd] in table.as_chunks().0.iter().rev() {
            (cosine, sine) = (cosine * minus_square + even, sine * minus_square + odd);
        }
        let point = Self { re: cosine, im: sine * angle };
        (0..(quarters as i64).rem_euclid(4)).fold(point, |z, _| Self { re: -z.im, im: z.re })
    }

    /// Its angle, in turns. An `f64` gives the first half of the digits, and then turning back by
    /// that much leaves an angle small enough for an `f64` to give the rest.
    pub fn turns(self) -> Double {
        let rough = |z: Self| Double::from(z.im.high.atan2(z.re.high) / TAU);
        let first = rough(self);
        first + rough(self * Self::on_circle(-first))
    }
}

impl<T: Ring> From<u64> for Complex<T> {
    #[inline]
    fn from(whole: u64) -> Self {
        Self::real(whole.into())
    }
}

impl<T: Ring> Add for Complex<T> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { re: self.re + other.re, im: self.im + other.im }
    }
}

impl<T: Ring + Sub<Output = T>> Mul for Complex<T> {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        Self {
            re: self.re * other.re - self.im * other.im,
            im: self.re * other.im + self.im * other.re,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_root_of_unity_comes_back_to_one_and_gives_back_its_angle() {
        for order in [1_u64, 2, 3, 5, 7, 8, 11, 629, 631, 1000, 1 << 40] {
            for step in [1, order / 3, order / 2, order - 1] {
                let turns = Double::from(step) / Double::from(order);
                let root = Complex::on_circle(turns);
                assert!((root.im.high - (TAU * turns.high).sin()).abs() < 1e-15);
                let one = root.power(order);
                let miss = (one.re - Double::ONE).high.hypot(one.im.high);
                assert!(miss < 1e-31 * order as f64, "{step}/{order}: {miss:e}");
                assert!((root.turns() - turns).fraction().abs() < 1e-31, "{step}/{order}");
            }
        }
    }
}
