//! The totals near the low end of a row, from the first few terms of each die's polynomial.
//!
//! To total at most *m*, nearly all of the dice must show their lowest face, however many there are.
//! So choose the few that do not, and multiply out only the powers of x up to *m*. Every term is
//! positive, so nothing cancels, and a total that no roll makes is simply absent.

use dicesum_core::precise::{Long, Ring};
use dicesum_tuned::{Die, Sum};

/// Multiplying two terms, and sorting the product into its place.
const SECONDS_A_PRODUCT: f64 = 120e-9;

/// Offsets with their chances, ascending.
type Terms = Vec<(u64, Long)>;

/// A forecast of the time that [`up_to`] takes.
pub(super) fn seconds(sum: &Sum, last: u64) -> f64 {
    let (mut products, mut length) = (0.0, 1.0);
    for (die, count) in sum.dice() {
        let (faces, raised) = (higher_faces(die, last), most_raised(die, count, last));
        let offsets = last.min(count * die.span()) as f64 + 1.0;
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

/// How many of the dice can show such a face at once.
fn most_raised(die: &Die, count: u64, last: u64) -> u64 {
    die.faces().nth(1).map_or(0, |(offset, _)| count.min(last / offset))
}

/// A bound on the handfuls in which at most so many dice are `raised`, and the total is in reach.
fn handfuls(die: &Die, raised: u64, last: u64) -> f64 {
    // Each factor is at least 2, so after 64 of them the bound is hopeless and can stop.
    let faces = higher_faces(die, last);
    let (fewer, more) = (faces.min(raised), faces.max(raised));
    let unordered: f64 = (1..=fewer.min(64)).map(|i| (more + i) as f64 / i as f64).product();
    let each_face = die.faces().skip(1).take(faces.min(64) as usize);
    unordered.min(each_face.map(|(offset, _)| raised.min(last / offset) as f64 + 1.0).product())
}

/// The chance of every possible offset up to `last`.
pub(super) fn up_to(sum: &Sum, last: u64) -> Terms {
    let add = |row: Terms, (die, count)| product(&row, &of_one_kind(die, count, last), last);
    sum.dice().fold(vec![(0, 1_u64.into())], add)
}

/// The binomial theorem, for (the lowest face + the higher faces)^`count`.
fn of_one_kind(die: &Die, count: u64, last: u64) -> Terms {
    let mut faces = die.faces().take_while(|&(offset, _)| offset <= last);
    let lowest = Long::from(faces.next().expect("the lowest face is at 0").1);
    let higher = Vec::from_iter(faces);

    let mut term = vec![(0, (lowest / die.weight().into()).power(count))];
    let mut all = term.clone();
    for raised in 1..=most_raised(die, count, last) {
        let choices = Long::from(count - raised + 1) / (lowest * raised.into());
        let one_more = higher.iter().map(|&(offset, weight)| (offset, choices * weight.into()));
        term = product(&term, &one_more.collect(), last);
        all.extend(&term);
    }
    merged(all)
}

fn product(left: &Terms, right: &Terms, last: u64) -> Terms {
    let shifted = left.iter().flat_map(|&(shift, factor)| {
        let in_reach = right.iter().take_while(move |(offset, _)| shift + offset <= last);
        in_reach.map(move |&(offset, chance)| (shift + offset, factor * chance))
    });
    merged(shifted.collect())
}

fn merged(mut terms: Terms) -> Terms {
    terms.sort_by_key(|&(offset, _)| offset);
    terms.dedup_by(|(offset, chance), (kept_offset, kept)| {
        if offset == kept_offset {
            *kept = *kept + *chance;
        }
        offset == kept_offset
    });
    terms
}
