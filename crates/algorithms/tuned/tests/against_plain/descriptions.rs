//! What the engine says of a sum apart from its row: its shape, its cost and its progress.

use crate::pools::{convolved, fair, sum_of};
use dicesum_core::{BigUint, Counted, Dice, Operations, count_operations};
use dicesum_tuned::{
    ExactTable, FloatTable, Progress, exact_operations, float_operations, stream_cost,
    ways_between_cost,
};

#[test]
fn faces_may_come_in_any_order_from_any_offset_and_without_weight() {
    let untidy = sum_of(&[(5, vec![(12, 1), (3, 0), (10, 2), (12, 2), (40, 0)])]);
    assert_eq!(untidy, sum_of(&[(5, vec![(0, 2), (2, 3)])]));
}

#[test]
fn totals_are_counted_exactly_for_fair_dice_and_far_apart_faces() {
    let far_apart = (10, vec![(0, 1), (1, 1), (1_000_000, 1)]);
    for terms in [vec![fair(3, 6), fair(2, 8)], vec![far_apart]] {
        assert_eq!(sum_of(&terms).totals(), convolved(&terms).len() as f64);
    }
}

#[test]
fn a_die_and_its_mirror_image_are_symmetric_together() {
    let (rising, falling) = ((4, vec![(0, 1), (1, 2)]), (4, vec![(0, 2), (1, 1)]));
    assert!(sum_of(&[rising.clone(), falling, fair(3, 6)]).is_symmetric());
    assert!(!sum_of(&[rising, fair(3, 6)]).is_symmetric());
}

#[test]
fn the_exact_model_is_within_a_few_percent_of_counting_the_plain_recurrence() {
    let dice = Dice::new(2000, 6).unwrap();
    let counted = count_operations(|| dicesum_recurrence::solve::<Counted<BigUint>>(dice));
    let modelled = exact_operations(dice);
    for (model, count) in
        [(modelled.arithmetic, counted.arithmetic), (modelled.words, counted.words)]
    {
        assert!(model.abs_diff(count) * 200 < count, "{model} against {count}");
    }
}

#[test]
fn the_float_model_matches_a_count_by_hand() {
    // 7 entries after the first, of 5 terms. Then 28, of 6 operations on two words.
    assert_eq!(float_operations(Dice::new(3, 6).unwrap()), Operations::new(70, 70));
    assert_eq!(float_operations(Dice::new(3, 20).unwrap()), Operations::new(168, 336));
}

#[test]
fn a_table_is_forecast_to_need_about_the_memory_of_half_its_row() {
    let sum = sum_of(&[fair(1000, 6)]);
    let table = ExactTable::new(&sum, &Progress::default());
    let exact: u64 = (0..=2500).map(|offset| table.ways(offset).bits() / 8).sum();
    assert!((1.0..1.6).contains(&(ExactTable::cost(&sum).bytes / exact as f64)));
    assert_eq!(FloatTable::cost(&sum).bytes, 8.0 * 2501.0);
}

#[test]
fn forecasts_of_time_grow_as_the_work_does() {
    let (small, large) = (sum_of(&[fair(100_000, 6)]), sum_of(&[fair(1_000_000, 6)]));
    let exponent = |cost: &dyn Fn(_) -> dicesum_core::Cost| {
        (cost(&large).seconds / cost(&small).seconds).log10()
    };
    assert!((exponent(&FloatTable::cost) - 1.0).abs() < 0.05);
    assert!((exponent(&ExactTable::cost) - 2.0).abs() < 0.05);
    assert!((exponent(&stream_cost) - 2.0).abs() < 0.05);
    assert!((1.0..1.5).contains(&exponent(&|sum| ways_between_cost(sum, 0..=sum.span() / 2))));
}

#[test]
fn progress_runs_from_nothing_to_the_whole() {
    let progress = Progress::default();
    assert_eq!(progress.fraction(), 0.0);
    ExactTable::new(&sum_of(&[fair(30, 6)]), &progress);
    assert_eq!(progress.fraction(), 1.0);
}
