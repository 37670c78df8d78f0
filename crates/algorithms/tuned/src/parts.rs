//! Dice with wide gaps between their faces, solved a part at a time.
//!
//! `10d{1,2,1000000}` spans ten million totals and can show 66 of them. A recurrence would visit
//! all ten million. Here each kind of die gets a [`list`](crate::list) of only the totals that it
//! can show, and the lists are convolved.

use dicesum_core::Cost;

use crate::list::handfuls;
use crate::{Die, Sum};

/// The memory and time that one entry of a list costs, for one kind of number.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub(crate) bytes: f64,
    pub(crate) seconds_to_scale: f64,
    pub(crate) seconds_to_multiply: f64,
}

/// The fair dice together and each listed die alone, those with the fewest totals first. A sum
/// that is all one part gives nothing.
pub(crate) fn split(sum: &Sum) -> Vec<Sum> {
    let owned = sum.dice().map(|(die, count)| (die.clone(), count));
    let (fair, listed): (Vec<_>, Vec<_>) = owned.partition(|(die, _)| matches!(die, Die::Fair(_)));
    let mut parts: Vec<Sum> = listed.into_iter().map(|dice| Sum::of([dice])).collect();
    parts.extend((!fair.is_empty()).then(|| Sum::of(fair)));
    if parts.len() < 2 {
        return Vec::new();
    }
    parts.sort_by_cached_key(|part| part.totals() as u64);
    parts
}

impl Sum {
    /// An upper bound on the number of possible totals. It is exact for fair dice.
    pub fn totals(&self) -> f64 {
        // Totals cannot outnumber the steps in the span, or the combinations of faces.
        let steps = self.without_stride().0.span() as f64 + 1.0;
        match self.only_die() {
            Some((die, count)) => steps.min(handfuls(die.face_count(), count)),
            None if self.is_fair() => steps,
            None => steps.min(split(self).iter().map(Self::totals).product()),
        }
    }
}

/// The cost of solving `sum` as a list, given the cost of solving each of its parts.
pub(crate) fn cost(sum: &Sum, entry: Entry, solve: impl Fn(&Sum) -> Cost) -> Cost {
    const SECONDS_TO_SORT: f64 = 130e-9;
    let to_merge = |lists: f64| SECONDS_TO_SORT / 16.0 * (1.0 + lists.log2());
    if let Some((die, count)) = sum.only_die() {
        let (faces, most) = (die.face_count(), sum.totals());
        // Each total of each smaller number of dice is extended by each face but the lowest.
        let (higher, terms) = ((faces - 1) as f64, handfuls(faces, count));
        let extensions = higher * handfuls(faces, count - 1).min(count as f64 * most);
        let seconds = extensions * (to_merge(higher) + entry.seconds_to_scale)
            + terms * (SECONDS_TO_SORT + entry.seconds_to_multiply);
        return Cost::new(seconds, (terms.min(2.0 * most) + 2.0 * most) * entry.bytes);
    }
    let parts = split(sum);
    if parts.is_empty() {
        return Cost::new(f64::INFINITY, f64::INFINITY);
    }
    let most = sum.totals();
    let (mut cost, mut length) = (Cost::new(0.0, 3.0 * most * entry.bytes), 1.0_f64);
    for part in &parts {
        let products = length * part.totals();
        let in_heap = to_merge(length.min(part.totals()));
        cost =
            cost + solve(part) + Cost::new(products * (in_heap + entry.seconds_to_multiply), 0.0);
        length = products.min(most);
    }
    cost
}
