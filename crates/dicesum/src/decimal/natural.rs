//! Whole numbers of any size, kept in decimal.
//!
//! Converting between binary and decimal costs far more than adding or dividing by a word. Ways
//! arrive as digits and leave as digits, so the little arithmetic between is done in decimal too.

use dicesum_core::BigUint;

pub(super) const LIMB_DIGITS: usize = 16;
const BASE: u64 = 10_u64.pow(LIMB_DIGITS as u32);

/// Limbs below 10¹⁶, lowest first. The last is never 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Natural(Vec<u64>);

impl Natural {
    /// Becomes the number with these ASCII digits.
    pub(crate) fn read(&mut self, digits: &[u8]) {
        let (top, whole_limbs) = digits.as_rchunks::<LIMB_DIGITS>();
        self.0.clear();
        self.0.extend(whole_limbs.iter().rev().map(|limb| {
            let halves = limb.as_chunks::<8>().0;
            eight_digits(halves[0]) * 100_000_000 + eight_digits(halves[1])
        }));
        self.0.push(top.iter().fold(0, |limb, digit| 10 * limb + u64::from(digit - b'0')));
        self.trim();
    }

    /// Appends its ASCII digits to `out`.
    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        let mut buffer = itoa::Buffer::new();
        let (&top, rest) = self.0.split_last().unwrap_or((&0, &[]));
        out.extend_from_slice(buffer.format(top).as_bytes());
        for limb in rest.iter().rev() {
            // Adding the base and skipping its 1 keeps the limb's leading zeros.
            out.extend_from_slice(&buffer.format(BASE + limb).as_bytes()[1..=LIMB_DIGITS]);
        }
    }

    pub(super) fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn add(&mut self, other: &Self) {
        self.0.resize(self.0.len().max(other.0.len()) + 1, 0);
        self.carry_through(other, |limb, added| {
            if limb + added >= BASE { (limb + added - BASE, 1) } else { (limb + added, 0) }
        });
    }

    /// Takes away `other`, which must be no larger.
    pub(crate) fn subtract(&mut self, other: &Self) {
        self.carry_through(other, |limb, taken| {
            if limb < taken { (limb + BASE - taken, 1) } else { (limb - taken, 0) }
        });
    }

    /// Combines limb with limb by `step`, which gives the new limb and a carry for the next.
    fn carry_through(&mut self, other: &Self, step: impl Fn(u64, u64) -> (u64, u64)) {
        let (low, high) = self.0.split_at_mut(other.0.len());
        let mut carry = 0;
        for (limb, other) in low.iter_mut().zip(&other.0) {
            (*limb, carry) = step(*limb, other + carry);
        }
        for limb in high {
            if carry == 0 {
                break;
            }
            (*limb, carry) = step(*limb, carry);
        }
        self.trim();
    }

    pub(super) fn remainder(&self, divisor: u64) -> u64 {
        self.0.iter().rev().fold(0, |rest, &limb| (join(rest, limb) % u128::from(divisor)) as u64)
    }

    pub(super) fn divide(&mut self, divisor: u64) {
        let mut rest = 0;
        for limb in self.0.iter_mut().rev() {
            let both = join(rest, *limb);
            *limb = (both / u128::from(divisor)) as u64;
            rest = (both - u128::from(*limb) * u128::from(divisor)) as u64;
        }
        self.trim();
    }

    /// Its first 33 to 38 digits as a number, or all of them if it has fewer, and how many digits
    /// follow those.
    pub(super) fn leading(&self) -> (u128, i64) {
        match self.0[..] {
            [] => (0, 0),
            [only] => (only.into(), 0),
            [low, high] => (join(high, low), 0),
            [ref rest @ .., low, middle, high] => {
                let unused = high.ilog10().saturating_sub(5);
                let kept = 10_u128.pow(LIMB_DIGITS as u32 - unused);
                let digits = join(high, middle) * kept + u128::from(low / 10_u64.pow(unused));
                (digits, (rest.len() * LIMB_DIGITS) as i64 + i64::from(unused))
            }
        }
    }

    /// Its highest limbs, at most `limbs` of them, and how many digits follow those.
    pub(super) fn head(&self, limbs: usize) -> (BigUint, i64) {
        let (dropped, kept) = self.0.split_at(self.0.len().saturating_sub(limbs));
        let head = kept.iter().rev().fold(BigUint::ZERO, |head, &limb| head * BASE + limb);
        (head, (dropped.len() * LIMB_DIGITS) as i64)
    }

    fn trim(&mut self) {
        while self.0.pop_if(|limb| *limb == 0).is_some() {}
    }
}

impl From<&BigUint> for Natural {
    fn from(number: &BigUint) -> Self {
        let mut natural = Self::default();
        natural.read(number.to_string().as_bytes());
        natural
    }
}

fn join(high: u64, low: u64) -> u128 {
    u128::from(high) * u128::from(BASE) + u128::from(low)
}

/// The number that eight ASCII digits spell. They are loaded as one word, and each multiplication
/// joins neighbours: into pairs, then fours, then all eight.
fn eight_digits(digits: [u8; 8]) -> u64 {
    let ones = u64::from_le_bytes(digits) & 0x0f0f_0f0f_0f0f_0f0f;
    let pairs = (ones.wrapping_mul((10 << 8) + 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul((100 << 16) + 1) >> 16) & 0x0000_ffff_0000_ffff;
    fours.wrapping_mul((10_000 << 32) + 1) >> 32
}
