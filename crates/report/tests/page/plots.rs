//! The charts that other commands ask for.

use std::fs;

use dicesum_report::{Comparison, Curve, distribution_svg, write_comparison};

#[test]
fn a_few_totals_are_a_bar_each() {
    let die: Vec<(i64, f64)> = (1..=6).map(|face| (face, 1.0 / 6.0)).collect();
    let svg = distribution_svg(&[("d6", &die)]);
    let bars = svg.split_once("class=\"line bars\"").unwrap().1;
    assert_eq!(bars.matches('M').count(), 6);
    assert!(distribution_svg(&[("0d6", &[(0, 1.0)])]).contains(">100%<"));
}

#[test]
fn millions_of_totals_make_a_small_file_that_says_what_it_leaves_out() {
    let bell = |total: i64| (total, 2e-4 * (-((total - 1_000_000) as f64 / 2e3).powi(2)).exp());
    let rows: Vec<(i64, f64)> = (0..2_000_000).map(bell).collect();
    let svg = distribution_svg(&[("many", &rows)]);
    assert!(svg.len() < 50_000 && svg.contains("not drawn") && svg.contains(">1,000,000<"));
}

#[test]
fn a_point_is_read_as_a_total_whatever_else_the_axis_says() {
    let rows: Vec<(i64, f64)> = (0..200).map(|total| (total, 0.5_f64.powi(total as i32))).collect();
    let figure = dicesum_report::embedded::distribution_chart(&[("halves", &rows)]);
    assert!(figure.contains("not drawn") && figure.contains("data-x=\"total\""));
}

#[test]
fn totals_too_large_for_floats_stay_apart() {
    let svg = distribution_svg(&[("far", &[(i64::MAX - 1, 0.5), (i64::MAX, 0.5)])]);
    assert!(svg.contains("counted from 9223372036854775806"));
    let svg = distribution_svg(&[("wide", &[(i64::MIN, 0.5), (i64::MAX, 0.5)])]);
    assert_eq!(svg.matches("<circle").count(), 2);
}

#[test]
fn labels_stay_text() {
    let rows = [(1, 0.5), (2, 0.5)];
    let svg = distribution_svg(&[("\"><b>&\u{1b}", &rows), ("d2", &rows)]);
    assert!(svg.contains("&#60;b&#62;&#38;") && !svg.contains("<b>") && !svg.contains('\u{1b}'));
}

#[test]
fn a_comparison_shows_its_verdict_as_text_and_can_be_written_again() {
    let folder = tempfile::tempdir().unwrap();
    let points = vec![(1.0, 0.02), (1000.0, 3.0)];
    let curves = [Curve { label: "<mine>".to_owned(), points, highlighted: true }];
    let verdict = ["printed <mine>".to_owned()];
    let comparison = Comparison { title: "<mine>", verdict: &verdict, curves: &curves };

    write_comparison(folder.path(), &comparison).unwrap();
    let page = fs::read_to_string(write_comparison(folder.path(), &comparison).unwrap()).unwrap();

    assert!(page.contains("printed &#60;mine&#62;") && !page.contains("<mine>"));
    assert!(page.contains("<td>1,000</td><td>3\u{a0}s</td>"));
    assert!(folder.path().join("comparison.svg").is_file());
}
