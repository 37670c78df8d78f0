//! What is printed, in each format.

use serde_json::{Value, json};

use crate::{answer, command, run, success, text};

fn json(words: &str) -> Value {
    serde_json::from_str(&answer(&format!("{words} --format json"))).unwrap()
}

#[test]
fn flat_formats_default_to_total_and_probability() {
    assert_eq!(answer("2d2 --format plain"), "2 0.25\n3 0.5\n4 0.25\n");
    assert_eq!(
        answer("d{0,5:2} --format csv"),
        "total,probability\n0,0.333333333333\n5,0.666666666667\n"
    );
}

#[test]
fn columns_come_in_the_order_asked_for() {
    assert_eq!(
        answer(
            "2 --faces 2 --format plain --columns at-most,fraction,pool,ways,at-least,total --decimals 1"
        ),
        "0.2 1/4 2d2 1 1.0 2\n0.8 1/2 2d2 2 0.8 3\n1.0 1/4 2d2 1 0.2 4\n"
    );
}

#[test]
fn a_question_gets_one_answer() {
    assert_eq!(answer("3d6 --at-least 9 --format plain --columns fraction"), "20/27\n");
    assert_eq!(
        answer("2d6 --at-least 9 --at-most 10 --format csv --digits 3"),
        "probability\n0.194\n"
    );
    assert_eq!(answer("2d6 --exactly 13 --format plain --columns total,ways,at-most"), "13 0 1\n");
    assert_eq!(answer("2d6 --at-least 13 --format plain --columns at-least,at-most"), "0 1\n");
    assert_eq!(answer("1000000d6 --exactly 1,000,000 --format plain --digits 2"), "5.6e-778152\n");
}

#[test]
fn no_csv_cell_starts_like_a_formula_unless_it_is_a_number() {
    assert!(
        answer("-3d6 --summary --columns fraction --format csv")
            .ends_with("\n0-3d6,-18,-3,'-21/2,35/4,2.95803989155,-11,'-11 -10\n")
    );
    let range = "-d6 --at-least -5 --at-most -3 --columns total,fraction --format";
    assert_eq!(answer(&format!("{range} csv")), "total,fraction\n'-5..-3,1/2\n");
    assert_eq!(answer(&format!("{range} plain")), "-5..-3 1/2\n");
}

#[test]
fn json_keeps_ways_as_strings() {
    let rows = json!([{"total": 1, "ways": "1", "probability": 0.25}, {"total": 4, "ways": "3", "probability": 0.75}]);
    assert_eq!(
        json("d{1,4:3} --columns total,ways,probability"),
        json!({"pool": "1d{1,4:3}", "rows": rows})
    );
    assert_eq!(
        json("d4 --at-most 1"),
        json!({"pool": "1d4", "from": null, "to": 1, "probability": 0.25})
    );
}

#[test]
fn a_summary_has_the_same_figures_in_every_format() {
    assert_eq!(
        answer("d6+d4 --summary --format plain --digits 3"),
        "1d6+1d4 2 10 6 4.17 2.04 6 5 6 7\n"
    );
    let summary = json("d6+d4 --summary --columns fraction");
    assert_eq!(
        (&summary["variance"], &summary["most-likely"]),
        (&json!("25/6"), &json!([5, 6, 7]))
    );
    assert!(answer("1000001d6 --summary").contains(" 3500003.5\n"));
}

#[test]
fn rivals_get_a_contest_each_and_can_stand_side_by_side() {
    assert_eq!(
        answer("d2 --versus d2 --versus -d{1,2} --format csv"),
        "pool,versus,win,tie,lose\n1d2,1d2,0.25,0.5,0.25\n1d2,\"0-1d{1,2}\",1,0,0\n"
    );
    assert_eq!(json("9d4 --versus 6d6 --decimals 7")["versus"][0]["win"], json!(0.5731441));
    assert_eq!(
        answer("d2 --versus d{1,3} --format plain --columns total,ways,at-least,at-most"),
        "1 1 1 0.5 1 1 0.5\n2 1 0.5 1 0 0.5 0.5\n3 0 0 1 1 0.5 1\n"
    );
}

#[test]
fn the_table_fits_the_screen_and_has_bars_and_a_summary() {
    for width in [44, 60, 80, 132] {
        for words in ["3d6", "1000d6", "2d6 --versus d12"] {
            let mut command = command(words);
            command.env("COLUMNS", width.to_string());
            let table = success(run(command, b""));
            assert!(
                table.lines().all(|line| line.chars().count() <= width && !line.ends_with(' '))
            );
            assert!(table.contains('█') && table.contains("median"), "{words} at {width}");
        }
    }
}

#[test]
fn a_method_that_loses_tails_says_so_on_standard_error() {
    let output = run(command("40 --algorithm fft --numbers float --threads 1 --format plain"), b"");
    assert!(output.status.success() && text(output.stderr).contains("loses the tails"));
    assert_eq!(text(output.stdout).lines().count(), 201);
}

#[test]
fn every_algorithm_is_listed_and_completed() {
    let (list, script) = (answer("algorithms"), answer("completions bash"));
    for name in ["naive-by-total", "memo", "half-table", "window", "parallel", "fft", "tuned"] {
        assert!(list.contains(&format!("\n{name}")) && script.contains(name), "{name}");
    }
}
