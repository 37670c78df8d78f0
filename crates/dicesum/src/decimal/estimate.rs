//! The first 25 or more digits of a number of any size. They nearly always show how it rounds.

use dicesum_core::{BigUint, Wide};

use super::natural::Natural;

/// The positive number `bits` × 2^`twos` × 10^`tens`, with the top bit of `bits` set.
///
/// Floats come with a power of two and exact ways with a power of ten, so it has room for both.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    bits: u128,
    twos: i64,
    tens: i64,
}

/// The power of ten that was last needed. The next line of a table needs the same one or a near
/// one, which is far quicker to reach from here than from 1.
#[derive(Clone, Debug)]
pub(super) struct LastPower {
    exponent: i64,
    power: Estimate,
}

impl Estimate {
    const ONE: Self = Self::new(1, 0, 0);
    const TEN: Self = Self::new(10, 0, 0);
    const TENTH: Self = Self::new(u128::MAX / 5 * 4, -131, 0);

    const fn new(bits: u128, twos: i64, tens: i64) -> Self {
        let spare = bits.leading_zeros();
        Self { bits: bits << spare, twos: twos - spare as i64, tens }
    }

    /// A number that is not zero.
    pub(super) fn of(number: &Natural) -> Self {
        let (digits, tens) = number.leading();
        Self::new(digits, 0, tens)
    }

    /// The size of a float that is not zero.
    pub(super) fn of_float(number: Wide) -> Self {
        let (mantissa, twos) = number.parts();
        Self {
            bits: u128::from(1 << 63 | mantissa.to_bits() << 11) << 64,
            twos: twos - 127,
            tens: 0,
        }
    }

    /// 10^`exponent` with no `tens`, by squaring. Its relative error is about `exponent` × 10⁻³⁸.
    fn ten_to(exponent: i64) -> Self {
        match exponent {
            0 => Self::ONE,
            1 => Self::TEN,
            -1 => Self::TENTH,
            _ => {
                let root = Self::ten_to(exponent / 2);
                let square = root.times(root);
                if exponent % 2 == 0 { square } else { square.times(Self::ten_to(exponent % 2)) }
            }
        }
    }

    pub(super) fn reciprocal(self) -> Self {
        let bits = ((BigUint::ONE << 255_u8) - 1_u8) / self.bits;
        let bits = bits.try_into().expect("the divisor is at least 2^127");
        Self::new(bits, -255 - self.twos, -self.tens)
    }

    /// The product, cut to its top 128 bits.
    pub(super) fn times(self, other: Self) -> Self {
        let halves = |bits: u128| (bits >> 64, bits & u128::from(u64::MAX));
        let ((high, low), (other_high, other_low)) = (halves(self.bits), halves(other.bits));
        let bits = high * other_high + ((high * other_low) >> 64) + ((low * other_high) >> 64);
        Self::new(bits, self.twos + other.twos + 128, self.tens + other.tens)
    }

    /// Either the number's magnitude or one less. Its first digit is worth 10^magnitude.
    pub(super) fn least_magnitude(self) -> i64 {
        // log₁₀ 2 in units of 2⁻⁶⁴, since an f64 cannot hold the exponent of 10¹⁵ dice.
        const LOG10_2: i128 = 5_553_023_288_523_357_132;
        // The number is (1 + rest) × 2^twos, and log₂(1 + rest) is never below rest.
        let (twos, rest) = (i128::from(self.twos + 127), i128::from((self.bits >> 95) as u32));
        let log = twos * LOG10_2 + ((rest * LOG10_2) >> 32);
        // This margin covers the rounding of `LOG10_2`, and the estimate's own error.
        ((log - twos.abs() - 1) >> 64) as i64 + self.tens
    }

    /// The whole number nearest to this one × 10^`places`, which must be below 10¹⁸, and whether
    /// that is sure. It is not if this is too near a tie to tell, and then the even one is given.
    #[inline]
    pub(super) fn round(self, places: i64, last: &mut LastPower) -> (u64, bool) {
        const HALF: u64 = 1 << 63;
        let scaled = self.times(last.move_to(places + self.tens));
        // This has 64 bits before the binary point, and 64 after it.
        let fixed = scaled.bits.unbounded_shr((-64 - scaled.twos).min(128) as u32);
        let (whole, fraction) = ((fixed >> 64) as u64, fixed as u64);
        // The first 80 bits are trusted, less whatever the shift dropped.
        if fraction.abs_diff(HALF) <= (fixed >> 80) as u64 + 1 {
            (whole + whole % 2, false)
        } else {
            (whole + u64::from(fraction > HALF), true)
        }
    }
}

impl LastPower {
    pub(super) const ONE: Self = Self { exponent: 0, power: Estimate::ONE };

    /// 10^`exponent`. Each factor of ten moved adds about 10⁻³⁸ to the relative error, so it takes
    /// over 10¹² of them to reach the 80 bits that rounding trusts.
    fn move_to(&mut self, exponent: i64) -> Estimate {
        if exponent != self.exponent {
            let power = self.power.times(Estimate::ten_to(exponent - self.exponent));
            *self = Self { exponent, power };
        }
        self.power
    }
}
