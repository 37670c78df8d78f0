//! The transforms on their own, since a table that they fail for is quietly found another way.

use num_traits::ToPrimitive;

use super::*;
use crate::ExactTable;
use crate::Progress;

fn sum_of(count: u64, faces: &[(u64, u64)]) -> Sum {
    let mut sum = Sum::new();
    sum.add_weighted(count, faces).unwrap();
    sum
}

/// Every offset's exact probability, once the weights are tilted.
fn tilted_row(sum: &Sum, slope: f64) -> Vec<f64> {
    let table = ExactTable::new(sum, &Progress::default());
    let ways = |k: u64| table.ways(k).to_f64().unwrap() * (slope * k as f64).exp();
    let whole: f64 = (0..=sum.span()).map(ways).sum();
    (0..=sum.span()).map(|k| ways(k) / whole).collect()
}

#[test]
fn a_row_whose_odd_totals_are_rarer_is_right() {
    let sum = sum_of(100, &[(0, 100), (1, 1), (2, 100)]);
    let found = entries(&sum, 60..140, |_| true).unwrap();
    assert_eq!(found.len(), 80);
    for (found, exact) in found.iter().zip(&tilted_row(&sum, 0.0)[60..]) {
        assert!((found.to_f64() / exact - 1.0).abs() < 1e-13);
    }
}

#[test]
fn the_window_of_coins_ends_where_their_relative_entropy_says() {
    let coins = sum_of(1000, &[(0, 1), (1, 1)]);
    // This tilt makes heads 3 in 4. Chernoff's bound at its best is 1000 times this entropy.
    let entropy = |p: f64| p * (p / 0.75).ln() + (1.0 - p) * ((1.0 - p) / 0.25).ln();
    let window = Tilt::new(&coins, 3_f64.ln()).window(750, 40.0, || Some(())).unwrap();
    for edge in [window.start(), window.end()] {
        let depth = 1000.0 * entropy(*edge as f64 / 1000.0);
        assert!((40.0..42.0).contains(&depth), "{depth} at {edge}");
    }
}

#[test]
fn a_rare_far_face_does_not_wrap_onto_the_entries_wanted() {
    let common = 1_000_000;
    let (far_above, far_below) =
        ([(0, common), (1, common), (300, 1)], [(0, 1), (299, common), (300, common)]);
    for (faces, first) in [(far_above, 15), (far_below, 8985)] {
        let sum = sum_of(30, &faces);
        let length = transform_length(&Tilt::new(&sum, 0.0), first as u64).unwrap();
        let can_wrap = |k: usize| k + length / 2 <= first || k >= first + length;
        let row = tilted_row(&sum, 0.0).into_iter().enumerate();
        let wrapped: f64 = row.filter(|&(k, _)| can_wrap(k)).map(|(_, chance)| chance).sum();
        assert!(wrapped < 1e-17 && length < 9000, "{wrapped:e} at a length of {length}");
    }
}
