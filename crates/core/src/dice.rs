//! The dice that an algorithm is asked about, and the symmetry of their row.

/// Some fair dice of one kind, each numbered from 1 to `faces`.
///
/// ```
/// let dice = dicesum_core::Dice::new(3, 6)?;
/// assert_eq!(dice.totals(), 16); // 3 to 18
/// # Ok::<(), dicesum_core::DiceError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    count: usize,
    faces: usize,
}

/// Why a count and a number of faces do not make [`Dice`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiceError {
    /// The dice have no faces.
    #[error("a die needs at least one face")]
    NoFaces,
    /// No row could hold an entry for every total.
    #[error("these dice have more totals than this machine can address")]
    TooManyTotals,
}

impl Dice {
    /// `count` dice with `faces` faces each. A count of 0 is allowed: the total is 0, in one way.
    ///
    /// # Errors
    ///
    /// If `faces` is 0, or a row of the totals could not be addressed.
    pub fn new(count: usize, faces: usize) -> Result<Self, DiceError> {
        // The margin lets algorithms add a few indices together without checking for overflow.
        const HIGHEST_TOTAL: usize = usize::MAX / 64;
        if faces == 0 {
            return Err(DiceError::NoFaces);
        }
        match count.max(1).checked_mul(faces) {
            Some(..=HIGHEST_TOTAL) => Ok(Self { count, faces }),
            _ => Err(DiceError::TooManyTotals),
        }
    }

    /// How many dice there are: *n*.
    pub fn count(self) -> usize {
        self.count
    }

    /// How many faces each die has: *f*.
    pub fn faces(self) -> usize {
        self.faces
    }

    /// How many different totals the dice can show, which is the length of their row.
    pub fn totals(self) -> usize {
        self.count * (self.faces - 1) + 1
    }

    /// How deep a recursion must go: one level for each die that has a face to pick.
    ///
    /// That is [`count`](Self::count), except for dice of one face. A million of those make only
    /// one roll, and recursing through them would overflow the stack for nothing.
    pub fn depth(self) -> usize {
        if self.faces == 1 { 0 } else { self.count }
    }
}

/// Extends the first half of a row to `length` entries, by reflecting it about the middle.
///
/// Fair dice are symmetric: turn every die over, and a roll `k` above the lowest total becomes
/// one `k` below the highest.
///
/// ```
/// let mut row = vec![1, 2, 3];
/// dicesum_core::mirror(&mut row, 5);
/// assert_eq!(row, [1, 2, 3, 2, 1]);
/// ```
///
/// # Panics
///
/// If `row` holds less than half of `length` entries, or more than all of them.
pub fn mirror<T: Clone>(row: &mut Vec<T>, length: usize) {
    let known = row.len();
    row.extend_from_within(..length - known);
    row[known..].reverse();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn impossible_dice_are_refused() {
        assert_eq!(Dice::new(3, 0), Err(DiceError::NoFaces));
        assert_eq!(Dice::new(usize::MAX, 6), Err(DiceError::TooManyTotals));
        assert_eq!(Dice::new(0, usize::MAX), Err(DiceError::TooManyTotals));
    }

    #[test]
    fn a_row_of_even_length_repeats_its_middle() {
        let mut row = vec![1, 3];
        mirror(&mut row, 4);
        assert_eq!(row, [1, 3, 3, 1]);
    }
}
