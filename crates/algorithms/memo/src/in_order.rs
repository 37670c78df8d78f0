//! A variant: the same recursion, with its cache laid out in order.

use dicesum_core::{Dice, Number, with_stack_for};

/// Answers so far: a row for each number of dice, with a place for each total from the lowest.
type Cache<N> = Vec<Vec<Option<N>>>;

/// The row of `dice`, by recursion with an array for a cache.
///
/// A hash table scatters neighbouring totals all over memory, and here they lie side by side. The
/// additions are the same, so timing the two shows what the scattering costs.
pub fn in_order<N: Number>(dice: Dice) -> Vec<N> {
    let (count, faces) = (dice.depth(), dice.faces());
    let mut cache = (0..=count).map(|count| vec![None; count * (faces - 1) + 1]).collect();
    with_stack_for(count, || {
        (count..=count * faces).map(|total| ways(count, faces, total, &mut cache)).collect()
    })
}

/// The ways for `count` dice to show `total`, or in floats the probability that they do.
fn ways<N: Number>(count: usize, faces: usize, total: usize, cache: &mut Cache<N>) -> N {
    if total < count || total > count * faces {
        return N::zero();
    }
    if count == 0 {
        return N::one();
    }
    if let Some(known) = &cache[count][total - count] {
        return known.clone();
    }
    let mut sum = N::zero();
    for face in 1..=faces.min(total) {
        sum += &ways(count - 1, faces, total - face, cache);
    }
    let answer = sum.per_face(faces);
    cache[count][total - count] = Some(answer.clone());
    answer
}
