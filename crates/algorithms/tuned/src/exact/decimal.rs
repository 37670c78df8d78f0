//! The fused kernel in base 10¹⁶, whose limbs print without any long division.
//!
//! Carries run up a number and remainders run down it, which would take two passes. To manage
//! with one, limbs are left *loose*: signed, and up to twice the base. A carry then moves one place
//! and stops, and a quotient that is off by one is put right by the next limb down.

use dicesum_core::BigUint;

use super::limbs::Radix;
use crate::recurrence::Recurrence;

const DIGITS: usize = 16;
const BASE: i64 = 10_i64.pow(DIGITS as u32);

/// With multipliers up to this, a carry is a small part of the base, and limbs stay in bounds.
const LARGEST_MULTIPLIERS: f64 = (1_u64 << 48) as f64;
/// The product of two remainders must fit in a limb.
const LARGEST_DIVISOR: f64 = (1_u64 << 30) as f64;

pub(super) struct Decimal;

impl Radix for Decimal {
    type Limb = i64;

    const BITS: f64 = 53.0;

    fn can_run(recurrence: &Recurrence) -> bool {
        recurrence.stays_within(LARGEST_MULTIPLIERS, LARGEST_DIVISOR)
    }

    fn limbs(number: &BigUint) -> Vec<i64> {
        let limb = |digits: &[u8]| digits.iter().rfold(0, |limb, &d| limb * 10 + i64::from(d));
        number.to_radix_le(10).chunks(DIGITS).map(limb).collect()
    }

    fn pass<const TERMS: usize>(out: &mut [i64], terms: [(i64, &[i64]); TERMS], divisor: u64) {
        if divisor == 1 {
            return sum_from_the_top(out, terms, |limb| limb);
        }
        // Long division. (remainder·BASE + limb) / divisor is remainder·whole, plus a quotient
        // that fits in a word, and a multiplication finds that to within one.
        let divisor = divisor as i64;
        let (whole, part) = (BASE / divisor, BASE % divisor);
        let reciprocal = (u64::MAX / divisor as u64) as i64;
        let mut remainder = 0;
        sum_from_the_top(out, terms, |limb| {
            let rest = remainder * part + limb;
            let quotient = high_word(rest, reciprocal);
            let result = remainder * whole + quotient;
            remainder = rest - quotient * divisor;
            result
        });
        out[0] += remainder / divisor;
    }

    fn trim(number: &mut [i64]) -> usize {
        let mut length = number.len();
        while let [.., next, top] = &mut number[..length] {
            let joined = i128::from(*top) * i128::from(BASE) + i128::from(*next);
            if joined.abs() > i128::from(BASE + BASE / 2) {
                return length;
            }
            (*next, *top) = (joined as i64, 0);
            length -= 1;
        }
        usize::from(number[0] != 0)
    }
}

/// Computes the sum's limbs, highest first, and stores `finish` of each in `out`.
#[inline(always)]
fn sum_from_the_top<const TERMS: usize>(
    out: &mut [i64],
    terms: [(i64, &[i64]); TERMS],
    mut finish: impl FnMut(i64) -> i64,
) {
    const SHIFT: u32 = 50;
    const PER_BASE: i64 = ((1_i128 << (64 + SHIFT)) / BASE as i128) as i64;

    let terms = terms.map(|(multiplier, limbs)| (i128::from(multiplier), &limbs[..out.len()]));
    let column =
        |place: usize| terms.iter().map(|&(by, x)| by * i128::from(x[place])).sum::<i128>();
    let top = out.len() - 1;
    let mut kept = column(top) as i64;
    for place in (0..top).rev() {
        let column = column(place);
        let carry = high_word((column >> SHIFT) as i64, PER_BASE);
        out[place + 1] = finish(kept + carry);
        kept = (column as i64).wrapping_sub(carry.wrapping_mul(BASE));
    }
    out[0] = finish(kept);
}

#[inline(always)]
fn high_word(left: i64, right: i64) -> i64 {
    ((i128::from(left) * i128::from(right)) >> 64) as i64
}

/// The digits of a positive number, written into `buffer`.
pub(super) fn digits<'a>(limbs: &[i64], buffer: &'a mut Vec<u8>) -> &'a [u8] {
    buffer.resize((limbs.len() + 1) * DIGITS, 0);
    let mut carry = 0;
    let places = buffer.as_chunks_mut::<DIGITS>().0;
    for (text, &loose) in places.iter_mut().rev().zip(limbs) {
        let mut limb = loose + carry;
        carry = 0;
        if !(0..BASE).contains(&limb) {
            (carry, limb) = (limb.div_euclid(BASE), limb.rem_euclid(BASE));
        }
        *text = sixteen_digits(limb as u64);
    }
    places[0] = sixteen_digits(carry as u64);
    let zeros = buffer.iter().take_while(|&&digit| digit == b'0').count();
    &buffer[zeros..]
}

#[inline(always)]
fn sixteen_digits(limb: u64) -> [u8; DIGITS] {
    static FOUR_DIGITS: [[u8; 4]; 10_000] = {
        let mut table = [[0; 4]; 10_000];
        let mut n = 0;
        while n < 10_000 {
            let digits =
                [(n / 1000) as u8, (n / 100 % 10) as u8, (n / 10 % 10) as u8, (n % 10) as u8];
            table[n] = (u32::from_ne_bytes(digits) | u32::from_ne_bytes(*b"0000")).to_ne_bytes();
            n += 1;
        }
        table
    };
    let (high, low) = ((limb / 100_000_000) as u32, (limb % 100_000_000) as u32);
    let mut text = [0; DIGITS];
    let fours = [high / 10_000, high % 10_000, low / 10_000, low % 10_000];
    for (place, four) in text.as_chunks_mut().0.iter_mut().zip(fours) {
        *place = FOUR_DIGITS[four as usize];
    }
    text
}
