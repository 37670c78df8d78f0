//! Arithmetic modulo primes that have roots of unity of every power-of-two order we need.

/// Every prime here is `c`·2^`TWOS` + 1, so it has roots of unity of order up to 2^`TWOS`.
const TWOS: u32 = 36;

/// Every prime here is above 2^`PRIME_BITS` and below twice that.
pub(crate) const PRIME_BITS: u32 = 62;

/// A prime of one machine word.
#[derive(Clone, Copy)]
pub(crate) struct Prime {
    pub(crate) value: u64,
    /// A number with no square root modulo the prime. Its powers give the roots of unity.
    non_square: u64,
}

impl Prime {
    /// Distinct primes, largest first. There are millions.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let smallest: u64 = 1 << (PRIME_BITS - TWOS);
        (smallest..2 * smallest).rev().filter_map(|c| Self::prove((c << TWOS) + 1))
    }

    /// `value` as a prime, if that is quick to prove. By Proth's theorem, a number p of this form
    /// is prime if some a^((p−1)/2) is −1 modulo p. Passing over a few primes does no harm.
    fn prove(value: u64) -> Option<Self> {
        for non_square in [3, 5, 7, 11] {
            let candidate = Self { value, non_square };
            // Modulo a prime this is 1 for a square, so try the next, and −1 for any other number.
            // Anything else shows that `value` is not prime.
            match candidate.power(non_square, value / 2) {
                1 => continue,
                other => return (other == value - 1).then_some(candidate),
            }
        }
        None
    }

    /// A number whose powers first return to 1 after `order` steps, a power of two.
    pub(crate) fn root_of_unity(self, order: usize) -> u64 {
        self.power(self.non_square, (self.value - 1) / order as u64)
    }

    pub(crate) fn add(self, left: u64, right: u64) -> u64 {
        // Of x and x − p, the one that has not wrapped round is the smaller. This needs no branch.
        let sum = left + right;
        sum.min(sum.wrapping_sub(self.value))
    }

    pub(crate) fn subtract(self, left: u64, right: u64) -> u64 {
        self.add(left, self.value - right)
    }

    pub(crate) fn multiply(self, left: u64, right: u64) -> u64 {
        (u128::from(left) * u128::from(right) % u128::from(self.value)) as u64
    }

    pub(crate) fn power(self, mut base: u64, mut exponent: u64) -> u64 {
        let mut result = 1;
        while exponent > 0 {
            if exponent % 2 == 1 {
                result = self.multiply(result, base);
            }
            base = self.multiply(base, base);
            exponent /= 2;
        }
        result
    }

    /// The reciprocal, by Fermat's little theorem.
    pub(crate) fn inverse(self, number: u64) -> u64 {
        self.power(number, self.value - 2)
    }
}
