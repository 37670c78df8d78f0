//! Every float entry is within a relative 10⁻¹² of the exact one, however far out in a tail.

use crate::pools::{Term, any_terms, convolved, fair, seeded, sum_of};
use dicesum_core::{BigUint, Number, Wide};
use dicesum_tuned::{ExactTable, FloatTable, Progress, ways_between};
use proptest::prelude::*;

fn rounded(whole: &BigUint) -> Wide {
    let shift = whole.bits().saturating_sub(64);
    Wide::new(u64::try_from(whole >> shift).unwrap() as f64, shift as i64)
}

/// Checks to a tenth of the promised error, so that the promise has room to spare.
#[track_caller]
fn assert_close(chance: Wide, ways: &BigUint, rolls: Wide) {
    let (mut error, exact) = (chance.times(&rolls), rounded(ways));
    error -= &exact;
    let allowed = exact.times(&1e-13.into());
    assert!(error.times(&error) <= allowed.times(&allowed), "{error:?} off {exact:?}");
}

fn assert_table_is(table: &FloatTable, row: impl Iterator<Item = (u64, BigUint)>, rolls: Wide) {
    let mut chances = table.iter();
    for (offset, ways) in row {
        let (at, chance) = chances.next().unwrap();
        assert_eq!(at, offset);
        assert_close(chance, &ways, rolls);
    }
    assert_eq!(chances.next(), None);
}

fn assert_agrees_with_exact(terms: &[Term]) {
    let (sum, progress) = (sum_of(terms), Progress::default());
    let table = FloatTable::new(&sum, &progress).unwrap();
    assert_table_is(&table, ExactTable::new(&sum, &progress).iter(), rounded(&sum.rolls()));
}

fn listed(count: u64, faces: &[u64]) -> Term {
    (count, faces.iter().map(|&face| (face, 1)).collect())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn random_pools_agree_with_convolution(terms in any_terms(), (from, to) in (0.0..1.1, 0.0..1.1)) {
        let (sum, row) = (sum_of(&terms), convolved(&terms));
        let (table, rolls) = (FloatTable::new(&sum, &Progress::default()).unwrap(), rounded(&sum.rolls()));
        let [first, last] = [from, to].map(|share: f64| (share * (sum.span() + 1) as f64) as u64);
        let within = row.iter().filter(|(offset, _)| (first..=last).contains(offset));
        assert_close(table.between(first..=last), &within.map(|(_, ways)| ways).sum(), rolls);
        assert_close(table.get(first), &row.get(&first).cloned().unwrap_or_default(), rolls);
        assert_table_is(&table, row.into_iter(), rolls);
    }
}

#[test]
fn fair_dice_keep_both_tails_with_any_number_of_faces() {
    for faces in (2..=14).chain([20, 100]) {
        assert_agrees_with_exact(&[fair(6000 / faces, faces)]);
    }
    assert_agrees_with_exact(&[fair(5, 10_000)]);
}

#[test]
fn mixed_fair_dice_keep_both_tails() {
    assert_agrees_with_exact(&[fair(500, 6), fair(400, 8), fair(300, 20)]);
    assert_agrees_with_exact(&[fair(1000, 6), fair(1, 30_000)]);
    assert_agrees_with_exact(&[fair(2000, 2), fair(3, 1000), fair(1, 7)]);
    assert_agrees_with_exact(&Vec::from_iter((1..=60).map(|faces| fair(1, faces))));
}

#[test]
fn lopsided_dice_keep_both_tails() {
    assert_agrees_with_exact(&[(3000, vec![(0, 7), (1, 3)])]);
    assert_agrees_with_exact(&[listed(2000, &[0, 1, 2, 3, 4, 5, 5])]);
    assert_agrees_with_exact(&[(1000, vec![(0, 1000), (1, 1), (2, 30), (7, 3), (8, 1)])]);
    assert_agrees_with_exact(&[listed(600, &[0, 1, 1, 4, 9]), fair(700, 6), fair(2, 300)]);
}

#[test]
fn dice_with_gaps_keep_their_rare_totals() {
    assert_agrees_with_exact(&[listed(400, &[0, 2, 99])]);
    assert_agrees_with_exact(&[(1000, vec![(0, 1 << 40), (1, 1), (2, 1 << 40)])]);
    assert_agrees_with_exact(&[fair(1000, 6), listed(2, &[0, 1, 4000])]);
    let (ours, theirs) = ([0, 2, 7, 17, 44, 99], [0, 47, 79, 90, 96, 99]);
    assert_agrees_with_exact(&[listed(200, &ours), listed(200, &theirs)]);
}

#[test]
fn a_row_too_jagged_for_transforms_is_listed_instead() {
    let jagged = vec![(0, 8), (1, 10_500_258_721), (2, 3), (8, 95_499_258_602), (10, 1)];
    assert_agrees_with_exact(&[(210, jagged), (115, vec![(0, 1), (2, 2), (9, 1)])]);
}

#[test]
fn a_million_dice_are_right_at_both_ends() {
    let (sum, progress) = (sum_of(&[fair(1_000_000, 6)]), Progress::default());
    let (table, rolls) = (FloatTable::new(&sum, &progress).unwrap(), rounded(&sum.rolls()));
    for offset in [0, 1, 1000, 20_000] {
        let ways = ways_between(&sum, offset..=offset, &progress);
        assert_close(table.get(offset), &ways, rolls);
        assert_close(table.get(sum.span() - offset), &ways, rolls);
    }
    // Every entry descends from the first, so an error anywhere would show in the middle.
    let half = table.between(0..=2_499_999).to_f64() + table.get(2_500_000).to_f64() / 2.0;
    assert!((half - 0.5).abs() < 1e-13, "{half}");
}

#[test]
fn every_total_and_range_is_found_when_the_faces_share_a_stride() {
    for terms in [[listed(3, &[0, 3, 6])], [(3, vec![(0, 4), (3, 2), (9, 2)])]] {
        let (sum, row) = (sum_of(&terms), convolved(&terms));
        let table = FloatTable::new(&sum, &Progress::default()).unwrap();
        for first in 0..=sum.span() + 1 {
            let ways = |last| row.range(first..=last).map(|(_, ways)| ways).sum();
            assert_close(table.get(first), &ways(first), rounded(&sum.rolls()));
            for last in first..=sum.span() + 1 {
                assert_close(table.between(first..=last), &ways(last), rounded(&sum.rolls()));
            }
        }
        let exact = ExactTable::new(&sum, &Progress::default());
        assert_eq!(Vec::from_iter(exact.iter()), Vec::from_iter(row));
    }
}

/// A rounding that always went the same way would be past this allowance, and a random one is not.
#[test]
fn errors_do_not_pile_up_with_many_dice_of_many_faces() {
    let sum = sum_of(&[fair(100_001, 100)]);
    let table = FloatTable::new(&sum, &Progress::default()).unwrap();
    let half = table.between(0..=sum.span() / 2).to_f64();
    assert!((2.0 * half - 1.0).abs() < 8e-14, "{half}");
}
