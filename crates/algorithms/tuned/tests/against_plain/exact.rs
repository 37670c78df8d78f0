//! Every exact path gives what plain convolution gives.

use crate::pools::{Term, any_terms, convolved, fair, seeded, sum_of};
use dicesum_core::{BigUint, Dice};
use dicesum_tuned::{ExactTable, Progress, Sum, all_ways, each_decimal, ways_between};
use proptest::prelude::*;

fn streamed(sum: &Sum) -> Vec<(u64, BigUint)> {
    all_ways(sum, &Progress::default()).collect()
}

fn printed(sum: &Sum) -> Vec<(u64, String)> {
    let mut row = Vec::new();
    let keep = |offset, digits: &[u8]| {
        String::from_utf8(digits.to_vec()).map(|text| row.push((offset, text)))
    };
    each_decimal(sum, keep).unwrap();
    row
}

fn assert_every_path_gives(sum: &Sum, expected: &[(u64, BigUint)]) {
    assert_eq!(Vec::from_iter(ExactTable::new(sum, &Progress::default()).iter()), expected);
    assert_eq!(streamed(sum), expected);
    let text = expected.iter().map(|(offset, ways)| (*offset, ways.to_string()));
    assert_eq!(printed(sum), Vec::from_iter(text));
}

fn assert_agrees_with_convolution(terms: &[Term]) {
    assert_every_path_gives(&sum_of(terms), &Vec::from_iter(convolved(terms)));
}

fn plain_row(count: usize, faces: usize) -> (Sum, Vec<BigUint>) {
    let dice = Dice::new(count, faces).unwrap();
    (dice.into(), dicesum_recurrence::solve(dice))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn random_pools_agree_with_convolution(terms in any_terms()) {
        assert_agrees_with_convolution(&terms);
    }

    #[test]
    fn single_totals_and_ranges_agree_with_convolution(
        terms in any_terms(),
        (from, to) in (0.0..1.1, 0.0..1.1),
    ) {
        let (sum, expected, progress) = (sum_of(&terms), convolved(&terms), Progress::default());
        let [first, last] = [from, to].map(|share: f64| (share * (sum.span() + 1) as f64) as u64);
        let within = expected.iter().filter(|(offset, _)| (first..=last).contains(offset));
        let within: BigUint = within.map(|(_, ways)| ways).sum();
        prop_assert_eq!(ways_between(&sum, first..=last, &progress), within);
        let at_first = expected.get(&first).cloned().unwrap_or_default();
        prop_assert_eq!(&ways_between(&sum, first..=first, &progress), &at_first);
        prop_assert_eq!(ExactTable::new(&sum, &progress).ways(first), at_first);
    }

    #[test]
    fn a_sum_describes_its_row(terms in any_terms()) {
        let (sum, row) = (sum_of(&terms), convolved(&terms));
        prop_assert_eq!(sum.span(), *row.keys().last().unwrap());
        prop_assert_eq!(sum.rolls(), row.values().sum());
        prop_assert!((sum.bits() - sum.rolls().bits() as f64 + 0.5).abs() < 0.501);
        prop_assert!(sum.totals().round() >= row.len() as f64);
        if sum.is_symmetric() {
            prop_assert!(row.iter().all(|(offset, ways)| row[&(sum.span() - offset)] == *ways));
        }
        if let Some(modes) = sum.known_modes() {
            let (most, modes) = (row.values().max().unwrap(), modes.step_by(sum.without_stride().1 as usize));
            prop_assert!(modes.eq(row.iter().filter(|(_, ways)| *ways == most).map(|(at, _)| *at)));
        }
    }
}

#[test]
fn entries_grow_across_limb_boundaries() {
    // With two faces, each die adds one bit, so these pass every boundary of both bases one by one.
    for (faces, counts) in [(2, 0..270), (6, 0..80)] {
        for count in counts {
            let (sum, row) = plain_row(count, faces);
            assert_every_path_gives(&sum, &Vec::from_iter((0..).zip(row)));
        }
    }
}

#[test]
fn entries_on_and_beside_powers_of_the_base_are_right() {
    for weight in [1 << 16, (1 << 16) - 1, 1 << 32, 10_000, 9_999, 10_001, 100_000_000] {
        assert_agrees_with_convolution(&[(40, vec![(0, 1), (1, weight)])]);
        assert_agrees_with_convolution(&[(40, vec![(0, weight), (1, 1), (2, weight)])]);
    }
}

#[test]
fn multipliers_on_both_sides_of_each_kernels_limit_are_right() {
    // A weight of 2^bits makes a multiplier or a divisor of about 32 times that.
    for bits in (22..=27).chain(40..=45).chain(54..=61) {
        for weight in [(1 << bits) - 1, 1 << bits] {
            assert_agrees_with_convolution(&[(31, vec![(0, 1), (1, weight)])]);
            assert_agrees_with_convolution(&[(31, vec![(0, weight), (1, 1)])]);
            assert_agrees_with_convolution(&[
                (15, vec![(0, weight), (1, 3), (2, weight - 5)]),
                fair(9, 6),
            ]);
        }
    }
}

#[test]
fn many_kinds_of_dice_take_several_passes() {
    assert_agrees_with_convolution(&Vec::from_iter((1..=30).map(|faces| fair(2, faces))));
    assert_agrees_with_convolution(&[(30, (0..20).map(|face| (face, face * face + 1)).collect())]);
}

#[test]
fn a_long_stream_is_the_same_on_one_thread_and_on_two() {
    let (sum, row) = plain_row(1000, 6);
    let expected = Vec::from_iter((0..).zip(row.iter().map(BigUint::to_string)));
    for threads in [1, 2] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        assert_eq!(pool.install(|| printed(&sum)), expected);
        let stop_early = |offset, _: &[u8]| if offset == 9 { Err(offset) } else { Ok(()) };
        assert_eq!(pool.install(|| each_decimal(&sum, stop_early)), Err(9));
    }
}

#[test]
fn inclusion_exclusion_agrees_with_the_recurrence_on_long_numbers() {
    for (count, faces) in [(4000, 6), (6000, 2), (150, 200), (3, 20_000)] {
        let (sum, row) = plain_row(count, faces);
        let span = row.len() - 1;
        for k in [0, 1, span / 7, span / 2 - 1, span / 2, span / 2 + 1, span - 9, span] {
            let between = |first: usize, last: usize| {
                ways_between(&sum, first as u64..=last as u64, &Progress::default())
            };
            assert_eq!(between(k, k), row[k], "{count}d{faces} at {k}");
            assert_eq!(between(k / 3, k), row[k / 3..=k].iter().sum(), "{count}d{faces} to {k}");
        }
    }
}

#[test]
fn counts_with_wide_dice_or_near_an_end_agree_with_the_table() {
    let lopsided = (6, vec![(0, 4), (3, 2), (5, 6)]);
    for terms in [
        vec![fair(1, 30_000), fair(3, 6)],
        vec![fair(2, 9000), fair(1, 20_001), lopsided.clone()],
        vec![fair(3, 9000), fair(2, 7000), (2, vec![(0, 2), (1, 2), (5000, 4)]), lopsided],
        vec![(900, vec![(0, 2), (1, 4), (7, 6)]), fair(2, 3)],
    ] {
        let (sum, progress) = (sum_of(&terms), Progress::default());
        let (row, span) = (streamed(&sum), sum.span());
        for (first, last) in
            [(0, 9), (4, span), (3, span - 8), (span / 3, span / 2), (span - 20, span - 2)]
        {
            for range in [first..=last, first..=first, last..=last] {
                let within = row.iter().filter(|(at, _)| range.contains(at)).map(|(_, ways)| ways);
                assert_eq!(ways_between(&sum, range.clone(), &progress), within.sum(), "{range:?}");
            }
        }
    }
}

#[test]
fn a_sum_that_is_too_large_is_refused_and_left_as_it_was() {
    let mut sum = sum_of(&[fair(3, 6)]);
    assert!(sum.add_fair(u64::MAX, 6).is_err());
    assert!(sum.add_fair(1 << 62, 2).is_err());
    assert!(sum.add_weighted(1, &[(0, u64::MAX), (1, 1)]).is_err());
    assert!(sum.add_weighted(u64::MAX, &[(0, 2)]).is_err());
    assert_eq!(sum, sum_of(&[fair(3, 6)]));
}

#[test]
fn counts_that_cancel_their_small_primes_agree_with_the_table() {
    for (count, faces) in [(5000, 2), (3000, 6), (700, 37), (520, 515), (40, 300)] {
        let (sum, progress) = (sum_of(&[fair(count, faces)]), Progress::default());
        let table = ExactTable::new(&sum, &progress);
        for offset in [1100, sum.span() / 3 + 1, sum.span() / 2] {
            assert_eq!(ways_between(&sum, offset..=offset, &progress), table.ways(offset));
            let three: BigUint = (offset - 2..=offset).map(|at| table.ways(at)).sum();
            assert_eq!(ways_between(&sum, offset - 2..=offset, &progress), three);
        }
    }
}
