//! Seeded series whose class is known, spoilt as real timings are.

use std::f64::consts::TAU;

use dicesum_growth::{Class, Law, fit};
use fastrand::Rng;

const SERIES_PER_CLASS: usize = 100;

fn between(random: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * random.f64()
}

/// A normal deviate, by the Box-Muller transform.
fn normal(random: &mut Rng) -> f64 {
    (-2.0 * (1.0 - random.f64()).ln()).sqrt() * (TAU * random.f64()).cos()
}

/// Sizes from 2 to 2 to the power `doublings`, two to each doubling.
fn sizes(doublings: u32) -> Vec<f64> {
    (2..=2 * doublings).map(|step| 2_f64.powf(f64::from(step) / 2.0).round()).collect()
}

/// `work` at each size, with an overhead that hides up to the first third of the sizes, 10% noise,
/// and one point in twenty made 1.5 to 5 times too slow.
fn spoil(random: &mut Rng, sizes: &[f64], work: impl Fn(f64) -> f64) -> Vec<(f64, f64)> {
    let overhead = work(sizes[random.usize(..=sizes.len() / 3)]);
    let unit = 10_f64.powf(between(random, -9.0, 0.0));
    let mut measure = |n| {
        let stall = if random.f64() < 0.05 { between(random, 1.5, 5.0) } else { 1.0 };
        unit * (overhead + work(n)) * (0.1 * normal(random)).exp() * stall
    };
    sizes.iter().map(|&n| (n, measure(n))).collect()
}

/// How many of the series that `make` gives are called `class`, and how many something else.
fn tally(class: Class, make: impl Fn(&mut Rng) -> Vec<(f64, f64)>) -> (usize, usize) {
    let mut random = Rng::with_seed(6);
    let named: Vec<Class> = (0..SERIES_PER_CLASS).map(|_| fit(make(&mut random)).class).collect();
    let right = named.iter().filter(|&&name| name == class).count();
    let wrong = named.iter().filter(|&&name| name != class && name != Class::Inconclusive).count();
    println!("{class}: {right} right and {wrong} wrong of {SERIES_PER_CLASS}");
    (right, wrong)
}

#[track_caller]
fn assert_named(class: Class, make: impl Fn(&mut Rng) -> Vec<(f64, f64)>) {
    let (right, wrong) = tally(class, make);
    assert!(right * 100 >= 90 * SERIES_PER_CLASS, "{class} was named only {right} times");
    assert!(wrong * 100 <= 2 * SERIES_PER_CLASS, "{class} was misnamed {wrong} times");
}

#[test]
fn level_series_are_constant() {
    assert_named(Class::Constant, |random| spoil(random, &sizes(12), |_| 1.0));
}

#[test]
fn linear_series_are_named() {
    assert_named(Class::Linear, |random| spoil(random, &sizes(20), |n| n));
}

#[test]
fn linearithmic_series_are_named() {
    assert_named(Class::Linearithmic, |random| spoil(random, &sizes(20), |n| n * n.log2()));
}

#[test]
fn quadratic_series_are_named() {
    assert_named(Class::Quadratic, |random| spoil(random, &sizes(10), |n| n * n));
}

#[test]
fn cubic_series_are_named() {
    assert_named(Class::Cubic, |random| spoil(random, &sizes(8), |n| n.powi(3)));
}

#[test]
fn quartic_series_are_named() {
    assert_named(Class::Quartic, |random| spoil(random, &sizes(7), |n| n.powi(4)));
}

#[test]
fn exponential_series_are_named() {
    assert_named(Class::Exponential, |random| {
        let base = between(random, 2.0, 8.0);
        let largest = (1e7_f64.ln() / base.ln()).ceil() as u32;
        let sizes: Vec<f64> = (1..=largest).map(f64::from).collect();
        spoil(random, &sizes, |n| base.powf(n))
    });
}

#[test]
fn a_fading_lower_order_term_does_not_hide_the_class() {
    assert_named(Class::Cubic, |random| spoil(random, &sizes(12), |n| n * n * (n + 100.0)));
}

#[test]
fn a_staircase_is_never_taken_for_a_steeper_class() {
    let padded = |n: f64| n.log2().ceil().exp2();
    assert_named(Class::Quadratic, |random| spoil(random, &sizes(14), |n| padded(n).powi(2)));
    let transform = |n: f64| padded(5.0 * n) * padded(5.0 * n).log2();
    let (_, wrong) = tally(Class::Linearithmic, |random| spoil(random, &sizes(20), transform));
    assert!(wrong <= 2);
}

#[test]
fn a_cache_that_fills_does_not_change_a_quadratic() {
    let slowdown = |n: f64| if n > 1000.0 { 1.6 } else { 1.0 };
    assert_named(Class::Quadratic, |random| spoil(random, &sizes(14), |n| n * n * slowdown(n)));
}

#[test]
fn a_short_range_leaves_n_and_n_log_n_open() {
    let sizes: Vec<f64> = sizes(20).into_iter().filter(|&n| n > 1e5).collect();
    let (right, wrong) = tally(Class::Linear, |random| spoil(random, &sizes, |n| n));
    assert!(right <= 5 && wrong <= 2);
}

#[test]
fn the_interval_holds_the_true_exponent_nine_times_in_ten() {
    let mut random = Rng::with_seed(6);
    let holds = |_: &usize| {
        let exponent = between(&mut random, 1.0, 4.0);
        let curve = fit(spoil(&mut random, &sizes(10), |n| n.powf(exponent))).curve.unwrap();
        curve.law == Law::Power && (curve.low..=curve.high).contains(&exponent)
    };
    let held = (0..SERIES_PER_CLASS).filter(holds).count();
    println!("held {held} times of {SERIES_PER_CLASS}");
    assert!(held * 100 >= 90 * SERIES_PER_CLASS);
}
