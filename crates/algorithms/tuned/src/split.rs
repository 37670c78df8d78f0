//! A few very wide dice, taken out of a sum.
//!
//! A fair die of *F* faces is the polynomial (1 − x^*F*) / (1 − x). The top has two terms however
//! large *F* is, and dividing a row by 1 − x turns it into its running sums. A few listed dice with
//! wide gaps also have few terms. So the whole row is
//!
//! ```text
//! (a few terms) × (the row of the other dice) / (1 − x)^(the fair dice taken out)
//! ```
//!
//! and any entry of it is a few running sums of the other dice's row, added and subtracted.

use std::collections::BTreeMap;

use num_bigint::BigInt;

use crate::die::Die;
use crate::list::handfuls;
use crate::sum::Sum;
use crate::tilt::Tilt;

/// A die that spans fewer offsets than this is never taken out, since no method has trouble with it.
const NARROWEST: f64 = 100.0;

/// A die is wide only if it spans this many standard deviations of all the narrower dice together.
/// Otherwise they blur its edges, and the row is smooth enough as it is.
const FEWEST_DEVIATIONS: f64 = 10.0;

/// A [`Sum`] in two parts.
#[derive(Clone, Debug, Default)]
pub struct Split {
    /// The dice that were taken out.
    pub wide: Sum,
    /// The others.
    pub rest: Sum,
}

impl Split {
    /// Takes out as many wide dice as give at most `most_terms` terms, of which at most `most_fair`
    /// are fair. It gives `None` if there are none to take.
    pub fn new(sum: &Sum, most_terms: f64, most_fair: u64) -> Option<Self> {
        let fits = |dice: &[(Die, u64)]| {
            let terms: f64 = dice.iter().map(|(die, count)| terms(die, *count)).product();
            let fair: u64 = dice.iter().map(|(die, count)| fair(die, *count)).sum();
            terms <= most_terms && fair <= most_fair
        };
        let mut dice = Vec::from_iter(sum.dice().map(|(die, count)| (die.clone(), count)));
        dice.sort_by_key(|(die, _)| die.span());
        let (mut wide, mut rest, mut variance) = (Vec::new(), Vec::new(), 0.0_f64);
        for (die, count) in dice {
            let span = die.span() as f64;
            let is_wide = span >= NARROWEST.max(FEWEST_DEVIATIONS * variance.sqrt());
            if is_wide && fits(&[(die.clone(), count)]) {
                wide.push((die, count));
            } else {
                // Dice with wide gaps of their own blur nothing: their row is as full of gaps.
                if matches!(die, Die::Fair(_)) || span < NARROWEST {
                    variance += Tilt::new(&Sum::of([(die.clone(), count)]), 0.0).deviation.powi(2);
                }
                rest.push((die, count));
            }
            // The dice come narrowest first, so the narrowest give way to the widest.
            while !fits(&wide) {
                rest.push(wide.remove(0));
            }
        }
        (!wide.is_empty()).then(|| Self { wide: Sum::of(wide), rest: Sum::of(rest) })
    }

    /// How many fair dice were taken out, each of which leaves a running sum to be made.
    pub fn fair_dice(&self) -> usize {
        self.wide.dice().map(|(die, count)| fair(die, count)).sum::<u64>() as usize
    }

    /// The most terms that [`numerator`](Self::numerator) can have.
    pub(crate) fn most_terms(&self) -> f64 {
        self.wide.dice().map(|(die, count)| terms(die, count)).product()
    }

    /// The few terms, each a power of x and its coefficient.
    pub fn numerator(&self) -> BTreeMap<u64, BigInt> {
        let mut product = BTreeMap::from([(0, BigInt::from(1))]);
        for (die, count) in self.wide.dice() {
            let factor: Vec<(u64, i128)> = match die {
                Die::Fair(faces) => vec![(0, 1), (*faces, -1)],
                listed => listed.faces().map(|(offset, weight)| (offset, weight.into())).collect(),
            };
            for _ in 0..count {
                for (power, coefficient) in std::mem::take(&mut product) {
                    for &(offset, weight) in &factor {
                        *product.entry(power + offset).or_default() += &coefficient * weight;
                    }
                }
            }
        }
        product
    }
}

fn terms(die: &Die, count: u64) -> f64 {
    if matches!(die, Die::Fair(_)) { count as f64 + 1.0 } else { handfuls(die.face_count(), count) }
}

fn fair(die: &Die, count: u64) -> u64 {
    if matches!(die, Die::Fair(_)) { count } else { 0 }
}
