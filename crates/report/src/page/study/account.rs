//! Time, explained from the counts: seconds ≈ a·operations + b·words.

use super::counted;
use crate::results::{Numbers, Operations, Point, Series};

/// The fit covers this many of the largest sizes, and any others down to the largest over `SPAN`.
const SIZES: usize = 5;
const SPAN: u64 = 16;

/// With fewer sizes, the two fitted costs could match almost any times.
const FEWEST_SIZES: usize = 4;

/// A fit is bad if it misses one of its own points by more than this factor.
const WORST_GOOD_MISS: f64 = 1.25;

/// What each counted step costs at the large end of a series.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Account {
    pub(crate) per_operation: f64,
    /// Zero if words and operations are in proportion, as in floats, or if words explain nothing.
    pub(crate) per_word: f64,
    /// The largest factor by which it misses a point that it was fitted to, and that point's size.
    pub(crate) miss: f64,
    pub(crate) missed_n: u64,
    pub(crate) from_n: u64,
    pub(crate) to_n: u64,
}

/// The size at which words come to cost more than operations.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Takeover {
    /// They already do at the smallest size that was fitted.
    Before(u64),
    At(f64),
    /// Not by the largest size.
    After(u64),
}

impl Account {
    /// Fits the largest sizes that have at most `most_dice`.
    pub(super) fn new(series: &Series, most_dice: u64, is_exponential: bool) -> Option<Self> {
        // One-word integers need no allocation and so cost less. So if possible, fit only the sizes
        // where an operation averages a word and a half or more.
        let is_long = |(_, count): &(&Point, Operations)| count.words / 3 > count.arithmetic / 2;
        let usable = || counted(series).filter(|it| it.0.n <= most_dice);
        let any_long = usable().filter(is_long).count() >= FEWEST_SIZES;
        let counted: Vec<_> = usable().filter(|it| !any_long || is_long(it)).collect();
        let to_n = counted.last()?.0.n;
        let in_span = counted.iter().filter(|it| !is_exponential && it.0.n * SPAN >= to_n).count();
        let fitted = &counted[counted.len().saturating_sub(SIZES.max(in_span))..];
        if fitted.len() < FEWEST_SIZES {
            return None;
        }
        // Each count is divided by its time, so that every point's error is a relative one.
        let rates = |(point, count): &(&Point, Operations)| {
            (count.arithmetic as f64 / point.seconds, count.words as f64 / point.seconds)
        };
        let rates: Vec<(f64, f64)> = fitted.iter().map(rates).collect();
        let (per_operation, per_word) = least_squares(&rates, series.numbers);
        let miss = |&(operations, words): &(f64, f64)| {
            let share = per_operation * operations + per_word * words;
            share.max(share.recip())
        };
        let misses = rates.iter().map(miss).zip(fitted.iter().map(|it| it.0.n));
        let (miss, missed_n) = misses.max_by(|left, right| left.0.total_cmp(&right.0))?;
        Some(Self { per_operation, per_word, miss, missed_n, from_n: fitted[0].0.n, to_n })
    }

    pub(crate) fn fits(&self) -> bool {
        self.miss <= WORST_GOOD_MISS
    }

    /// The seconds that it puts down to operations, and to words.
    pub(crate) fn parts(&self, count: Operations) -> [f64; 2] {
        [self.per_operation * count.arithmetic as f64, self.per_word * count.words as f64]
    }

    pub(crate) fn seconds(&self, count: Operations) -> f64 {
        self.parts(count).iter().sum()
    }

    /// Where words come to cost more than operations. `None` for a bad fit, or if words are free.
    pub(crate) fn takeover(&self, series: &Series) -> Option<Takeover> {
        if !self.fits() || self.per_word == 0.0 {
            return None;
        }
        let balance = |(point, count): (&Point, Operations)| {
            let [operations, words] = self.parts(count);
            (point.n as f64, (words / operations).ln())
        };
        let balances: Vec<_> =
            counted(series).filter(|it| it.0.n >= self.from_n).map(balance).collect();
        Some(match balances.iter().position(|&(_, balance)| balance >= 0.0) {
            None => Takeover::After(self.to_n),
            Some(0) => Takeover::Before(self.from_n),
            Some(place) => {
                let ((small, under), (large, over)) = (balances[place - 1], balances[place]);
                Takeover::At(small * (large / small).powf(under / (under - over)))
            }
        })
    }
}

/// The a and b, neither negative, that bring a·x + b·y nearest to 1 for all `rates` (x, y).
fn least_squares(rates: &[(f64, f64)], numbers: Numbers) -> (f64, f64) {
    let sum = |term: fn(f64, f64) -> f64| rates.iter().map(|&(x, y)| term(x, y)).sum::<f64>();
    let (x, y) = (sum(|x, _| x), sum(|_, y| y));
    let (xx, xy, yy) = (sum(|x, _| x * x), sum(|x, y| x * y), sum(|_, y| y * y));
    let determinant = xx * yy - xy * xy;
    // If the two counts stay in proportion, their costs cannot be separated, so fit only one.
    if numbers == Numbers::Float || determinant < 1e-6 * xx * yy {
        return (x / xx, 0.0);
    }
    match ((x * yy - y * xy) / determinant, (y * xx - x * xy) / determinant) {
        (_, ..=0.0) => (x / xx, 0.0),
        (..=0.0, _) => (0.0, y / yy),
        both => both,
    }
}
