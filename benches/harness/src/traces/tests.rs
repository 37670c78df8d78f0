//! The expected values are worked by hand.

use super::*;
use dicesum_calls::dice;

const FOUR_D4: [u32; 13] = [1, 4, 10, 20, 31, 40, 44, 40, 31, 20, 10, 4, 1];

#[test]
fn the_cache_folds_twenty_calls_into_ten() {
    let (Mechanism::CallTree { calls: tree }, Mechanism::CallGraph { calls: graph }) =
        (call_tree(dice(4, 3)), call_graph(dice(4, 3)))
    else {
        panic!()
    };
    assert_eq!((tree.len(), graph.len()), (1 + 3 + 6 + 10, 1 + 3 + 3 + 3));
    for calls in [tree, graph] {
        let root = calls.last().unwrap();
        let asked: Vec<_> = root.asks.iter().map(|&i| (calls[i].total, calls[i].ways)).collect();
        assert_eq!((root.ways, asked), (10, vec![(5, 6), (4, 3), (3, 1)]));
    }
}

#[test]
fn each_entry_of_a_row_is_the_sum_of_the_neighbours_above_it() {
    let Mechanism::Rows { rows } = rows(dice(3, 4)) else { panic!() };
    assert_eq!(rows.iter().map(Vec::len).collect::<Vec<_>>(), [1, 4, 7, 10]);
    assert_eq!(rows[2][1], Sum { ways: 2, of: vec![0, 1] });
    assert_eq!(rows[3][4], Sum { ways: 12, of: vec![1, 2, 3, 4] });
}

#[test]
fn each_window_takes_one_entry_in_and_lets_one_go() {
    let Mechanism::Window { row, prefix, windows } = window(dice(4, 4)) else { panic!() };
    assert_eq!(row, [1, 3, 6, 10, 12, 12, 10, 6, 3, 1]);
    assert_eq!(prefix, [1, 4, 10, 20, 32, 44, 54]);
    assert_eq!(windows[3], Window { ways: 20, end: 3, before: None });
    assert_eq!(windows.last(), Some(&Window { ways: 44, end: 6, before: Some(2) }));
}

#[test]
fn each_entry_of_a_convolution_is_a_diagonal() {
    let Mechanism::Convolution { half, entries } = convolution(dice(4, 4)) else { panic!() };
    assert_eq!(half, [1, 2, 3, 4, 3, 2, 1]);
    assert_eq!(entries.iter().map(|entry| entry.ways).collect::<Vec<_>>(), FOUR_D4);
    assert_eq!(entries[2].pairs, [(0, 2), (1, 1), (2, 0)]);
}

#[test]
fn the_answers_spectrum_is_the_dies_to_the_power_n() {
    let Mechanism::Transform { values, powers, .. } = transform(dice(4, 6)) else { panic!() };
    assert!((values[0] - 1.0).abs() < 1e-12 && values[1] < 0.9);
    assert!(values.iter().zip(powers).all(|(value, power)| (value.powi(4) - power).abs() < 1e-12));
}

#[test]
fn the_recurrence_uses_three_earlier_entries() {
    // 6 × 44 = 9 × 40 + 11 × 4 − 14 × 10
    let terms = [(5, 9), (1, 11), (2, -14)].map(|(index, factor)| Term { index, factor }).into();
    assert_eq!(
        recurrence(dice(4, 4)),
        Mechanism::Recurrence { row: FOUR_D4.into(), index: 6, terms }
    );
}

#[test]
fn one_step_in_big_integers_is_six_passes() {
    let Mechanism::Limbs { passes } = limbs(dice(120, 6)) else { panic!() };
    let operations: Vec<&str> = passes.iter().map(|pass| &*pass.operation).collect();
    assert_eq!(operations, ["× 419", "× 307", "+", "× 426", "−", "÷ 300"]);
    // 6¹²⁰ has 311 bits.
    assert!(passes.iter().all(|pass| pass.words == 5));
}
