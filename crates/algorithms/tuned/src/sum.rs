//! The dice to add up, with like dice grouped and common factors taken out of their weights.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use dicesum_core::precise::Ring;
use dicesum_core::{BigUint, Dice};
use num_integer::Integer;
use num_traits::Pow;

use crate::die::Die;

/// The most that a span, a count or a die's total weight can be. Any two multiply within `i128`.
const LARGEST: u64 = 1 << 62;

/// Any dice, added together.
///
/// A sum knows nothing of the numbers on the faces. Faces and totals are *offsets*: how far they
/// lie above the lowest face or the lowest total.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    /// How many there are of each die with two faces or more.
    dice: BTreeMap<Die, u64>,
    /// Factors common to all of a die's weights, and how often each multiplies the ways.
    factors: BTreeMap<u64, u64>,
    span: u64,
}

/// A span of totals, a number of dice or a die's total weight was above 2⁶².
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the totals, the number of dice and each die's total weight must stay below 2^62")]
#[non_exhaustive]
pub struct TooLarge;

impl Sum {
    /// No dice.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `count` dice with `faces` consecutive, equally likely faces.
    ///
    /// # Errors
    ///
    /// If the sum would be [`TooLarge`]. It is then left as it was.
    ///
    /// # Panics
    ///
    /// If `faces` is 0.
    pub fn add_fair(&mut self, count: u64, faces: u64) -> Result<(), TooLarge> {
        assert!(faces > 0, "a die needs at least one face");
        self.add(count, Die::Fair(faces))
    }

    /// Adds `count` dice with the given faces, each an offset and its number of ways.
    ///
    /// The faces may come in any order and may repeat. Offsets count from the lowest one given.
    ///
    /// # Errors
    ///
    /// If the sum would be [`TooLarge`]. It is then left as it was.
    ///
    /// # Panics
    ///
    /// If no face has any weight.
    pub fn add_weighted(&mut self, count: u64, faces: &[(u64, u64)]) -> Result<(), TooLarge> {
        faces.iter().try_fold(0, |sum: u64, &(_, weight)| bounded(sum.checked_add(weight)))?;
        let mut merged = BTreeMap::new();
        for &(offset, weight) in faces.iter().filter(|&&(_, weight)| weight > 0) {
            *merged.entry(offset).or_insert(0) += weight;
        }
        let lowest = *merged.keys().next().expect("a die needs a face with some weight");
        let factor = merged.values().fold(0, |factor: u64, weight| factor.gcd(weight));
        let faces = merged.iter().map(|(offset, weight)| (offset - lowest, weight / factor));

        let uses = bounded(count.checked_add(self.factors.get(&factor).map_or(0, |&uses| uses)))?;
        self.add(count, Die::from_faces(faces.collect()))?;
        if factor > 1 {
            self.factors.insert(factor, uses);
        }
        Ok(())
    }

    fn add(&mut self, count: u64, die: Die) -> Result<(), TooLarge> {
        self.span = bounded(count.checked_mul(die.span()).and_then(|s| s.checked_add(self.span)))?;
        if count > 0 && die.span() > 0 {
            *self.dice.entry(die).or_insert(0) += count;
        }
        Ok(())
    }

    /// The offset of the highest total.
    pub fn span(&self) -> u64 {
        self.span
    }

    /// The ways for all totals together.
    pub fn rolls(&self) -> BigUint {
        self.product(Die::weight)
    }

    /// The logarithm of [`rolls`](Self::rolls) to base 2, which is quick however many there are.
    pub fn bits(&self) -> f64 {
        self.product_bits(Die::weight)
    }

    /// The value at `x` of its polynomial, the sum of ways × `x`^offset, without any factor that
    /// was taken out of the weights. So the value at 0 over that at 1 is the lowest total's chance.
    pub fn at<T: Ring>(&self, x: T) -> T {
        self.dice().fold(1.into(), |all: T, (die, count)| all * die.at(x).power(count))
    }

    /// Whether the dice are their own mirror image, so that the row reads the same both ways.
    pub fn is_symmetric(&self) -> bool {
        self.dice.iter().all(|(die, count)| self.dice.get(&die.reflected()) == Some(count))
    }

    /// The first and last of the most likely offsets, where a formula gives them. Between them,
    /// every multiple of the dice's common step is as likely.
    ///
    /// Fair dice peak at the middle one or two. But if one fair die spans more than all the others
    /// together, the row has a flat top: the totals that it can reach whatever the others show.
    pub fn known_modes(&self) -> Option<RangeInclusive<u64>> {
        let (sum, stride) = self.without_stride();
        let fair = sum.dice().filter(|(die, _)| matches!(die, Die::Fair(_)));
        let widest = fair.map(|(die, _)| die.span()).max().unwrap_or(0);
        let (first, last) = if sum.is_fair() || 2 * widest >= sum.span {
            let first = (sum.span - widest).min(sum.span / 2);
            (first, sum.span - first)
        } else {
            // The binomial distribution peaks at ⌊(n + 1)p⌋, and just below too if that is whole.
            let (die, count) = sum.only_die().filter(|(die, _)| die.span() == 1)?;
            let peak = u128::from(count + 1) * u128::from(die.face(1).1);
            let (last, rest) = peak.div_rem(&die.weight().into());
            (last as u64 - u64::from(rest == 0), last as u64)
        };
        Some(first * stride..=last * stride)
    }

    /// Each different die, and how many there are of it. Fair dice come first.
    pub fn dice(&self) -> impl ExactSizeIterator<Item = (&Die, u64)> + Clone {
        self.dice.iter().map(|(die, &count)| (die, count))
    }

    /// The die and its count, if all the dice are alike.
    pub(crate) fn only_die(&self) -> Option<(&Die, u64)> {
        self.dice().next().filter(|_| self.dice.len() == 1)
    }

    /// Whether every die has consecutive faces, equally likely.
    pub fn is_fair(&self) -> bool {
        self.dice.keys().all(|die| matches!(die, Die::Fair(_)))
    }

    /// The factor that every number of ways shares, and that the dice's own weights leave out.
    pub(crate) fn common_factor(&self) -> BigUint {
        self.product(|_| 1)
    }

    /// The product of `part` over every die, times the factors taken out of the weights.
    pub(crate) fn product(&self, part: impl Fn(&Die) -> u64) -> BigUint {
        self.powers(part).map(|(base, count)| BigUint::from(base).pow(count)).product()
    }

    /// The logarithm of [`product`](Self::product) to base 2.
    pub(crate) fn product_bits(&self, part: impl Fn(&Die) -> u64) -> f64 {
        self.powers(part)
            .fold(0.0, |bits, (base, count)| bits + count as f64 * (base as f64).log2())
    }

    fn powers(&self, part: impl Fn(&Die) -> u64) -> impl Iterator<Item = (u64, u64)> {
        let factors = self.factors.iter().map(|(&factor, &uses)| (factor, uses));
        self.dice().map(move |(die, count)| (part(die), count)).chain(factors)
    }

    /// The same sum with its offsets divided by their common step, or *stride*, and that step.
    /// Faces at 0, 10 and 30 become 0, 1 and 3, with a stride of 10.
    pub fn without_stride(&self) -> (Self, u64) {
        let step = |die: &Die| match die {
            Die::Fair(_) => 1,
            Die::Listed(faces) => faces.iter().fold(0, |step: u64, (offset, _)| step.gcd(offset)),
        };
        let stride = self.dice.keys().fold(0, |stride: u64, die| stride.gcd(&step(die))).max(1);
        if stride == 1 {
            return (self.clone(), 1);
        }
        let shrunk =
            |die: &Die| Die::from_faces(die.faces().map(|(o, w)| (o / stride, w)).collect());
        let sum = Self::of(self.dice().map(|(die, count)| (shrunk(die), count)));
        (Self { factors: self.factors.clone(), ..sum }, stride)
    }

    /// The sum whose probabilities are this one's, backwards.
    #[must_use]
    pub fn reflected(&self) -> Self {
        Self::of(self.dice().map(|(die, count)| (die.reflected(), count)))
    }

    /// The same probabilities without any of one kind of `die`.
    #[must_use]
    pub fn without(&self, die: &Die) -> Self {
        Self::of(self.dice().filter(|kind| kind.0 != die).map(|(die, count)| (die.clone(), count)))
    }

    /// A sum of these dice, which must all differ. They come from another sum, so they cannot be
    /// [`TooLarge`].
    pub(crate) fn of(dice: impl IntoIterator<Item = (Die, u64)>) -> Self {
        let dice = BTreeMap::from_iter(dice);
        let span = dice.iter().map(|(die, count)| die.span() * count).sum();
        Self { dice, factors: BTreeMap::new(), span }
    }
}

impl From<Dice> for Sum {
    fn from(dice: Dice) -> Self {
        let mut sum = Self::new();
        sum.add_fair(dice.count() as u64, dice.faces() as u64).expect("Dice has a lower limit");
        sum
    }
}

fn bounded(value: Option<u64>) -> Result<u64, TooLarge> {
    value.filter(|&value| value <= LARGEST).ok_or(TooLarge)
}
