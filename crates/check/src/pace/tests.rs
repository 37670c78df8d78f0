//! The rule, on made-up times.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::runner::Input;

const START_UP: f64 = 0.1;

/// The powers of √2 up to `largest`.
fn rungs(largest: usize) -> Vec<usize> {
    let rungs = (0..).map(|step| (f64::from(step) / 2.0).exp2().round() as usize);
    let mut rungs = Vec::from_iter(rungs.take_while(|&n| n <= largest));
    rungs.dedup();
    rungs
}

fn candidates(largest: usize, subject: &Subject, time: impl Fn(f64) -> Time) -> Vec<Class> {
    let times = Vec::from_iter(rungs(largest).into_iter().map(|n| (n, [time(n as f64)])));
    let samples = Vec::from_iter(times.iter().map(|(n, time)| (*n, &time[..])));
    Pace::of(&samples, None, subject).candidates
}

fn of_function(largest: usize, seconds: impl Fn(f64) -> f64) -> Vec<Class> {
    let subject = Subject::Function { name: "f".into(), warm_up: 20e-6 };
    candidates(largest, &subject, |n| Time::wall(1e-5 + seconds(n)))
}

fn program(warm_up: f64) -> Subject {
    Subject::Program { input: Input::Standard, warm_up }
}

#[test]
fn a_clear_power_is_named_and_one_between_two_classes_is_not() {
    let of_power = |power| of_function(4096, |n| (n / 4096.0).powf(power));
    assert_eq!(of_power(1.0), [Class::Linear]);
    assert_eq!(of_power(2.0), [Class::Quadratic]);
    assert_eq!(of_power(2.5), [Class::Quadratic, Class::Cubic]);
    assert_eq!(of_power(3.0), [Class::Cubic]);
    assert_eq!(of_power(4.0), [Class::Quartic]);
}

#[test]
fn a_power_above_the_fourth_is_named_neither_quartic_nor_exponential() {
    let higher = [Class::Quartic, Class::Exponential];
    for (largest, power) in [(45, 4.6), (45, 5.2), (45, 6.0), (91, 5.0), (256, 5.0), (128, 6.0)] {
        let open = of_function(largest, |n| (n / largest as f64).powf(power));
        assert_eq!(open, higher, "n^{power} up to {largest}");
    }
    let handfuls = |n: f64| (1..=5).map(|k| (n + f64::from(k)) / f64::from(k)).product::<f64>();
    for largest in [16, 23, 32, 45, 64, 91] {
        assert!(of_function(largest, |n| 1e-6 * handfuls(n)).ends_with(&higher), "to {largest}");
    }
    assert_eq!(of_function(32, |n| 1e-9 * n.exp2()), [Class::Exponential]);
}

#[test]
fn a_slow_spell_or_a_cache_can_add_a_candidate_but_not_remove_the_truth() {
    for (truth, power) in [(Class::Linear, 1), (Class::Quadratic, 2), (Class::Cubic, 3)] {
        let work = |n: f64| (n / 4096.0).powi(power);
        for at in rungs(4096).into_iter().map(|n| n as f64) {
            let spell = of_function(4096, |n| work(n) * if n == at { 2.0 } else { 1.0 });
            let cache = of_function(4096, |n| work(n) * if n >= at { 3.0 } else { 1.0 });
            assert!(spell.contains(&truth) && spell.len() <= 3, "{truth:?}, at {at}: {spell:?}");
            assert!(cache.contains(&truth), "{truth:?}, from {at}: {cache:?}");
        }
    }
}

#[test]
fn a_transform_is_never_called_linear() {
    let cost = |size: f64| 1e-8 * size * size.log2();
    let padded = |n: f64| cost((5.0 * n).log2().ceil().exp2());
    for largest in [4096, 65_536, 262_144] {
        let both = [Class::Linear, Class::Linearithmic];
        assert_eq!(of_function(largest, padded), both);
        // The calls of a recursive transform can cost so much that its log n does not show.
        assert_eq!(of_function(largest, |n| 1e-6 * (5.0 * n).log2().ceil().exp2()), both);
        assert_eq!(of_function(largest, |n| cost(5.0 * n)), both);
    }
}

#[test]
fn warm_up_does_not_pass_for_linear_growth() {
    // The compiler's share grows like n until it has done its work.
    let time = |n: f64| Time::wall(START_UP + (n / 2000.0).min(0.2) + 1e-7 * n * n);
    let early = candidates(512, &program(2.5), time);
    assert!(early.len() > 1 && early.contains(&Class::Quadratic));
    assert_eq!(candidates(16_384, &program(2.5), time), [Class::Quadratic]);
}

#[test]
fn the_processor_is_believed_on_a_busy_machine_but_not_for_a_program_that_waits() {
    let work = |n: f64| START_UP + 1e-6 * n * n;
    let busy = |n: f64| Time { wall: work(n) * (1.0 + n / 200.0), processor: Some(work(n)) };
    let waits = |n: f64| Time { wall: work(n), processor: Some(START_UP + 1e-6 * n) };
    assert_eq!(candidates(1024, &program(0.0), busy), [Class::Quadratic]);
    assert_eq!(candidates(1024, &program(0.0), waits), [Class::Quadratic]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_candidates_are_neighbours_and_hold_the_truth(
        (truth, power) in prop::sample::select(&[(Class::Linear, 1), (Class::Quadratic, 2), (Class::Cubic, 3)]),
        largest in 1_usize..20_000,
        top_seconds in -4.0..1.0_f64,
        warm_up in 0.0..START_UP,
        noise in prop::collection::vec(1.0..1.15_f64, 64),
    ) {
        let time = |n: f64| {
            let work = 10_f64.powf(top_seconds) * (n / largest as f64).powi(power);
            // The interpreter is ten times slower, until the compiler takes over.
            let seconds = START_UP + work + (10.0 * work).min(warm_up);
            Time::wall(seconds * noise[(2.0 * n.log2()).round() as usize])
        };
        let open = candidates(largest, &program(1.0), time);
        prop_assert!(open.contains(&truth), "{open:?}");
        prop_assert!(BANDS.map(|band| band.0).windows(open.len()).any(|run| run == open));
    }
}
