//! What every algorithm in the registry must do. A new entry is held to all of it.

use dicesum::BigUint;
use dicesum::registry::{self, Algorithm, Dice, FloatError, Numbers};
use num_traits::ToPrimitive;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Below this, `f64` has run out of exponent and no relative bound can hold.
const SMALLEST_TRUSTED: f64 = 1e-290;

fn dice(count: usize, faces: usize) -> Dice {
    Dice::new(count, faces).unwrap()
}

/// The algorithms that can solve `dice` quickly, by their own forecast.
fn within_reach(dice: Dice, numbers: Numbers) -> Vec<&'static Algorithm> {
    let quick = |algorithm: &&Algorithm| algorithm.cost(dice, numbers).seconds < 0.15;
    let algorithms = Vec::from_iter(registry::algorithms().iter().filter(quick));
    assert!(algorithms.len() >= 2, "{dice:?} is too large to be a fair test");
    algorithms
}

/// Reads each number below fⁿ as a roll, written in base f.
fn brute_force(dice: Dice) -> Vec<BigUint> {
    let (count, faces) = (dice.count() as u32, dice.faces());
    let mut row = vec![BigUint::ZERO; dice.totals()];
    for roll in 0..faces.pow(count) {
        row[(0..count).map(|die| roll / faces.pow(die) % faces).sum::<usize>()] += 1_u8;
    }
    row
}

/// Multiplies out (1 + x + … + x^(f−1))ⁿ as one integer, with an x so large that the coefficients
/// stand apart. No algorithm in the registry works this way.
fn packed_power(dice: Dice) -> Vec<BigUint> {
    let words = rolls(dice).to_u32_digits().len();
    let die: BigUint = (0..dice.faces()).map(|face| BigUint::ONE << (32 * words * face)).sum();
    die.pow(dice.count() as u32).to_u32_digits().chunks(words).map(BigUint::from_slice).collect()
}

fn rolls(dice: Dice) -> BigUint {
    BigUint::from(dice.faces()).pow(dice.count() as u32)
}

fn chance(ways: &BigUint, rolls: &BigUint) -> f64 {
    let shift = rolls.bits() + 64 - ways.bits();
    let scaled = ((ways << shift) / rolls).to_f64().unwrap();
    scaled * 0.5_f64.powi(64) * 0.5_f64.powi(shift as i32 - 64)
}

fn assert_floats_match(dice: Dice, expected: &[BigUint]) {
    let rolls = rolls(dice);
    let expected = Vec::from_iter(expected.iter().map(|ways| chance(ways, &rolls)));
    for algorithm in within_reach(dice, Numbers::Float) {
        let (name, row) = (algorithm.name, algorithm.float(dice).into_vec());
        assert_eq!(row.len(), expected.len(), "{name} on {dice:?}");
        for (k, (found, expected)) in row.iter().zip(&expected).enumerate() {
            let allowed = match algorithm.float_error(dice) {
                FloatError::Absolute(error) => error,
                FloatError::Relative(share) => {
                    assert!(*found >= 0.0, "{name} on {dice:?} at {k} is negative");
                    share * expected.max(SMALLEST_TRUSTED)
                }
                other => panic!("no check for {other:?}"),
            };
            let error = (found - expected).abs();
            assert!(error <= allowed, "{name} on {dice:?} at {k}: {found:e} for {expected:e}");
        }
    }
}

fn assert_all_match(dice: Dice, expected: &[BigUint]) {
    for algorithm in within_reach(dice, Numbers::Exact) {
        assert_eq!(algorithm.exact(dice).into_vec(), expected, "{} on {dice:?}", algorithm.name);
    }
    assert_floats_match(dice, expected);
}

#[test]
fn small_dice_match_brute_force() {
    for dice in (0..=5).flat_map(|count| (1..=8).map(move |faces| dice(count, faces))) {
        for numbers in Numbers::ALL {
            assert_eq!(within_reach(dice, numbers).len(), registry::algorithms().len());
        }
        assert_all_match(dice, &brute_force(dice));
    }
}

#[test]
fn any_number_of_one_faced_dice_has_one_total_and_fits_the_stack() {
    for algorithm in registry::algorithms() {
        let dice = dice(100_000, 1);
        assert_eq!(algorithm.exact(dice).into_vec(), [BigUint::ONE], "{}", algorithm.name);
        assert_eq!(algorithm.float(dice).into_vec(), [1.0], "{}", algorithm.name);
    }
}

#[test]
fn published_rows_are_reproduced() {
    let rows: [(usize, usize, &[u8]); 3] = [
        // OEIS A063260, A027907 and A008287.
        (3, 6, &[1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1]),
        (2, 3, &[1, 2, 3, 2, 1]),
        (3, 4, &[1, 3, 6, 10, 12, 12, 10, 6, 3, 1]),
    ];
    for (count, faces, row) in rows {
        assert_all_match(dice(count, faces), &Vec::from_iter(row.iter().map(|&ways| ways.into())));
    }
}

#[test]
fn published_largest_counts_are_reproduced() {
    let largest = [
        (11, 6, "25090131"),               // OEIS A018901
        (20, 6, "189456975899496"),        // OEIS A018901
        (10, 10, "432457640"),             // OEIS A025015
        (26, 6, "7766945604528200460"),    // OEIS A063419
        (30, 6, "9378595792117360310832"), // OEIS A063419
        (15, 16, "25491847538274240"),     // OEIS A077047
        (4, 10_000, "666666670000"),       // the tests of DnDGen's RollGen
    ];
    for (count, faces, ways) in largest {
        let dice = dice(count, faces);
        for algorithm in within_reach(dice, Numbers::Exact) {
            let found = algorithm.exact(dice).iter().max().unwrap();
            assert_eq!(found.to_string(), ways, "{} on {dice:?}", algorithm.name);
        }
    }
}

#[test]
fn sizes_on_both_sides_of_each_overflow_are_right() {
    // Where six-sided dice first break 32-, 64- and 128-bit totals and counts, a rounded FFT,
    // `f64` counts and an unmirrored window.
    for first_wrong in [12, 14, 16, 21, 23, 25, 27, 30, 50, 52] {
        for dice in [dice(first_wrong - 1, 6), dice(first_wrong, 6)] {
            assert_all_match(dice, &packed_power(dice));
        }
    }
}

#[test]
fn sizes_on_both_sides_of_the_ends_of_f64_are_right() {
    for count in [395, 396, 397, 398, 399, 415, 416] {
        assert_all_match(dice(count, 6), &packed_power(dice(count, 6)));
    }
}

#[test]
fn long_rows_and_wide_dice_keep_their_error_bounds() {
    let exact = registry::find("recurrence").unwrap();
    for dice in [dice(3000, 6), dice(5000, 2), dice(1500, 3), dice(100, 100), dice(3, 20_000)] {
        assert_floats_match(dice, &exact.exact(dice).into_vec());
    }
}

#[test]
fn no_bound_on_float_error_is_loose_enough_to_be_empty() {
    for algorithm in registry::algorithms() {
        match algorithm.float_error(dice(1000, 6)) {
            FloatError::Relative(share) => assert!(share < 1e-10, "{}", algorithm.name),
            FloatError::Absolute(error) => assert!(error < 1e-14, "{}", algorithm.name),
            other => panic!("no check for {other:?}"),
        }
    }
}

#[test]
fn results_are_the_same_at_any_thread_count() {
    let dice = dice(150, 6);
    for algorithm in registry::algorithms()
        .iter()
        .filter(|algorithm| algorithm.threads != registry::Threads::One)
    {
        let [one, two, five] = [1, 2, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| (algorithm.exact(dice).into_vec(), algorithm.float(dice).into_vec()))
        });
        assert!(one == two && one == five, "{}", algorithm.name);
    }
}

#[test]
fn memo_recurses_deeper_than_its_callers_stack_and_is_still_counted() {
    let (dice, small_stack) = (dice(1200, 2), std::thread::Builder::new().stack_size(64 << 10));
    let solve =
        move || ["memo", "memo-in-order"].map(|name| registry::find(name).unwrap().float(dice));
    let expected = registry::find("recurrence").unwrap().float(dice).get(600);
    for row in small_stack.spawn(solve).unwrap().join().unwrap() {
        assert!((row.get(600) / expected - 1.0).abs() < 1e-11);
    }
    // Each entry of each row is two additions and a division, but the total 1 has one face to try.
    let counted = registry::find("memo-in-order").unwrap().operations(dice, Numbers::Float);
    assert_eq!(counted.arithmetic, 3 * (1200 * 1203 / 2) - 1);
}

#[test]
fn names_are_distinct_and_variants_follow_their_algorithm() {
    let algorithms = registry::algorithms();
    for (index, algorithm) in algorithms.iter().enumerate() {
        let is_earlier = |name| algorithms[..index].iter().any(|earlier| earlier.name == name);
        assert!(!is_earlier(algorithm.name));
        assert!(algorithm.variant_of.is_none_or(is_earlier));
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn rows_have_the_right_sum_symmetry_mean_and_variance(count in 0..50_usize, faces in 1..24_usize) {
        let (dice, rolls) = (dice(count, faces), rolls(dice(count, faces)));
        for algorithm in within_reach(dice, Numbers::Exact) {
            let row = algorithm.exact(dice).into_vec();
            let moment = |power: u32| -> BigUint {
                row.iter().enumerate().map(|(k, ways)| ways * k.pow(power)).sum()
            };
            // Offsets have a mean of n(f − 1)/2 and a variance of n(f² − 1)/12.
            let span = count * (faces - 1);
            prop_assert_eq!(&moment(0), &rolls);
            prop_assert_eq!(moment(1) * 2_u8, &rolls * span);
            prop_assert_eq!(moment(2) * 12_u8, &rolls * (count * (faces * faces - 1) + 3 * span * span));
            prop_assert!(row.iter().eq(row.iter().rev()));
        }
        assert_floats_match(dice, &packed_power(dice));
    }
}
