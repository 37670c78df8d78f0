//! The engine against exact rows. `dicesum`'s tests hold it to closed forms at full size.

use std::ops::RangeInclusive;

use dicesum_core::{BigUint, Number, Wide};
use dicesum_saddle::engine::{Engine, Estimate};
use dicesum_tuned::{ExactTable, FloatTable, Progress, Sum};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// A number of dice, and the offset and weight of each of their faces.
type Term = (u64, Vec<(u64, u64)>);

fn fair(count: u64, faces: u64) -> Term {
    (count, (0..faces).map(|face| (face, 1)).collect())
}

fn sum_of(terms: &[Term]) -> Sum {
    let mut sum = Sum::new();
    terms.iter().for_each(|(count, faces)| sum.add_weighted(*count, faces).unwrap());
    sum
}

fn rounded(whole: &BigUint) -> Wide {
    let shift = whole.bits().saturating_sub(64);
    Wide::new(u64::try_from(whole >> shift).unwrap() as f64, shift as i64)
}

#[track_caller]
fn assert_close(found: Wide, truth: Wide, share: f64) {
    let (mut error, allowed) = (found, truth.times(&share.into()));
    error -= &truth;
    assert!(error.times(&error) <= allowed.times(&allowed), "{found:?} for {truth:?}");
}

/// Checks each range that the engine answers, to a tenth of the promised error, and gives the others.
fn unanswered(sum: &Sum, ranges: Vec<RangeInclusive<u64>>) -> Vec<RangeInclusive<u64>> {
    let row = Vec::from_iter(ExactTable::new(sum, &Progress::default()).iter());
    let rolls = rounded(&sum.rolls());
    let is_unanswered = |range: &RangeInclusive<u64>| {
        let Some(chance) = Engine::new(sum, 0.1).between(range.clone()) else { return true };
        let ways = row.iter().filter(|(at, _)| range.contains(at)).map(|(_, ways)| ways).sum();
        assert_close(chance.times(&rolls), rounded(&ways), 1e-13);
        false
    };
    ranges.into_iter().filter(is_unanswered).collect()
}

/// One total, three totals and both tails, at each of `places`.
fn ranges_at(sum: &Sum, places: impl IntoIterator<Item = u64>) -> Vec<RangeInclusive<u64>> {
    places.into_iter().flat_map(|at| [at..=at, at..=at + 2, 0..=at, at..=sum.span()]).collect()
}

fn across(sum: &Sum) -> Vec<RangeInclusive<u64>> {
    ranges_at(sum, (1..10).map(|tenth| sum.span() * tenth / 10))
}

fn ends(sum: &Sum) -> Vec<RangeInclusive<u64>> {
    ranges_at(sum, [0, 1, 2, 7].into_iter().flat_map(|at| [at, sum.span() - at]))
}

fn any_term() -> impl Strategy<Value = Term> {
    let weight = prop_oneof![4 => 1..5_u64, 1 => 1..1000_u64, 1 => 1..1_u64 << 40];
    let faces = (vec((0..12_u64, weight), 2..6), 1..4_u64).prop_map(|(faces, step)| {
        faces.into_iter().map(|(offset, weight)| (offset * step, weight)).collect()
    });
    prop_oneof![(1..150_u64, 2..25_u64).prop_map(|(n, faces)| fair(n, faces)), (1..80_u64, faces)]
}

/// The same seeded pools on every run, each with some ranges of its offsets.
fn random_cases(
    terms: impl Strategy<Value = Vec<Term>>,
    count: usize,
) -> impl Iterator<Item = (Sum, Vec<RangeInclusive<u64>>)> {
    let mut runner = TestRunner::new(Config { rng_seed: RngSeed::Fixed(6), ..Config::default() });
    let cases = (terms, vec(0.0..1.02, 3));
    (0..count).map(move |_| {
        let (terms, shares) = cases.new_tree(&mut runner).unwrap().current();
        let sum = sum_of(&terms);
        let places = Vec::from_iter(shares.iter().map(|share| (share * sum.span() as f64) as u64));
        let mut ranges = ranges_at(&sum, places.clone());
        ranges.push(places[0].min(places[1])..=places[0].max(places[1]));
        (sum, ranges)
    })
}

#[test]
fn nearly_every_range_of_a_random_pool_is_answered_and_every_answer_is_right() {
    let (mut asked, mut missed) = (0, 0);
    for (sum, ranges) in random_cases(vec(any_term(), 1..4), 150) {
        asked += ranges.len();
        missed += unanswered(&sum, ranges).len();
    }
    assert!(missed * 100 < asked, "{missed} of {asked} got no answer");
}

#[test]
fn long_estimates_have_thirty_digits_and_their_bounds_hold_the_exact_fraction() {
    let wide = prop_oneof![
        3 => (1..3_u64, 100..3000_u64).prop_map(|(count, faces)| fair(count, faces)),
        1 => (1..4_u64, 500..3000_u64).prop_map(|(count, far)| (count, vec![(0, 2), (1, 1), (far, 3)])),
    ];
    let terms = (vec(any_term(), 0..3), vec(wide, 0..3)).prop_map(|(a, b)| [a, b].concat());
    let (mut asked, mut missed) = (0, 0);
    for (sum, ranges) in random_cases(terms, 40) {
        let row = Vec::from_iter(ExactTable::new(&sum, &Progress::default()).iter());
        for range in ranges {
            let ways = row.iter().filter(|(at, _)| range.contains(at)).map(|(_, ways)| ways).sum();
            let is_long = |found: &Estimate| found.is_within(1e-30);
            let found = Engine::new(&sum, 0.3).estimate(range.clone(), is_long);
            let order =
                found.as_ref().and_then(|it| it.compare(&Estimate::exact(ways, sum.rolls())));
            assert!(order.is_none_or(|order| order.is_eq()), "{sum:?} {range:?}");
            asked += 1;
            missed += usize::from(!found.as_ref().is_some_and(is_long));
        }
    }
    assert!(missed * 20 < asked, "{missed} of {asked} are not long");
}

#[test]
fn smooth_rows_are_answered_everywhere_from_end_to_end() {
    for terms in [
        vec![fair(3, 4)],
        vec![fair(2000, 2)],
        vec![fair(1500, 6)],
        vec![fair(30, 1000)],
        vec![fair(300, 6), fair(200, 8), fair(1, 500)],
        vec![(2000, vec![(0, 7), (1, 3)])],
        vec![(500, vec![(0, 1), (1, 999_999_999_999_999_999)])],
        vec![(400, vec![(0, 50), (1, 1), (2, 9), (7, 3), (8, 1)]), fair(300, 3)],
        vec![(600, vec![(0, 2), (5, 1), (10, 4)]), (300, vec![(0, 1), (5, 1)])],
    ] {
        let sum = sum_of(&terms);
        assert_eq!(unanswered(&sum, [across(&sum), ends(&sum)].concat()), [], "{terms:?}");
    }
}

#[test]
fn the_other_peaks_of_jagged_dice_are_found() {
    // The first has a peak at every fiftieth of a turn. In the second, odd totals are the rarer.
    for faces in [vec![(0, 1), (1, 1), (50, 1)], vec![(0, 2000), (1, 1), (2, 2000)]] {
        let sum = sum_of(&[(1000, faces)]);
        assert_eq!(unanswered(&sum, across(&sum)), []);
        assert_eq!(unanswered(&sum, ends(&sum)), []);
    }
}

#[test]
fn a_comb_is_added_up_tooth_by_tooth() {
    // Each has too many handfuls to take apart or to multiply out, and too many peaks for the circle.
    for terms in [
        vec![(150, vec![(0, 2), (1, 1), (3, 1), (1_000_003, 2)])],
        vec![(90, vec![(0, 1), (2, 3), (900_000, 1), (900_001, 2)]), fair(20, 6)],
    ] {
        let sum = sum_of(&terms);
        let gap = terms[0].1.last().unwrap().0;
        let places =
            [40, 50, 71].into_iter().flat_map(|far| [30, 120, 5000].map(|near| far * gap + near));
        assert_eq!(unanswered(&sum, ranges_at(&sum, places)), []);
    }
}

#[test]
fn a_rare_far_face_does_not_wrap_round() {
    let sum = sum_of(&[(300, vec![(0, 1 << 30), (1, 1 << 30), (500, 1)])]);
    assert_eq!(unanswered(&sum, ranges_at(&sum, [140, 150, 160, 650])), []);
}

#[test]
fn a_total_that_is_lost_among_its_neighbours_is_found_by_long_floats() {
    let sum = sum_of(&[(1500, vec![(0, 1 << 50), (1, 1), (2, 1 << 50)])]);
    assert_eq!(unanswered(&sum, vec![1500..=1500, 1501..=1501, 1500..=1501]), []);
}

#[test]
fn a_million_dice_agree_with_the_recurrence() {
    let sum = sum_of(&[fair(1_000_000, 6), fair(1, 4)]);
    let table = FloatTable::new(&sum, &Progress::default()).unwrap();
    for range in ranges_at(&sum, [3, 1_000_000, 2_490_000, 2_500_001, 2_600_000]) {
        let found = Engine::new(&sum, 0.1).between(range.clone()).unwrap();
        assert_close(found, table.between(range), 1e-13);
    }
}

#[test]
fn the_work_hardly_grows_with_the_number_of_dice() {
    for count in [6, 9, 12, 15].map(|power| 10_u64.pow(power)) {
        let sum = sum_of(&[fair(count, 6)]);
        assert!(Engine::new(&sum, 2e-4).between(count * 26 / 10..=sum.span()).is_some());
    }
}

#[test]
fn hopeless_work_is_given_up() {
    let mut sum = Sum::new();
    for far in [1 << 40, 3_u64.pow(25)] {
        sum.add_weighted(1_000_000, &[(0, 1), (1, 1), (far, 1)]).unwrap();
    }
    assert_eq!(Engine::new(&sum, 1e3).between(0..=sum.span() / 3), None);
    assert_eq!(Engine::new(&sum_of(&[fair(1000, 6)]), 0.0).between(0..=2000), None);
}
