//! Each algorithm's cost formula with a constant in front, for refusing hopeless work at once.
//!
//! The constants are nanoseconds and bytes, fitted to runs with 2, 6 and 100 faces.

use dicesum_core::{Cost, Dice};

use super::Numbers;

const NANOSECOND: f64 = 1e-9;

/// The quantities that the formulas are written in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    /// For an algorithm that makes its own forecast.
    pub(super) source: Dice,
    dice: f64,
    faces: f64,
    totals: f64,
    /// The length of the largest exact entry, or 0 in floats.
    words: f64,
}

impl Size {
    pub(super) fn of(dice: Dice, numbers: Numbers) -> Self {
        let (count, faces) = (dice.count() as f64, dice.faces() as f64);
        let words = match numbers {
            Numbers::Exact => 1.0 + count * faces.log2() / 64.0,
            Numbers::Float => 0.0,
        };
        let totals = dice.totals() as f64;
        Self { source: dice, dice: count, faces, totals, words }
    }

    /// Picks between a float and an exact figure.
    fn either(self, float: f64, exact: f64) -> f64 {
        if self.words == 0.0 { float } else { exact }
    }

    fn rolls(self) -> f64 {
        self.faces.powf(self.dice)
    }

    fn row_bytes(self) -> f64 {
        self.totals * self.either(8.0, 40.0 + 8.0 * self.words)
    }

    /// The entries in all the rows from 1 die to *n*.
    fn table_entries(self) -> f64 {
        self.dice * (self.totals + self.faces) / 2.0
    }

    fn cost(nanoseconds: f64, bytes: f64) -> Cost {
        Cost::new(nanoseconds * NANOSECOND, bytes)
    }
}

pub(super) fn naive(size: Size) -> Cost {
    // Each roll is a call, and so is each part of a roll: fⁿ + fⁿ⁻¹ + … in all.
    let calls = size.rolls() * size.faces / (size.faces - 1.0).max(1.0);
    Size::cost(calls * size.either(3.6, 8.0), 2.0 * size.row_bytes())
}

pub(super) fn naive_by_total(size: Size) -> Cost {
    // A part of a roll is made again for each total that it can still reach.
    let calls = size.rolls() * size.faces * (size.faces + 1.0) / (size.faces - 1.0).max(1.0);
    // With few faces, more of the calls go deeper, and fewer are turned away at once.
    let per_call = size.either(1.8 + 6.0 / size.faces, 5.0 + 13.0 / size.faces);
    Size::cost(calls * per_call, size.row_bytes())
}

pub(super) fn memo(size: Size) -> Cost {
    let per_entry =
        size.either(200.0, 480.0) + size.faces * size.either(33.0, 60.0 + 0.7 * size.words);
    // While a hash table grows, it holds its old array beside one twice as long.
    let bytes = size.table_entries() * size.either(90.0, 160.0 + 5.5 * size.words);
    // More and more of the lookups miss the processor's caches.
    let misses = 12.0 - 11.0 / (1.0 + bytes / 1.3e9);
    Size::cost(size.table_entries() * per_entry * misses, bytes)
}

pub(super) fn memo_in_order(size: Size) -> Cost {
    let per_entry =
        size.either(40.0, 400.0) + size.faces * size.either(6.0, 32.0 + 0.4 * size.words);
    let bytes =
        size.table_entries() * size.either(16.0, 50.0 + 5.0 * size.words) + 50.0 * size.dice;
    Size::cost(size.table_entries() * per_entry, bytes + size.row_bytes())
}

pub(super) fn rolling(size: Size) -> Cost {
    // Unless sums are blocked, each addition must wait for the one before it.
    let per_addition = 0.5 + 0.5 * size.faces / (size.faces + 100.0);
    two_rows(size, 5.0 + size.faces * per_addition)
}

pub(super) fn rolling_blocked(size: Size) -> Cost {
    two_rows(size, 0.4 + 0.1 * size.faces)
}

fn two_rows(size: Size, per_float_entry: f64) -> Cost {
    let per_entry = size.either(per_float_entry, 40.0 + size.faces * (5.0 + 0.32 * size.words));
    Size::cost(size.table_entries() * per_entry, 3.0 * size.row_bytes())
}

pub(super) fn full_table(size: Size) -> Cost {
    let bytes = size.row_bytes() * size.dice / 2.0;
    rolling(size) + Size::cost(bytes / 3.0, bytes)
}

pub(super) fn half_table(size: Size) -> Cost {
    let whole = rolling(size);
    Cost::new(whole.seconds * 0.6, whole.bytes)
}

pub(super) fn window(size: Size) -> Cost {
    let per_entry = size.either(4.5, 65.0 + 1.15 * size.words);
    Size::cost(size.table_entries() * per_entry, 2.5 * size.row_bytes())
}

pub(super) fn window_half(size: Size) -> Cost {
    let whole = window(size);
    Cost::new(whole.seconds * 0.6, whole.bytes)
}

pub(super) fn parallel(size: Size) -> Cost {
    let products = if size.dice < 2.0 { size.faces } else { size.totals.powi(2) / 3.0 };
    let per_product = size.either(0.95, 65.0 + 3.0 * size.words + 0.12 * size.words.powi(2));
    Size::cost(products * per_product, 2.5 * size.row_bytes())
}

pub(super) fn fft(size: Size) -> Cost {
    let length = size.totals.max(size.faces);
    let float = 4.5 * length * length.log2();
    let exact = size.words * length * (180.0 + 12.0 * length.log2() + 1.4 * size.words);
    Size::cost(size.either(float, exact), size.either(1.5, 2.2) * size.row_bytes() + 40.0 * length)
}

pub(super) fn fft_by_hand(size: Size) -> Cost {
    let length = size.totals.max(size.faces).log2().ceil().exp2();
    Size::cost(length * (100.0 + 30.0 * length.log2()), 56.0 * length)
}

pub(super) fn fft_wrapped(size: Size) -> Cost {
    let whole = fft(size);
    Cost::new(whole.seconds * 0.6, whole.bytes)
}

pub(super) fn recurrence(size: Size) -> Cost {
    let per_entry = size.either(15.0, 60.0 + 3.5 * size.words);
    Size::cost(size.totals * per_entry + 5.0 * size.dice, size.row_bytes() * size.either(3.0, 1.0))
}
