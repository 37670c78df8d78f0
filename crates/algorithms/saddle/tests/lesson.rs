//! The lesson against exact rows, and against figures worked out to 60 digits.

use dicesum_core::{BigUint, Dice};
use dicesum_saddle::probability;
use num_traits::ToPrimitive;

/// The worst relative error over about 60 totals, both ends included, that pass `keep`.
fn worst_error(count: usize, faces: usize, keep: impl Fn(f64, f64) -> bool) -> f64 {
    let dice = Dice::new(count, faces).unwrap();
    let row: Vec<BigUint> = dicesum_recurrence::solve(dice);
    let outcomes: BigUint = row.iter().sum();
    let deviation = (count as f64 * (faces * faces - 1) as f64 / 12.0).sqrt();
    let spread = (0..row.len()).step_by(row.len() / 50 + 1);
    let ends = (0..row.len().min(5)).flat_map(|k| [k, row.len() - 1 - k]);
    let errors = spread.chain(ends).filter_map(|k| {
        let exact = ((&row[k] << 1020_u32) / &outcomes).to_f64().unwrap() * 0.5_f64.powi(1020);
        let deviations = (k as f64 - (row.len() - 1) as f64 / 2.0).abs() / deviation;
        keep(exact, deviations).then(|| (probability(dice, count + k) / exact - 1.0).abs())
    });
    errors.max_by(f64::total_cmp).unwrap()
}

#[test]
fn every_chance_in_the_stated_range_has_ten_digits() {
    for faces in [2, 3, 4, 6, 7, 20, 100] {
        for count in [1, 2, 3, 5, 9, 20, 50, 140, 380, 950] {
            if count * faces < 20_000 {
                let error = worst_error(count, faces, |exact, _| exact > 1e-290);
                assert!(error < 1e-10, "{count}d{faces}: {error:e}");
            }
        }
    }
}

#[test]
fn six_sided_dice_have_thirteen_digits_within_five_deviations() {
    for count in [1, 2, 3, 5, 8, 10, 12, 16, 32, 100, 1000, 3000] {
        let error = worst_error(count, 6, |_, deviations| deviations <= 5.0);
        assert!(error < 1e-13, "{count}d6: {error:e}");
    }
}

#[test]
fn huge_pools_keep_their_digits() {
    let found = probability(Dice::new(10_usize.pow(12), 20).unwrap(), 10_500_000_000_000);
    assert!((found / 6.91853657201434e-8 - 1.0).abs() < 1e-13, "{found:e}");

    // With 10¹⁵ coins the normal curve is off by (x⁴ − 6x² + 3) / 12n at x deviations: 2e-14 here.
    let (coins, above) = (10_usize.pow(15), 70_000_000);
    let variance = coins as f64 / 4.0;
    let normal = (-(above as f64).powi(2) / variance / 2.0).exp()
        / (std::f64::consts::TAU * variance).sqrt();
    let found = probability(Dice::new(coins, 2).unwrap(), coins / 2 * 3 + above);
    assert!((found / normal - 1.0).abs() < 1e-13, "{found:e}");
}

#[test]
fn certain_impossible_and_vanishing_totals() {
    let chance = |count, faces, total| probability(Dice::new(count, faces).unwrap(), total);
    assert_eq!([chance(0, 6, 0), chance(5, 1, 5)], [1.0; 2]);
    assert_eq!([chance(3, 4, 2), chance(3, 4, 13), chance(0, 6, 1)], [0.0; 3]);
    assert_eq!(chance(1_000_000, 6, 1_000_001), 0.0);
}
