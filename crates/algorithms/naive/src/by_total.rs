//! A variant: ask about one total at a time, which shows that the same questions keep coming up.

use dicesum_core::{Dice, Number};

/// The row of `dice`, one total at a time, by a recursion that remembers nothing.
///
/// ```
/// let chances: Vec<f64> = dicesum_naive::by_total(dicesum_core::Dice::new(2, 2)?);
/// assert_eq!(chances, [0.25, 0.5, 0.25]);
/// # Ok::<(), dicesum_core::DiceError>(())
/// ```
pub fn by_total<N: Number>(dice: Dice) -> Vec<N> {
    let (count, faces) = (dice.depth(), dice.faces());
    (count..=count * faces).map(|total| ways(count, faces, total)).collect()
}

/// The ways for `count` dice to show `total`, or in floats the probability that they do.
fn ways<N: Number>(count: usize, faces: usize, total: usize) -> N {
    if total < count || total > count * faces {
        return N::zero();
    }
    if count == 0 {
        return N::one();
    }
    let mut sum = N::zero();
    for face in 1..=faces.min(total) {
        sum += &ways(count - 1, faces, total - face);
    }
    sum.per_face(faces)
}
