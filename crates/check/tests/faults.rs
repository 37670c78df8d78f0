//! Wrong answers, their causes, and output that cannot be read.

mod common;

use common::{Entry, dice, lines, list};
use dicesum_check::{Fault, Stage, Verdict, judge_output};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[track_caller]
fn fault(output: &str, n: usize) -> Fault {
    *judge_output(output.as_bytes(), dice(n, 6)).unwrap_err()
}

/// Asserts that a program which prints `value` first fails at `first`, for this `cause`.
#[track_caller]
fn first_fails(first: usize, cause: &str, value: impl Fn(&Entry) -> String) {
    let output = |n| lines(dice(n, 6), |it| format!("{}: {}", it.total, value(it)));
    for n in 1..first {
        assert!(matches!(judge_output(output(n).as_bytes(), dice(n, 6)), Ok(true)), "n = {n}");
    }
    let fault = fault(&output(first), first);
    assert_eq!(fault.verdict(), Verdict::Wrong);
    assert!(fault.cause.as_ref().is_some_and(|found| found.contains(cause)), "{fault:?}");
}

#[test]
fn an_overflowed_number_of_rolls_is_named() {
    let over = |it: &Entry, rolls: f64| format!("{:.6}", it.ways as f64 / rolls);
    let cause = "32-bit overflow: the number of rolls";
    first_fails(12, cause, |it| over(it, f64::from(it.rolls as i32)));
    first_fails(12, cause, |it| over(it, f64::from(it.rolls as f64 as i32)));
    first_fails(13, cause, |it| over(it, f64::from(it.rolls as u32)));
    first_fails(12, cause, |it| format!("{}/{}", it.ways, it.rolls as i32));
    first_fails(12, cause, |it| {
        format!("{:.4}%", 100.0 * it.ways as f64 / f64::from(it.rolls as i32))
    });
    first_fails(25, "64-bit overflow: the number of rolls", |it| over(it, it.rolls as i64 as f64));
}

#[test]
fn overflowed_counts_are_named() {
    let cause = "32-bit overflow: the largest counts";
    first_fails(14, cause, |it| (it.ways as i32).to_string());
    first_fails(14, cause, |it| format!("{:E}", f64::from(it.ways as i32) / it.rolls as f64));
    first_fails(14, cause, |it| (it.ways as u32).to_string());
    first_fails(27, "64-bit overflow: the largest counts", |it| (it.ways as i64).to_string());
    first_fails(14, "modulo 1000000007", |it| (it.ways % 1_000_000_007).to_string());
}

#[test]
fn rounding_is_named() {
    first_fails(23, "about 16 digits", |it| format!("{:.1}", it.ways as f64));
    first_fails(10, "too few digits", |it| format!("{:.5e}", it.ways as f64));
    first_fails(11, "as by a 32-bit float", |it| (it.ways as f32 as u128).to_string());
    first_fails(11, "7 digits, as with 32-bit floats", |it| {
        (f64::from(it.ways as f32) / it.rolls as f64).to_string()
    });
    first_fails(1, "32-bit floats. Use doubles, or check it with a tolerance", |it| {
        f64::from(it.probability as f32).to_string()
    });
}

#[test]
fn integer_division_is_named() {
    for zero in ["0", "0.0", "0.000000", "0%"] {
        first_fails(1, "one integer is divided", |_| zero.into());
    }
}

#[test]
fn a_wrong_sum_and_a_simulation_are_named() {
    first_fails(1, "add up to 1.2, not 1", |_| "0.2000".into());
    let samples = [0.1671, 0.1652, 0.1680, 0.1659, 0.1675, 0.1663];
    first_fails(1, "at random", |it| samples[it.total - 1].to_string());
}

#[test]
fn a_cause_that_the_values_contradict_is_not_given() {
    let cause = |values: &str| fault(values, 1).cause;
    // Only values that are too high, beside some that are right, suggest counting twice.
    assert!(cause("[0.1667, 0.1667, 0.1667, 0.1667, 0.1667, 0.3333]").unwrap().contains("twice"));
    for (values, sum) in [
        ("[0.1667, 0.1667, 0.1667, 0.1667, 0.1000, 0.3333]", "1.1001"),
        ("[0.2000, 0.2000, 0.2000, 0.2000, 0.2000, 0.2000]", "1.2"),
    ] {
        assert_eq!(cause(values), Some(format!("The probabilities add up to {sum}, not 1.")));
    }
    // These add up to 1, but no simulation would be so far off.
    assert_eq!(cause("[0.3000, 0.1000, 0.2000, 0.1000, 0.2000, 0.1000]"), None);
}

#[test]
fn a_value_may_be_off_by_one_unit_but_not_two() {
    let with = |value: &str| {
        let right = lines(dice(3, 6), |it| format!("{}: {:.4}", it.total, it.probability));
        judge_output(right.replace("10: 0.1250", value).as_bytes(), dice(3, 6))
    };
    assert!(with("10: 0.1251").is_ok() && with("10: 0.125").is_ok());
    for wrong in ["0.1252", "0.12", "-0.1250", "NaN", "-nan(ind)", "Infinity", "1.#INF00"] {
        let fault = with(&format!("10: {wrong}")).unwrap_err();
        let found = (fault.total, fault.expected.as_deref(), fault.printed.as_deref());
        assert_eq!(found, (Some(10), Some("0.125"), Some(wrong)));
    }
}

#[test]
fn a_percentage_may_be_off_by_one_unit_but_not_two() {
    let decimals: fn(f64) -> String = |percent| format!("{percent:.2}%");
    let significant: fn(f64) -> String = |percent| format!("{percent:.5e}%");
    for (show, unit) in [(decimals, 0.01), (significant, 0.0001)] {
        let off_by = |units: f64| {
            let output = lines(dice(3, 6), |it| {
                let error = if it.total == 10 { units * unit } else { 0.0 };
                format!("{}: {}", it.total, show(100.0 * it.probability + error))
            });
            judge_output(output.as_bytes(), dice(3, 6))
        };
        assert!(off_by(1.0).unwrap() && off_by(2.0).is_err(), "{unit}");
    }
}

#[test]
fn counts_and_fractions_must_be_exact() {
    let off_by_one = |it: &Entry| it.ways + u128::from(it.total == 140);
    let counts = lines(dice(40, 6), |it| format!("{} {}", it.total, off_by_one(it)));
    let fractions =
        lines(dice(40, 6), |it| format!("{} {}/{}", it.total, off_by_one(it), it.rolls));
    for output in [counts, fractions] {
        assert_eq!(fault(&output, 40).total.unwrap(), 140);
    }
}

#[test]
fn missing_and_impossible_totals_are_wrong() {
    let right = lines(dice(2, 6), |it| format!("{}: {:.4}", it.total, it.probability));
    let short = fault(&right.replace("12: 0.0278\n", ""), 2);
    assert_eq!((short.total, short.printed), (Some(12), None));
    assert!(short.cause.unwrap().contains("one short"));
    assert_eq!(fault("2: 0.0278\n3: 0.0556\n", 2).total.unwrap(), 4);
    assert_eq!(fault(&(right + "13: 0.0278\n"), 2).total.unwrap(), 13);

    let from_zero = lines(dice(2, 6), |it| format!("{}: {:.4}", it.total - 2, it.probability));
    assert!(fault(&from_zero, 2).cause.unwrap().contains("shifted: they start at 0, not 2"));
    let from_one = lines(dice(2, 6), |it| format!("{}: {:.4}", it.total - 1, it.probability));
    assert!(fault(&from_one, 2).cause.unwrap().starts_with("The values are right"));
    assert_eq!(fault(&from_one.replace("0.1667", "0.5"), 2).cause, None);
    assert_eq!(fault("[0.1, 0.2, 0.4, 0.2, 0.1]", 2).message, "It lists 5 values for 11 totals.");
}

#[test]
fn what_would_need_a_guess_is_an_error_that_shows_the_line() {
    let right = lines(dice(2, 6), |it| format!("{}: {:.4}", it.total, it.probability));
    let cases = [
        ("Hello, world\n".to_owned(), "Hello, world"),
        ("The answer is 42\n".to_owned(), "The answer is 42"),
        (right.replace("7: 0.1667", "7: often"), "7: often"),
        (right.replace("12: 0.0278", "12: seldom"), "12: seldom"),
        (right.replace("7: 0.1667", "7: 0.1667 or 0.2"), "7: 0.1667 or 0.2"),
        (right.clone() + "5: 0.5000\n", "5: 0.5000"),
        (
            "[0.027 0.055 0.083 ... 0.083 0.055 0.027]".to_owned(),
            "[0.027 0.055 0.083 ... 0.083 0.055 0.027]",
        ),
        ("[\n 1, 2, 3, 4,\n ... 7 more items\n]".to_owned(), " ... 7 more items"),
    ];
    for (output, line) in cases {
        let fault = fault(&output, 2);
        assert_eq!((fault.verdict(), fault.line.as_deref()), (Verdict::Error, Some(line)));
    }
    assert_eq!(fault(" \n", 2).message, "It printed nothing.");
}

#[test]
fn what_is_shown_is_short_and_cannot_steer_a_terminal() {
    let line =
        fault(&format!("\x1B]0;title\x07a\x08\u{9B}\u{202E}{}", "x".repeat(9999)), 1).line.unwrap();
    assert!(
        line.chars().count() < 130
            && !line.contains(|it: char| it.is_control() || it == '\u{202E}')
    );
}

#[test]
fn enormous_numbers_are_wrong_without_being_worked_out() {
    for huge in ["9".repeat(1_000_000), "1e999999999".into(), "1/1e999999999".into()] {
        assert_eq!(fault(&format!("[1, 1, 1, 1, 1, {huge}]"), 1).verdict(), Verdict::Wrong);
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_number_soup_is_never_right(
        output in r"([0-9]{1,3}|[-.,:/%e \n\[\]]|0\.|nan|é|Fraction\(|\.\.\.){0,60}",
        n in 2_usize..4,
    ) {
        prop_assert!(!matches!(judge_output(output.as_bytes(), dice(n, 6)), Ok(true)));
    }

    #[test]
    fn one_wrong_count_is_never_right(
        n in 1_usize..9,
        faces in 2_usize..9,
        place: prop::sample::Index,
        separator in "[ ,\n]",
        with_totals: bool,
    ) {
        let dice = dice(n, faces);
        let spoilt = n + place.index(dice.totals());
        let output = list(dice, &separator, |it| {
            let ways = it.ways + u128::from(it.total == spoilt);
            if with_totals { format!("{}: {ways}", it.total) } else { ways.to_string() }
        });
        prop_assert!(judge_output(output.as_bytes(), dice).is_err(), "{output}");
    }
}

#[test]
fn running_totals_are_named() {
    let running = lines(dice(1, 6), |it| format!("{} {:.4}", it.total, it.total as f64 / 6.0));
    assert!(fault(&running, 1).cause.unwrap().contains("running totals"));
}

#[test]
fn the_end_at_which_totals_are_missing_is_named() {
    for (kept, cause) in [(4..=17, "both ends"), (4..=18, "lowest total"), (3..=17, "highest")] {
        let line = |it: &Entry| format!("{} {:?}\n", it.total, it.probability);
        let output =
            list(dice(3, 6), "", |it| if kept.contains(&it.total) { line(it) } else { "".into() });
        assert!(fault(&output, 3).cause.unwrap().contains(cause), "{cause}");
    }
}

#[test]
fn the_last_answer_counts_and_not_the_debug_output_before_it() {
    let counts = format!("[{}]\n", list(dice(2, 6), ", ", |it| it.ways.to_string()));
    let table = lines(dice(2, 6), |it| format!("{}: {:.4}", it.total, it.probability));
    let short =
        "[0.0278, 0.0556, 0.0833, 0.1111, 0.1389, 0.1667, 0.1389, 0.1111, 0.0833, 0.0556]\n";
    for debug in [&counts, &table] {
        assert_eq!(
            fault(&format!("{debug}{short}"), 2).message,
            "It lists 10 values for 11 totals."
        );
        assert!(judge_output(format!("{short}{debug}").as_bytes(), dice(2, 6)).unwrap());
    }
    let ranking = format!("{table}Most likely first: 0.17, 0.14, 0.14, 0.11, 0.11, 0.08, 0.08\n");
    assert!(judge_output(ranking.as_bytes(), dice(2, 6)).unwrap());
}

#[test]
fn values_that_the_language_withholds_are_never_wrong() {
    // Node shows 100 of the 101 values for 20 dice, and then the number 1.
    let values = list(dice(20, 6), ",\n", |it| format!("{:e}", it.probability));
    let node = format!("[\n{},\n  ... 1 more item\n]", values.rsplit_once(",\n").unwrap().0);
    for (output, cause) in [(&*node, "JSON.stringify"), ("[D@6d311334\n", "Arrays.toString")] {
        let fault = fault(output, 20);
        assert!(fault.stage == Stage::Output);
        assert!(fault.cause.unwrap().contains(cause));
    }
}
