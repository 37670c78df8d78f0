//! Series without noise, and input that is no series at all.

use dicesum_growth::{Class, Growth, Law, fit};

fn doubling(value: impl Fn(f64) -> f64) -> Growth {
    fit((0..=12).map(|power| 2_f64.powi(power)).map(|n| (n, value(n))))
}

#[track_caller]
fn assert_close(found: f64, expected: f64) {
    assert!((found / expected - 1.0).abs() < 0.02, "{found} is not near {expected}");
}

#[test]
fn six_to_the_n_is_exponential_with_base_six() {
    let growth = fit((1..=10).map(|n| (f64::from(n), 6_f64.powi(n))));
    assert_eq!(growth.class, Class::Exponential);
    let curve = growth.curve.unwrap();
    assert_eq!(curve.law, Law::Exponential);
    assert!(curve.low < 6.0 && 6.0 < curve.high && curve.high - curve.low < 0.3);
    assert_close(curve.n_at(6_f64.powi(20)).unwrap(), 20.0);
    assert_eq!(growth.table.len(), 9);
    assert!(growth.table.iter().all(|step| step.ratio() == 6.0 && step.n == step.from_n + 1.0));
}

#[test]
fn overhead_is_found_and_allowed_for() {
    let growth = doubling(|n| 5000.0 + n * n);
    assert_eq!((growth.class, growth.candidates), (Class::Quadratic, vec![Class::Quadratic]));
    let curve = growth.curve.unwrap();
    assert_close(curve.overhead, 5000.0);
    assert_close(curve.rate, 2.0);
    assert_eq!((curve.from_n, curve.to_n), (1.0, 4096.0));
    assert_close(curve.n_at(45_000.0).unwrap(), 200.0);
    assert_eq!(curve.n_at(4000.0), None);
}

#[test]
fn the_fit_leaves_out_sizes_before_a_bend() {
    let curve = doubling(|n| if n < 64.0 { 4096.0 * n } else { n.powi(3) }).curve.unwrap();
    assert!(curve.from_n >= 16.0);
    assert!((curve.rate - 3.0).abs() < 0.1);
}

#[test]
fn a_power_between_two_classes_is_inconclusive() {
    for (exponent, candidates) in [
        (0.5, [Class::Constant, Class::Linear]),
        (1.55, [Class::Linearithmic, Class::Quadratic]),
        (2.5, [Class::Quadratic, Class::Cubic]),
        (6.0, [Class::Quartic, Class::Exponential]),
    ] {
        let growth = doubling(|n| n.powf(exponent));
        assert_eq!((growth.class, &growth.candidates[..]), (Class::Inconclusive, &candidates[..]));
        assert_close(growth.curve.unwrap().rate, exponent);
    }
}

#[test]
fn the_table_prefers_exact_doublings() {
    let table = fit([10.0, 14.0, 20.0, 28.0, 40.0, 47.0].map(|n| (n, n * n * n))).table;
    let rows: Vec<_> = table.iter().map(|step| (step.from_n, step.n, step.ratio())).collect();
    assert_eq!(rows, [(10.0, 20.0, 8.0), (20.0, 40.0, 8.0)]);
}

#[test]
fn the_table_makes_do_with_the_nearest_sizes() {
    let table = fit([10.0, 21.0, 30.0, 45.0].map(|n| (n, n * n))).table;
    let sizes: Vec<_> = table.iter().map(|step| (step.from_n, step.n)).collect();
    assert_eq!(sizes, [(10.0, 21.0), (21.0, 45.0)]);
}

#[test]
fn repeats_count_as_their_median_and_nonsense_is_ignored() {
    let repeats = [(2.0, 900.0), (1.0, 1.0), (2.0, 4.0), (2.0, 3.0), (1.0, 3.0)];
    let nonsense = [(f64::NAN, 1.0), (4.0, f64::INFINITY), (0.0, 1.0), (8.0, -1.0), (9.0, 0.0)];
    let table = fit(repeats.into_iter().chain(nonsense)).table;
    assert_eq!(table.iter().map(|step| (step.n, step.ratio())).collect::<Vec<_>>(), [(2.0, 2.0)]);
}

#[test]
fn fewer_than_five_sizes_name_nothing() {
    for count in 0..5 {
        let growth = fit((1..=count).map(|n| (f64::from(n), f64::from(n))));
        assert_eq!((growth.class, growth.curve), (Class::Inconclusive, None));
        assert!(growth.candidates.is_empty());
    }
}

#[test]
fn extreme_numbers_give_an_ordered_interval() {
    let extremes = [5e-324, 1e-300, 1e-9, 1.0, 1.0 + f64::EPSILON, 2.0, 1e9, 1e300, f64::MAX];
    let mut random = fastrand::Rng::with_seed(6);
    let mut pick = || extremes[random.usize(..extremes.len())];
    for _ in 0..100 {
        if let Some(curve) = fit((0..12).map(|_| (pick(), pick()))).curve {
            assert!(curve.low <= curve.rate && curve.rate <= curve.high, "{curve:?}");
        }
    }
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
fn five_sizes_are_enough() {
    assert_eq!(fit([1.0, 4.0, 16.0, 64.0, 256.0].map(|n| (n, n * n))).class, Class::Quadratic);
}

#[test]
fn a_curve_reaches_no_value_below_its_start_or_without_end() {
    let curve = fit((1..=10).map(|n| (f64::from(n), 6_f64.powi(n)))).curve.unwrap();
    assert_eq!([curve.overhead + 0.01, f64::INFINITY].map(|value| curve.n_at(value)), [None; 2]);
}

#[test]
fn the_low_end_of_the_interval_is_that_of_a_straight_line_fit() {
    // Two standard errors of the slope, for 13 doublings and the least scatter that is assumed.
    let error = 0.03 / (182.0_f64.sqrt() * 2_f64.ln());
    let curve = doubling(|n| n * n).curve.unwrap();
    assert!(((curve.rate - curve.low) / (2.0 * error) - 1.0).abs() < 0.15, "{curve:?}");
}

#[test]
fn over_a_short_range_only_a_steep_curve_is_exponential() {
    let growth = |base: f64| fit((20..=26).map(|n| (f64::from(n), base.powi(n))));
    assert_eq!(growth(1.4).curve.unwrap().law, Law::Exponential);
    assert_eq!(growth(1.1).curve.unwrap().law, Law::Power);
    assert_eq!(growth(1.1).class, Class::Inconclusive);
}

#[test]
fn one_slow_point_at_the_end_is_not_growth() {
    for last in [3.0, 30.0, 3000.0] {
        let growth = doubling(|n| if n < 4096.0 { 1.0 } else { last });
        assert_eq!(growth.candidates[0], Class::Constant, "{growth:?}");
    }
}

#[test]
fn the_table_ends_near_the_largest_size_even_if_that_is_no_double() {
    let table = fit([10.0, 20.0, 40.0].map(|n| (n, n))).table;
    assert_eq!(table.last().unwrap().n, 40.0);
    let table = fit([10.0, 20.0, 43.0, 90.0].map(|n| (n, n))).table;
    assert_eq!(table.last().unwrap().n, 90.0);
}

#[test]
fn a_steep_power_is_not_exponential_just_because_no_class_is_as_steep() {
    let growth = fit((100..=130).map(|n| (f64::from(n), f64::from(n).powf(4.6))));
    assert_eq!(growth.candidates, [Class::Quartic, Class::Exponential]);
}
