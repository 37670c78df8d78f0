//! The doubling rule, on series whose class is known because they were made from a formula.

use dicesum_growth::Class::{self, Cubic, Exponential, Linear, Linearithmic, Quadratic, Quartic};
use dicesum_growth::{Reading, Trend, trend};

fn doublings(last: i32) -> impl Iterator<Item = f64> {
    (0..=last).map(|power| 2_f64.powi(power))
}

fn timed(sizes: impl Iterator<Item = f64>, time: impl Fn(f64) -> f64) -> Option<Trend> {
    trend(sizes.map(|n| Reading::timed(n, time(n), time(n))))
}

fn candidates(last: i32, time: impl Fn(f64) -> f64) -> Vec<Class> {
    timed(doublings(last), time).unwrap().candidates
}

#[test]
fn each_class_is_named_through_an_overhead() {
    assert_eq!(candidates(22, |n| 40.0 + n), [Linear]);
    assert_eq!(candidates(22, |n| 40.0 + n * (5.0 * n).log2()), [Linearithmic]);
    assert_eq!(candidates(10, |n| 40.0 + n * n), [Quadratic]);
    assert_eq!(candidates(10, |n| 40.0 + n.powi(3)), [Cubic]);
    assert_eq!(candidates(10, |n| 40.0 + n.powi(4)), [Quartic]);
}

#[test]
fn an_exponential_gets_its_base_and_a_steep_power_is_not_one() {
    let found = timed((1..=9).map(f64::from), |n| 50.0 + 6_f64.powf(n)).unwrap();
    assert_eq!((found.class(), found.from_n), (Some(Exponential), 6.0));
    assert!((found.rate - 6.0).abs() < 0.01 && !found.allows(4.5));
    assert_eq!(candidates(5, f64::exp2), [Exponential]);
    assert_eq!(timed((1..=12).map(f64::from), |n| n.powi(6)).unwrap().candidates, []);
    assert_eq!(candidates(5, |n| n.powi(6)), []);
}

#[test]
fn a_slow_moment_at_any_one_size_does_not_make_an_exponential_a_power() {
    for slow in 1..=9 {
        let time = |n: f64| (50.0 + 6_f64.powf(n)) * if n == f64::from(slow) { 1.8 } else { 1.0 };
        assert_eq!(
            timed((1..=9).map(f64::from), time).unwrap().class(),
            Some(Exponential),
            "{slow}"
        );
    }
}

#[test]
fn the_rate_is_computed_on_the_range_that_is_quoted() {
    let found = timed(doublings(12), |n| if n < 512.0 { n } else { n.powi(3) }).unwrap();
    assert_eq!((found.from_n, found.to_n), (512.0, 4096.0));
    assert!((found.rate - 3.0).abs() < 1e-9);
}

#[test]
fn a_rate_between_two_classes_is_neither() {
    assert_eq!(candidates(12, |n| n.powf(2.5)), []);
    assert_eq!(candidates(12, |n| n.powf(1.55)), []);
}

#[test]
fn a_rate_that_is_still_climbing_leaves_the_higher_class_open() {
    // The doublings have exponents 2.07, 2.24 and 2.70.
    assert_eq!(candidates(11, |n| n * n + n.powi(4) / 4e6), [Quadratic, Cubic]);
    // 2.26, 2.42 and 2.58: already past n², and on the way to n³.
    assert_eq!(candidates(12, |n| n * n + n.powi(3) / 2048.0), [Cubic]);
}

#[test]
fn a_steep_climb_opens_more_than_the_next_class_only_in_counts() {
    // The doublings have exponents 2.4, 2.8 and 3.2.
    let work = |n: f64| n.powf(0.2 * n.log2() - 0.6) * 1e9;
    assert_eq!(candidates(10, work), [Cubic]);
    let counted = trend(doublings(10).map(|n| Reading::counted(n, work(n))));
    assert_eq!(counted.unwrap().candidates, [Cubic, Quartic]);
}

#[test]
fn a_term_that_has_yet_to_show_cannot_be_seen() {
    assert_eq!(candidates(10, |n| n * n + n.powi(3) / 2048.0), [Quadratic]);
}

#[test]
fn steps_at_the_ends_of_caches_do_not_make_a_linear_time_n_log_n() {
    let slowness = |n: f64| [4e3, 1e5, 2e6].iter().filter(|&&size| n > size).count() as i32;
    assert_eq!(candidates(22, |n| n * 1.4_f64.powi(slowness(n))), [Linear]);
}

#[test]
fn a_cliff_at_the_last_size_changes_no_class() {
    for cliff in [3.0, 12.0, 1000.0] {
        assert_eq!(candidates(24, |n| if n < 1e7 { n } else { cliff * n }), [Linear]);
        assert_eq!(candidates(10, |n| if n < 1e3 { n * n } else { cliff * n * n }), [Quadratic]);
    }
}

#[test]
fn a_short_series_cannot_show_a_logarithm_unless_it_is_counted() {
    let work = |n: f64| n * n.ln_1p();
    assert_eq!(candidates(9, work), [Linear, Linearithmic]);
    let counted = trend(doublings(9).map(|n| Reading::counted(n, work(n))));
    assert_eq!(counted.unwrap().class(), Some(Linearithmic));
}

#[test]
fn too_few_sizes_or_too_little_rise_give_no_trend() {
    assert_eq!(timed(doublings(2), |n| n.powi(3)), None);
    assert_eq!(timed(doublings(8), |n| 1e4 + n * n), None);
    assert_eq!(timed(doublings(8), |_| f64::NAN), None);
}

#[test]
fn disturbed_medians_never_bring_a_wrong_class_or_one_outside_the_interval() {
    let mut random = fastrand::Rng::with_seed(6);
    let mut named = 0;
    for (class, power) in [(Linear, 1), (Quadratic, 2), (Cubic, 3)].repeat(300) {
        let reading = |n: f64| {
            let least = n.powi(power) * (0.98 + 0.04 * random.f64());
            let stall = if random.f64() < 0.1 { 2.0 } else { 1.03 };
            Reading::timed(n, least * stall, least)
        };
        let found = trend(doublings(20).map(reading)).unwrap();
        assert!(found.candidates.contains(&class) && found.allows(power.into()), "{found:?}");
        named += usize::from(found.class().is_some());
    }
    assert!(named > 800, "{named}");
}
