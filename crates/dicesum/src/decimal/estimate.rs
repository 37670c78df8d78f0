//! The first 30 digits of a number of any size, in constant time.

use dicesum_core::{BigUint, Wide};

use super::natural::Natural;

/// The positive number `bits` × 2^`twos` × 10^`tens`, with the top bit of `bits` set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Estimate {
    bits: u128,
    twos: i64,
    tens: i64,
}

/// The first 18 or 19 digits of an estimate, and what follows them.
pub(super) struct Leading {
    pub(super) digits: u64,
    /// The rest, in units of 2⁻⁶⁴ of the last digit. About 30 of its bits are right.
    pub(super) fraction: u64,
    /// How many decimal places the last digit is after the point.
    pub(super) places: i64,
}

/// The power of ten that was last needed. The next row of a table nearly always needs it again.
#[derive(Clone, Debug, Default)]
pub(super) struct Powers(Option<(i64, Estimate)>);

impl Estimate {
    const TENTH: Self = Self { bits: u128::MAX / 5 * 4, twos: -131, tens: 0 };

    fn new(bits: u128, twos: i64, tens: i64) -> Self {
        let spare = bits.leading_zeros();
        Self { bits: bits << spare, twos: twos - i64::from(spare), tens }
    }

    /// A number that is not zero.
    pub(super) fn of(number: &Natural) -> Self {
        let (digits, tens) = number.leading();
        Self::new(digits, 0, tens)
    }

    /// The ASCII digits of a number that is not zero.
    pub(super) fn of_digits(digits: &[u8]) -> Self {
        let (head, rest) = digits.split_at(digits.len().min(38));
        let head = head.iter().fold(0, |head, digit| 10 * head + u128::from(digit - b'0'));
        Self::new(head, 0, rest.len() as i64)
    }

    /// The size of a float that is not zero.
    pub(super) fn of_float(number: Wide) -> Self {
        let (mantissa, twos) = number.parts();
        Self::new(((mantissa.abs() * 2_f64.powi(52)) as u64).into(), twos - 52, 0)
    }

    pub(super) fn reciprocal(self) -> Self {
        let bits = ((BigUint::ONE << 255_u8) - 1_u8) / self.bits;
        let bits = bits.try_into().expect("the divisor is at least 2^127");
        Self::new(bits, -255 - self.twos, -self.tens)
    }

    pub(super) fn times(self, other: Self) -> Self {
        let halves = |bits: u128| (bits >> 64, bits & u128::from(u64::MAX));
        let ((high, low), (other_high, other_low)) = (halves(self.bits), halves(other.bits));
        let bits = high * other_high + ((high * other_low) >> 64) + ((low * other_high) >> 64);
        Self::new(bits, self.twos + other.twos + 128, self.tens + other.tens)
    }

    pub(super) fn to_wide(self, powers: &mut Powers) -> Wide {
        let binary = self.times(powers.of_ten(self.tens));
        Wide::new(binary.bits as f64, binary.twos)
    }

    pub(super) fn leading(self, powers: &mut Powers) -> Leading {
        // log₁₀ 2 in units of 2⁻⁶⁴, since an f64 cannot hold the exponent of 10¹⁵ dice.
        const LOG10_2: i128 = 5_553_023_288_523_357_132;
        // Subtracting 2⁶⁰ covers the rounding of `LOG10_2`, so `log` is never above the true
        // logarithm, and is less than 1.4 below it.
        let log = ((i128::from(self.twos + 127) * LOG10_2 - (1 << 60)) >> 64) as i64;
        let scaled = self.times(powers.of_ten(17 - log));
        let fixed = scaled.bits >> (-64 - scaled.twos);
        Leading {
            digits: (fixed >> 64) as u64,
            fraction: fixed as u64,
            places: 17 - log - self.tens,
        }
    }
}

impl Powers {
    /// 10^`exponent`, in binary. Its relative error is about `exponent` × 10⁻³⁸.
    fn of_ten(&mut self, exponent: i64) -> Estimate {
        /// Every power below this fits a `u128` exactly.
        const STEP: usize = 32;
        static SMALL: [u128; STEP] = {
            let (mut powers, mut index) = ([1; STEP], 1);
            while index < STEP {
                powers[index] = 10 * powers[index - 1];
                index += 1;
            }
            powers
        };
        let fine = exponent.rem_euclid(STEP as i64);
        let coarse = exponent - fine;
        let (_, power) = match self.0 {
            Some(last) if last.0 == coarse => last,
            _ => *self.0.insert((coarse, by_squaring(coarse))),
        };
        power.times(Estimate::new(SMALL[fine as usize], 0, 0))
    }
}

fn by_squaring(exponent: i64) -> Estimate {
    let base = if exponent < 0 { Estimate::TENTH } else { Estimate::new(10, 0, 0) };
    let size = exponent.unsigned_abs();
    (0..u64::BITS - size.leading_zeros()).rev().fold(Estimate::new(1, 0, 0), |power, bit| {
        let square = power.times(power);
        if size >> bit & 1 == 1 { square.times(base) } else { square }
    })
}
