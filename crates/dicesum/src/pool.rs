//! Dice and a constant, added and subtracted.

use std::fmt;
use std::ops::{Bound, RangeBounds, RangeInclusive};

use dicesum_core::Dice;
use dicesum_tuned::Sum;

/// Some totals, as offsets from a pool's lowest, or `None` for none.
pub(crate) type Offsets = Option<RangeInclusive<u64>>;

/// The most that a number in a pool, a total, or a die's weights together can be.
pub(crate) const LARGEST: u64 = 1_000_000_000_000_000_000;

/// Some dice and a constant, such as `2d6 + 1d8 - d4 + 3`.
///
/// | Text | Means |
/// |---|---|
/// | `3` | three six-sided dice |
/// | `3d6`, `d20`, `0d6` | the usual notation |
/// | `2d6 + 1d8 - d4 + 3`, `-d6` | sums and differences |
/// | `4dF`, `d%` | Fudge dice (−1, 0, 1); `d100` |
/// | `3d{1,2,2,3,3,4}`, `2d{0:7,1:3}`, `2d{0:0.7,1:0.3}` | listed faces; face:weight |
///
/// A pool prints in a plain form, which parses back to the same pool.
///
/// ```
/// let pool: dicesum::Pool = "２D6 − 1 + d8".parse()?;
/// assert_eq!(pool.to_string(), "2d6+1d8-1");
/// assert_eq!((pool.lowest(), pool.highest()), (2, 19));
/// # Ok::<(), dicesum::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pool {
    terms: Vec<Term>,
    constant: i64,
    lowest: i64,
    highest: i64,
    /// The same dice as the engine sees them, with totals as offsets from the lowest.
    sum: Sum,
    /// Every possible offset is a multiple of this.
    stride: u64,
}

/// Some dice of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Term {
    pub(crate) subtracted: bool,
    pub(crate) count: u64,
    pub(crate) die: Die,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Die {
    /// Faces from 1 to this.
    Numbered(u64),
    Fudge,
    /// Faces with their weights, none of them 0, in the order that they were given.
    Listed(Vec<(i64, u64)>),
}

impl Term {
    pub(crate) fn opposite(&self) -> Self {
        Self { subtracted: !self.subtracted, ..self.clone() }
    }
}

impl Die {
    /// The lowest and highest faces.
    pub(crate) fn ends(&self) -> (i64, i64) {
        match self {
            Self::Numbered(faces) => (1, *faces as i64),
            Self::Fudge => (-1, 1),
            Self::Listed(faces) => {
                faces.iter().fold((i64::MAX, i64::MIN), |(low, high), &(face, _)| {
                    (low.min(face), high.max(face))
                })
            }
        }
    }

    /// The ways for one die to land.
    pub(crate) fn weight(&self) -> u64 {
        match self {
            Self::Numbered(faces) => *faces,
            Self::Fudge => 3,
            Self::Listed(faces) => faces.iter().map(|&(_, weight)| weight).sum(),
        }
    }

    /// Whether its faces are consecutive, with one way each.
    pub(crate) fn is_fair(&self) -> bool {
        let Self::Listed(faces) = self else { return true };
        let mut faces = faces.clone();
        faces.sort_unstable();
        faces.iter().zip(faces[0].0..).all(|(&face, expected)| face == (expected, 1))
    }
}

impl Pool {
    /// The longest text that is read as a pool, in characters.
    pub const LONGEST_TEXT: usize = 100_000;

    /// The lowest possible total.
    pub fn lowest(&self) -> i64 {
        self.lowest
    }

    /// The highest possible total.
    pub fn highest(&self) -> i64 {
        self.highest
    }

    /// The ways for all totals together, if a `u64` holds them.
    pub fn rolls(&self) -> Option<u64> {
        (self.sum.bits() < 65.0).then(|| self.sum.rolls().try_into().ok())?
    }

    /// An upper bound on the number of possible totals. It is exact for fair dice.
    pub fn most_totals(&self) -> u64 {
        self.sum.totals().round() as u64
    }

    /// The pool of `terms` and `constant`, unless its totals or dice pass [`LARGEST`].
    pub(crate) fn new(terms: Vec<Term>, constant: i128) -> Option<Self> {
        let bounded = |x: i128| (x.unsigned_abs() <= u128::from(LARGEST)).then_some(x as i64);
        let (mut lowest, mut highest, mut sum) = (constant, constant, Sum::new());
        for Term { subtracted, count, die } in &terms {
            let sign = if *subtracted { -1 } else { 1 };
            let (low, high) = die.ends();
            let (low, high) = if *subtracted { (-high, -low) } else { (low, high) };
            lowest = lowest.checked_add(i128::from(*count) * i128::from(low))?;
            highest = highest.checked_add(i128::from(*count) * i128::from(high))?;
            if let Die::Listed(faces) = die {
                let offset = |&(face, weight): &(i64, u64)| (low.abs_diff(sign * face), weight);
                sum.add_weighted(*count, &faces.iter().map(offset).collect::<Vec<_>>()).ok()?;
            } else {
                sum.add_fair(*count, die.weight()).ok()?;
            }
        }
        bounded(terms.iter().map(|term| i128::from(term.count)).sum())?;
        let (constant, lowest, highest) = (bounded(constant)?, bounded(lowest)?, bounded(highest)?);
        Some(Self { terms, constant, lowest, highest, stride: sum.without_stride().1, sum })
    }

    pub(crate) fn terms(&self) -> &[Term] {
        &self.terms
    }

    pub(crate) fn constant(&self) -> i64 {
        self.constant
    }

    pub(crate) fn sum(&self) -> &Sum {
        &self.sum
    }

    /// This pool less `other`.
    pub(crate) fn minus(&self, other: &Self) -> Option<Self> {
        let terms = self.terms.iter().cloned().chain(other.terms.iter().map(Term::opposite));
        Self::new(terms.collect(), (self.constant - other.constant).into())
    }

    /// The pool as [`Dice`] for a teaching algorithm, if all its dice are fair and alike.
    pub(crate) fn fair_dice(&self) -> Option<Dice> {
        let mut rolled = self.terms.iter().filter(|term| term.count > 0);
        let faces = rolled.clone().next().map_or(1, |term| term.die.weight());
        let count: u64 = rolled.clone().map(|term| term.count).sum();
        let alike = rolled.all(|term| term.die.is_fair() && term.die.weight() == faces);
        Dice::new(count.try_into().ok()?, faces.try_into().ok()?).ok().filter(|_| alike)
    }

    /// The total `offset` above the lowest.
    pub(crate) fn total(&self, offset: u64) -> i64 {
        self.lowest + offset as i64
    }

    /// The offsets of those `totals` that lie between the lowest and the highest, or `None` if no
    /// such offset is a multiple of the stride.
    pub(crate) fn offsets(&self, totals: &impl RangeBounds<i64>) -> Offsets {
        let end = |bound: Bound<&i64>, inwards: i64, open: i64| match bound {
            Bound::Included(&total) => total,
            Bound::Excluded(&total) => total.saturating_add(inwards),
            Bound::Unbounded => open,
        };
        let first = end(totals.start_bound(), 1, i64::MIN).max(self.lowest);
        let last = end(totals.end_bound(), -1, i64::MAX).min(self.highest);
        let offsets = first.abs_diff(self.lowest)..=last.abs_diff(self.lowest);
        (first <= last && offsets.start().next_multiple_of(self.stride) <= *offsets.end())
            .then_some(offsets)
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = |term: &Term| if term.subtracted { '-' } else { '+' };
        let term = |term: &Term| format!("{}{}d{}", sign(term), term.count, term.die);
        let dice: String = self.terms.iter().map(term).collect();
        let text = match self.constant {
            0 => dice,
            1.. if dice.starts_with('-') => format!("{}{dice}", self.constant),
            constant => format!("{dice}{constant:+}"),
        };
        formatter.pad(text.trim_start_matches('+'))
    }
}

impl fmt::Display for Die {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let face = |&(face, weight): &(i64, u64)| match weight {
            1 => face.to_string(),
            _ => format!("{face}:{weight}"),
        };
        match self {
            Self::Numbered(faces) => write!(formatter, "{faces}"),
            Self::Fudge => formatter.write_str("F"),
            Self::Listed(faces) => {
                write!(formatter, "{{{}}}", faces.iter().map(face).collect::<Vec<_>>().join(","))
            }
        }
    }
}
