//! The fused kernel in base 2⁶⁴.

use dicesum_core::BigUint;

use super::limbs::Radix;
use crate::recurrence::Recurrence;

/// With multipliers and a divisor up to this, one limb's sum and its carry fit in 128 bits.
const LARGEST: f64 = (1_u64 << 62) as f64;

pub(super) struct Binary;

impl Radix for Binary {
    type Limb = u64;

    const BITS: f64 = 64.0;

    fn can_run(recurrence: &Recurrence) -> bool {
        recurrence.stays_within(LARGEST, LARGEST)
    }

    fn limbs(number: &BigUint) -> Vec<u64> {
        number.to_u64_digits()
    }

    fn pass<const TERMS: usize>(out: &mut [u64], terms: [(i64, &[u64]); TERMS], divisor: u64) {
        if divisor == 1 {
            multiply_add(out, terms)
        } else {
            multiply_add_divide(out, terms, divisor)
        }
    }

    fn trim(number: &mut [u64]) -> usize {
        number.iter().rposition(|&limb| limb != 0).map_or(0, |top| top + 1)
    }
}

/// A signed sum of multiples, in unsigned arithmetic.
///
/// In two's complement −x is !x + 1. So a negative term flips its limbs, and its multiplier goes
/// into the first carry.
struct Columns<'a, const TERMS: usize> {
    /// Each term's magnitude, the mask that flips it, and its limbs.
    terms: [(u64, u64, &'a [u64]); TERMS],
    first_carry: u64,
}

impl<'a, const TERMS: usize> Columns<'a, TERMS> {
    #[inline(always)]
    fn new(terms: [(i64, &'a [u64]); TERMS], sign: i64, length: usize) -> Self {
        let terms = terms.map(|(multiplier, limbs)| {
            (multiplier.unsigned_abs(), ((sign * multiplier) >> 63) as u64, &limbs[..length])
        });
        Self {
            terms,
            first_carry: terms.iter().map(|&(magnitude, flip, _)| magnitude & flip).sum(),
        }
    }

    /// The sum of the multiples in one place, before any carry.
    #[inline(always)]
    fn at(&self, place: usize) -> u128 {
        self.terms.iter().map(|&(by, flip, limbs)| product(by, limbs[place] ^ flip)).sum()
    }
}

#[inline(always)]
fn product(left: u64, right: u64) -> u128 {
    u128::from(left) * u128::from(right)
}

fn multiply_add<const TERMS: usize>(out: &mut [u64], terms: [(i64, &[u64]); TERMS]) {
    let columns = Columns::new(terms, 1, out.len());
    let mut carry = columns.first_carry;
    for (place, limb) in out.iter_mut().enumerate() {
        let column = columns.at(place) + u128::from(carry);
        (*limb, carry) = (column as u64, (column >> 64) as u64);
    }
}

/// Multiplies, adds and divides in one pass from the lowest limb up, with no division instruction.
///
/// The division is known to be exact, so quotient × divisor − sum is zero in every place. Each limb
/// of the quotient is the one value that makes its place zero, found by multiplying with the
/// divisor's inverse modulo 2⁶⁴. Only odd numbers have one, so factors of two are shifted out.
fn multiply_add_divide<const TERMS: usize>(
    out: &mut [u64],
    terms: [(i64, &[u64]); TERMS],
    divisor: u64,
) {
    let twos = divisor.trailing_zeros() % 64;
    let odd = divisor >> twos;
    let minus_inverse = inverse(odd).wrapping_neg();

    let minus_sum = Columns::new(terms, -1, out.len());
    let mut carry = minus_sum.first_carry;
    let mut quotient_limb = |place: usize| {
        let column = minus_sum.at(place);
        let (low, overflow) = (column as u64).overflowing_add(carry);
        let limb = low.wrapping_mul(minus_inverse);
        // low + limb·odd ends in a zero word, so it carries unless `low` is zero.
        let known_early = (column >> 64) as u64 + u64::from(overflow) + u64::from(low != 0);
        carry = known_early + (product(limb, odd) >> 64) as u64;
        limb
    };
    let mut low = quotient_limb(0);
    for place in 1..out.len() {
        let high = quotient_limb(place);
        out[place - 1] = ((u128::from(high) << 64 | u128::from(low)) >> twos) as u64;
        low = high;
    }
    out[out.len() - 1] = low >> twos;
}

/// The inverse of an odd number modulo 2⁶⁴. Each step of Newton's method doubles the right bits.
fn inverse(odd: u64) -> u64 {
    let right_to_five_bits = odd.wrapping_mul(3) ^ 2;
    (0..4).fold(right_to_five_bits, |x, _| x.wrapping_mul(2_u64.wrapping_sub(odd.wrapping_mul(x))))
}
