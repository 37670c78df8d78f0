//! The doubling table.

use dicesum_growth::{Class, Law, table};

#[test]
fn an_exponential_steps_from_each_size_to_the_next() {
    let steps = table((1..=10).map(|n| (f64::from(n), 6_f64.powi(n))), Law::Exponential);
    assert_eq!(steps.len(), 9);
    assert!(steps.iter().all(|step| step.ratio() == 6.0 && step.n == step.from_n + 1.0));
}

#[test]
fn the_table_prefers_exact_doublings() {
    let steps = table([10.0, 14.0, 20.0, 28.0, 40.0, 47.0].map(|n| (n, n * n * n)), Law::Power);
    let rows: Vec<_> = steps.iter().map(|step| (step.from_n, step.n, step.ratio())).collect();
    assert_eq!(rows, [(10.0, 20.0, 8.0), (20.0, 40.0, 8.0)]);
}

#[test]
fn the_table_makes_do_with_the_nearest_sizes() {
    let steps = table([10.0, 21.0, 30.0, 45.0].map(|n| (n, n * n)), Law::Power);
    let sizes: Vec<_> = steps.iter().map(|step| (step.from_n, step.n)).collect();
    assert_eq!(sizes, [(10.0, 21.0), (21.0, 45.0)]);
}

#[test]
fn repeats_count_as_their_median_and_nonsense_is_ignored() {
    let repeats = [(2.0, 900.0), (1.0, 1.0), (2.0, 4.0), (2.0, 3.0), (1.0, 3.0)];
    let nonsense = [(f64::NAN, 1.0), (4.0, f64::INFINITY), (0.0, 1.0), (8.0, -1.0), (9.0, 0.0)];
    let steps = table(repeats.into_iter().chain(nonsense), Law::Power);
    assert_eq!(steps.iter().map(|step| (step.n, step.ratio())).collect::<Vec<_>>(), [(2.0, 2.0)]);
}

#[test]
fn classes_have_the_names_that_scripts_rely_on() {
    use Class::*;
    let classes =
        [Constant, Linear, Linearithmic, Quadratic, Cubic, Quartic, Exponential, Inconclusive];
    assert_eq!(
        classes.map(|class| class.to_string()),
        ["constant", "n", "n log n", "n^2", "n^3", "n^4", "exponential", "inconclusive"]
    );
}

#[test]
fn the_table_ends_near_the_largest_size_even_if_that_is_no_double() {
    let steps = table([10.0, 20.0, 40.0].map(|n| (n, n)), Law::Power);
    assert_eq!(steps.last().unwrap().n, 40.0);
    let steps = table([10.0, 20.0, 43.0, 90.0].map(|n| (n, n)), Law::Power);
    assert_eq!(steps.last().unwrap().n, 90.0);
}
