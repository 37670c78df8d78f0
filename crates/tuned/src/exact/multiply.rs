//! Products of very long integers by FFT, where num-bigint's Toom-3 grows like length^1.46.

use std::cell::RefCell;

use dicesum_planner::{Complex64, Planner};
use num_bigint::{BigInt, BigUint};

/// Below this many bits in either factor, num-bigint is faster.
const FEWEST_BITS: u64 = 1 << 13;

/// A prime for checking products by their remainders, as in casting out nines.
const CHECK: u64 = u64::MAX - 58;

thread_local! {
    /// Planning a transform costs more than running it, and lengths repeat.
    static PLANNER: RefCell<Planner> = RefCell::new(Planner::default());
}

/// `left` × `right`.
pub(super) fn multiply(left: &BigInt, right: &BigInt) -> BigInt {
    let (a, b) = (left.magnitude(), right.magnitude());
    let product = (a.bits().min(b.bits()) >= FEWEST_BITS).then(|| by_transform(a, b)).flatten();
    BigInt::from_biguint(left.sign() * right.sign(), product.unwrap_or_else(|| a * b))
}

/// Convolves the factors' 16-bit digits in floats, and rounds. It gives up if rounding errors
/// spoiled the product, which takes factors of hundreds of millions of bits.
fn by_transform(left: &BigUint, right: &BigUint) -> Option<BigUint> {
    let digits = 2 * (left.iter_u32_digits().len() + right.iter_u32_digits().len()) + 2;
    let length = (3 * digits.div_ceil(3).next_power_of_two()).min(digits.next_power_of_two());
    let (forward, inverse) =
        PLANNER.with_borrow_mut(|planner| (planner.forward(length), planner.inverse(length)));
    let mut row = vec![0.0; length];
    let mut values_of = |number| -> Option<Vec<Complex64>> {
        write_balanced_digits(number, &mut row);
        let mut values = forward.make_output_vec();
        forward.process(&mut row, &mut values).ok().map(|()| values)
    };
    let (mut values, factors) = (values_of(left)?, values_of(right)?);
    for (value, factor) in values.iter_mut().zip(factors) {
        *value *= factor;
    }
    inverse.process(&mut values, &mut row).ok()?;

    let per_length = 1.0 / length as f64;
    let rounded = |x: f64| (x * per_length + 0.5_f64.copysign(x)) as i64;
    let mut carry = 0_i128;
    let word = |&[low, high]: &[f64; 2]| {
        carry += i128::from(rounded(low)) + (i128::from(rounded(high)) << 16);
        let word = carry as u32;
        carry >>= 32;
        word
    };
    let product = BigUint::new(row[..digits].as_chunks().0.iter().map(word).collect());
    (&product % CHECK == (left % CHECK) * (right % CHECK) % CHECK).then_some(product)
}

/// Digits from −2¹⁵ to 2¹⁵ largely cancel in a sum, which keeps the floats small and accurate.
fn write_balanced_digits(number: &BigUint, row: &mut [f64]) {
    let (digits, rest) = row.split_at_mut(2 * number.iter_u32_digits().len());
    let mut carry = 0;
    for (pair, word) in digits.as_chunks_mut::<2>().0.iter_mut().zip(number.iter_u32_digits()) {
        let (low, high) = (word as i16, (word >> 16) as i16);
        *pair =
            [f64::from(i32::from(low) + carry), f64::from(i32::from(high) + i32::from(low < 0))];
        carry = i32::from(high < 0);
    }
    rest.fill(0.0);
    rest[0] = f64::from(carry);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_transform_agrees_with_plain_multiplication() {
        let all_ones = |bits: u32| (BigUint::ONE << bits) - 1_u8;
        let half_digits = all_ones(16 * 3000) / 0xffff_u32 * 0x8000_u32;
        let mixed = BigUint::from(3_u8).pow(40_000);
        let numbers = [all_ones(8192), all_ones(8193), all_ones(24_560), half_digits, mixed];
        for left in &numbers {
            for right in &numbers {
                assert_eq!(by_transform(left, right), Some(left * right));
            }
        }
    }
}
