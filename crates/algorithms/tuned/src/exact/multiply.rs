//! Multiplies and divides very long integers by FFT, since num-bigint's time grows as length^1.46.

use std::cell::RefCell;
use std::sync::Arc;

use dicesum_fft::{Complex64, Planner};
use num_bigint::{BigInt, BigUint, Sign};
use realfft::{ComplexToReal, RealToComplex};

/// Below this many bits in either factor, num-bigint is faster.
const FEWEST_BITS: u64 = 6000;

/// A prime for checking products by their remainders, as in casting out nines.
const CHECK: u128 = (1 << 64) - 59;

thread_local! {
    /// Planning a transform costs more than running it, and lengths repeat.
    static PLANNER: RefCell<Planner> = RefCell::new(Planner::default());
}

/// `left` × `right`.
pub(super) fn multiply(left: &BigInt, right: &BigInt) -> BigInt {
    let [product] = sums_of_products([left, right], [&[(0, 1)]]);
    product
}

/// `above` / `below`, to within 2, half of its bits at a time.
pub(super) fn quotient(above: &BigInt, below: &BigInt) -> BigInt {
    // Bits of the divisor far past the quotient's own length make no difference.
    let length = above.bits().saturating_sub(below.bits());
    let spare = below.bits().saturating_sub(length + 64);
    let (above, below) = (above >> spare, below >> spare);
    if length < 2 * FEWEST_BITS {
        return above / below;
    }
    let half = length / 2;
    let high = quotient(&(&above >> half), &below);
    let rest = above - (multiply(&high, &below) << half);
    (high << half) + quotient(&rest, &below)
}

/// For each list of pairs, the sum of the products of the `factors` at those places.
///
/// A factor is transformed once however often it is used, and each sum is transformed back once.
pub(super) fn sums_of_products<const FACTORS: usize, const SUMS: usize>(
    factors: [&BigInt; FACTORS],
    sums: [&[(usize, usize)]; SUMS],
) -> [BigInt; SUMS] {
    let plainly =
        |pairs: &[(usize, usize)]| pairs.iter().map(|&(a, b)| factors[a] * factors[b]).sum();
    if factors.iter().any(|factor| factor.bits() < FEWEST_BITS) {
        return sums.map(plainly);
    }
    let words = |index: usize| factors[index].iter_u32_digits().len();
    let longest = sums.iter().copied().flatten().map(|&(a, b)| words(a) + words(b)).max();
    let mut transform = Transform::new(longest.unwrap_or(0));
    let spectra = factors.map(|factor| transform.forward(factor));
    sums.map(|pairs| transform.sum_of_products(&spectra, pairs).unwrap_or_else(|| plainly(pairs)))
}

/// Convolves numbers' 16-bit digits in floats.
struct Transform {
    forward: Arc<dyn RealToComplex<f64>>,
    inverse: Arc<dyn ComplexToReal<f64>>,
    row: Vec<f64>,
    scratch: Vec<Complex64>,
    /// The most digits that a result can have, its sign included.
    digits: usize,
}

/// A number's transform, and its remainder modulo [`CHECK`].
struct Spectrum {
    values: Vec<Complex64>,
    remainder: u128,
}

impl Transform {
    /// Prepares for products of up to so many 32-bit `words`.
    fn new(words: usize) -> Self {
        let digits = 2 * words + 2;
        // Lengths of 2ᵏ and 3·2ᵏ waste at most a third, and are few enough for plans to be reused.
        let lengths = [1, 3].map(|odd| odd * digits.div_ceil(odd).next_power_of_two());
        let length = lengths.into_iter().fold(usize::MAX, usize::min);
        let (forward, inverse) =
            PLANNER.with_borrow_mut(|planner| (planner.forward(length), planner.inverse(length)));
        let scratch = forward.get_scratch_len().max(inverse.get_scratch_len());
        let (row, scratch) = (vec![0.0; length], vec![Complex64::ZERO; scratch]);
        Self { forward, inverse, row, scratch, digits }
    }

    fn forward(&mut self, number: &BigInt) -> Spectrum {
        write_balanced_digits(number, &mut self.row);
        let mut values = self.forward.make_output_vec();
        let outcome =
            self.forward.process_with_scratch(&mut self.row, &mut values, &mut self.scratch);
        outcome.expect("the buffers have the planned length");
        Spectrum { values, remainder: remainder(number) }
    }

    /// Gives nothing if rounding errors spoiled the sum, which takes hundreds of millions of bits.
    fn sum_of_products(
        &mut self,
        spectra: &[Spectrum],
        pairs: &[(usize, usize)],
    ) -> Option<BigInt> {
        let (mut values, mut expected) = (self.inverse.make_input_vec(), 0);
        for (left, right) in pairs.iter().map(|&(a, b)| (&spectra[a], &spectra[b])) {
            for (value, (a, b)) in values.iter_mut().zip(left.values.iter().zip(&right.values)) {
                *value += a * b;
            }
            expected = (expected + left.remainder * right.remainder) % CHECK;
        }
        self.inverse.process_with_scratch(&mut values, &mut self.row, &mut self.scratch).ok()?;

        let per_length = 1.0 / self.row.len() as f64;
        let mut carry = 0_i128;
        let word = |&[low, high]: &[f64; 2]| {
            let [low, high] = [low, high].map(|digit| i128::from(rounded(digit * per_length)));
            carry += low + (high << 16);
            let word = carry as u32;
            carry >>= 32;
            word
        };
        let mut words: Vec<u32> = self.row[..self.digits].as_chunks().0.iter().map(word).collect();
        // A negative sum comes out in two's complement: with its bits flipped it is −sum − 1.
        let sum = if carry < 0 {
            words.iter_mut().for_each(|word| *word = !*word);
            -BigInt::from(BigUint::new(words) + 1_u8)
        } else {
            BigUint::new(words).into()
        };
        (remainder(&sum) == expected).then_some(sum)
    }
}

/// The nearest whole number to `x`, which is below 2⁵¹. Adding 1.5·2⁵² leaves it in the low bits.
fn rounded(x: f64) -> i64 {
    const SHIFT: f64 = (3_u64 << 51) as f64;
    (x + SHIFT).to_bits().wrapping_sub(SHIFT.to_bits()) as i64
}

/// `number` modulo [`CHECK`]. 2⁶⁴ modulo `CHECK` is 59, so multiplying by 59 replaces division.
fn remainder(number: &BigInt) -> u128 {
    let fold = |x: u128| (x >> 64) * 59 + u128::from(x as u64);
    let words = number.iter_u64_digits().rev();
    let size = words.fold(0, |rest, word| fold(rest) * 59 + u128::from(word)) % CHECK;
    if number.sign() == Sign::Minus { (CHECK - size) % CHECK } else { size }
}

/// Writes `number` as digits from −2¹⁵ to 2¹⁵. Signed digits largely cancel in a sum, which keeps
/// the floats small and accurate.
fn write_balanced_digits(number: &BigInt, row: &mut [f64]) {
    let (digits, rest) = row.split_at_mut(2 * number.iter_u32_digits().len());
    let (sign, mut carry) = (if number.sign() == Sign::Minus { -1.0 } else { 1.0 }, 0);
    for (pair, word) in digits.as_chunks_mut::<2>().0.iter_mut().zip(number.iter_u32_digits()) {
        let (low, high) = (word as i16, (word >> 16) as i16);
        let digits = [i32::from(low) + carry, i32::from(high) + i32::from(low < 0)];
        *pair = digits.map(|digit| sign * f64::from(digit));
        carry = i32::from(high < 0);
    }
    rest.fill(0.0);
    rest[0] = sign * f64::from(carry);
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
        let numbers = numbers.map(BigInt::from);
        for left in &numbers {
            for right in &numbers {
                let mut transform = Transform::new((left.bits() + right.bits()) as usize / 32 + 2);
                let spectra = [left, right, &-right].map(|factor| transform.forward(factor));
                let mut sum = |pairs| transform.sum_of_products(&spectra, pairs);
                assert_eq!(sum(&[(0, 1)]), Some(left * right));
                assert_eq!(sum(&[(0, 2), (2, 0)]), Some(left * right * -2));
                assert_eq!(sum(&[(0, 1), (0, 2)]), Some(BigInt::ZERO));
            }
        }
    }

    #[test]
    fn a_spoilt_product_is_noticed() {
        let number = BigInt::from(3).pow(10_000);
        let mut transform = Transform::new(1000);
        let mut spectra = [transform.forward(&number)];
        spectra[0].values[7] += 1.0;
        assert_eq!(transform.sum_of_products(&spectra, &[(0, 0)]), None);
    }
}
