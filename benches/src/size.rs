//! The dice that are measured.

use dicesum::registry::Dice;

/// `count` dice with `faces` faces, for sizes that this crate chooses itself.
pub(crate) fn dice(count: usize, faces: usize) -> Dice {
    Dice::new(count, faces).expect("the benchmark's sizes are valid")
}
