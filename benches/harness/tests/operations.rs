//! The operation counts in the report, against formulas worked out from each algorithm's idea.

use dicesum::registry::{self, Dice, Numbers, Operations};

fn operations(name: &str, numbers: Numbers, n: u64, f: u64) -> Operations {
    let dice = Dice::new(n as usize, f as usize).unwrap();
    registry::find(name).unwrap().operations(dice, numbers)
}

fn exact(name: &str, n: u64, f: u64) -> u64 {
    operations(name, Numbers::Exact, n, f).arithmetic
}

fn float(name: &str, n: u64, f: u64) -> u64 {
    operations(name, Numbers::Float, n, f).arithmetic
}

/// The entries in the rows for 1 to `n` dice.
fn entries(n: u64, f: u64) -> u64 {
    (f - 1) * n * (n + 1) / 2 + n
}

#[test]
fn naive_adds_once_for_each_roll() {
    for (n, f) in [(1, 6), (5, 6), (9, 3)] {
        assert_eq!(exact("naive", n, f), f.pow(n as u32));
        // A probability is also divided once for each die.
        assert_eq!(float("naive", n, f), f.pow(n as u32) + n * (n * (f - 1) + 1));
    }
}

#[test]
fn recursion_without_a_cache_doubles_with_each_coin() {
    // Each of the c + 1 totals of c coins is asked 2^(n − c) times and adds twice, but the
    // total 1 adds once.
    for n in 1..12 {
        assert_eq!(exact("naive-by-total", n, 2), 11 * (1 << (n - 1)) - 2 * n - 6);
    }
}

#[test]
fn memo_adds_once_for_each_face_of_each_question() {
    for (n, f) in [(5, 6), (40, 6), (200, 3)] {
        // A total below f tries fewer faces, and those spared make a tetrahedral number.
        let additions = f * entries(n, f) - (f + 1) * f * (f - 1) / 6;
        assert_eq!(["memo", "memo-in-order"].map(|name| exact(name, n, f)), [additions; 2]);
    }
}

#[test]
fn the_dp_adds_each_entry_into_f_entries_of_the_next_row() {
    for name in ["rolling", "full-table", "rolling-blocked"] {
        for (n, f) in [(1, 6), (40, 6), (7, 50)] {
            let additions = f * (1 + entries(n - 1, f));
            assert_eq!(exact(name, n, f), additions);
            assert_eq!(float(name, n, f), additions + entries(n, f));
        }
    }
}

#[test]
fn mirroring_each_row_halves_the_work() {
    // With three faces, half of the row for i dice is i + 1 entries. The plain DP takes 3n².
    for n in [2, 3, 50] {
        assert_eq!(exact("half-table", n, 3), 3 * n * (n + 1) / 2 - 1);
        assert_eq!(exact("window-half", n, 3), n * n);
    }
}

#[test]
fn the_window_takes_each_entry_in_once_and_lets_all_but_the_last_go() {
    for (n, f) in [(1, 6), (40, 6), (7, 50)] {
        let expected = 2 * (1 + entries(n - 1, f)) - n;
        assert_eq!(["window", "window-unmirrored"].map(|name| exact(name, n, f)), [expected; 2]);
    }
}

#[test]
fn the_transform_by_hand_takes_three_operations_for_each_pair_at_each_level() {
    // 3d4 has 10 totals, so 16 points and 4 levels. A cube takes 4 products.
    assert_eq!(float("fft-by-hand", 3, 4), 1 + 2 * (4 * 8 * 3) + 16 * 4 + 10);
    // 1024d6 has 5,121 totals, so 8,192 points and 13 levels. That power takes 12 products.
    assert_eq!(float("fft-by-hand", 1024, 6), 1 + 2 * (13 * 4096 * 3) + 8192 * 12 + 5121);
}

#[test]
fn squaring_multiplies_and_adds_once_for_each_pair_of_entries() {
    for (n, f) in [(2_u64, 6), (32, 6), (128, 3)] {
        // 2 × the sum of ((f − 1)·m + 1)² over m = 1, 2, 4, …, n/2.
        let pairs =
            (f - 1) * (f - 1) * (n * n - 1) / 3 + 2 * (f - 1) * (n - 1) + u64::from(n.ilog2());
        assert_eq!(exact("parallel", n, f), 2 * pairs);
    }
}

#[test]
fn the_recurrence_takes_six_operations_for_each_entry_of_the_left_half() {
    for (n, f) in [(10, 6), (1000, 6), (10, 100)] {
        // The first f or so entries lack two of the three terms.
        let expected = 6 * (n * (f - 1) / 2) - 4 * f + 2;
        assert_eq!(exact("recurrence", n, f), expected);
        assert_eq!(float("recurrence", n, f), expected + n);
    }
}

#[test]
fn in_words_the_quadratic_dp_is_cubic() {
    let words = |numbers, n| operations("rolling", numbers, n, 6).words as f64;
    // 6²⁴ still fits one word.
    assert_eq!(words(Numbers::Exact, 24), exact("rolling", 24, 6) as f64);
    let doubling = |numbers| words(numbers, 600) / words(numbers, 300);
    assert!((3.9..4.1).contains(&doubling(Numbers::Float)));
    assert!((7.3..8.1).contains(&doubling(Numbers::Exact)));
}
