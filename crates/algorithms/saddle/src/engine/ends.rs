//! The totals near the low end of a row, from the first few terms of each die's polynomial.
//!
//! To total at most *m*, nearly all of the dice must show their lowest face, however many there are.
//! So choose the few that do not, and multiply out only the powers of x up to *m*. Every term is
//! positive, so nothing cancels, and a total that no roll makes is simply absent.

use dicesum_core::precise::{Long, Ring};
use dicesum_tuned::list::{self, List, most_raised};
use dicesum_tuned::{Die, Progress, Sum};

/// Multiplying two terms, and sorting the product into its place.
const SECONDS_A_PRODUCT: f64 = 120e-9;

/// A forecast of the time that [`up_to`] takes.
pub(super) fn seconds(sum: &Sum, last: u64) -> f64 {
    let (mut products, mut length) = (0.0, 1.0);
    for (die, count) in sum.dice() {
        let (faces, raised) = (higher_faces(die, last), most_raised(die, count, last));
        let offsets = last.min(count * die.span()) as f64 + 1.0;
        // How many terms these dice make, and how many of those are extended by one more die.
        let own = handfuls(die, raised, last).min(offsets);
        let multiplied = handfuls(die, raised.saturating_sub(1), last).min(raised as f64 * offsets);
        // The power for the lowest face takes about 50 products.
        products += 50.0 + (multiplied + raised as f64) * faces as f64 + length * own;
        length = f64::min(length * own, last as f64 + 1.0);
    }
    products * SECONDS_A_PRODUCT
}

/// How many faces lie above the lowest, and not past `last`.
fn higher_faces(die: &Die, last: u64) -> u64 {
    match die {
        Die::Listed(faces) => faces.partition_point(|&(offset, _)| offset <= last) as u64 - 1,
        fair => fair.span().min(last),
    }
}

/// A bound on the handfuls that total at most `last`, when up to so many dice are `raised` above
/// their lowest face. It is the lesser of all such handfuls, and each face's most uses multiplied.
fn handfuls(die: &Die, raised: u64, last: u64) -> f64 {
    let faces = higher_faces(die, last);
    // Each factor is at least 2, so after 64 of them the bound is hopeless and can stop.
    let each_face = die.faces().skip(1).take(faces.min(64) as usize);
    let uses = each_face.map(|(offset, _)| raised.min(last / offset) as f64 + 1.0);
    list::handfuls(faces + 1, raised).min(uses.product())
}

/// The chance of every possible offset up to `last`.
pub(super) fn up_to(sum: &Sum, last: u64) -> List<Long> {
    sum.dice().fold(vec![(0, Long::ONE)], |row, (die, count)| {
        let all_lowest = (Long::from(die.face(0).1) / die.weight().into()).power(count);
        let own = list::of_one_kind(die, count, all_lowest, last);
        list::convolve(&row, &own, last, last as f64 + 1.0, &Progress::default())
    })
}
