//! Pools beyond `f64`: floats against exact numbers and closed forms.

use dicesum::Precision::{Decimals, Digits};
use dicesum::registry::{self, Numbers};
use dicesum::{Column, Solver};

use crate::{cells, distribution, pool, relative_error};

#[test]
fn float_columns_are_within_a_trillionth_in_both_tails() {
    let columns = [Column::Probability, Column::AtLeast, Column::AtMost];
    for text in ["1500d6", "2000d{0:999,1:1}", "300d{1:50,2,9}-200d8+3dF", "40d{1,2,1000000}"] {
        let table = |numbers| {
            cells(&Solver::new().numbers(numbers).precision(Digits(17)), &pool(text), &columns)
        };
        let (floats, exact) = (table(Numbers::Float).concat(), table(Numbers::Exact).concat());
        assert_eq!(floats.len(), exact.len());
        for (float, exact) in floats.iter().zip(&exact) {
            assert!(relative_error(float, exact) < 1e-12, "{text}: {float} for {exact}");
        }
    }
}

#[test]
fn a_million_dice_keep_both_ends() {
    // 6^−1000000, and that times 1000001, from Python's decimal module.
    let million = distribution("1000000d6");
    assert!(!million.is_exact());
    for (chance, truth) in [
        (million.exactly(1_000_000), "5.6184478789369346e-778152"),
        (million.at_least(5_999_999), "5.6184534973848136e-778146"),
    ] {
        assert!(relative_error(&chance.format(Digits(17)), truth) < 1e-12, "{chance}");
        assert_eq!(chance.to_f64(), 0.0);
        assert!(chance.log10().is_finite());
    }
    assert_eq!(million.at_least(i64::MIN).to_string(), "1");
    assert_eq!(million.at_least(i64::MAX).to_string(), "0");
}

#[test]
fn ways_fractions_and_many_digits_switch_to_exact() {
    let is_exact = |solver: Solver| {
        let chances = solver.chances(&pool("15000d6+15000d8"), &[..=120_000]).unwrap();
        chances[0].ways().is_some()
    };
    assert!(!is_exact(Solver::new()));
    assert!(is_exact(Solver::new().columns(&[Column::Ways])));
    assert!(is_exact(Solver::new().columns(&[Column::Fraction])));
    assert!(is_exact(Solver::new().precision(Digits(13))));
    assert!(is_exact(Solver::new().precision(Decimals(13))));
}

#[test]
fn a_binomial_has_its_known_median_and_modes() {
    // With chance p of a 1, the mode is ⌊(n+1)p⌋, tied with the total below if that is whole.
    // The median is np when that is whole.
    let single = pool("30000d{0:2,1:1}").summary().unwrap();
    assert_eq!((single.median, single.most_likely), (10_000, vec![10_000..=10_000]));
    let tied = pool("30002d{0:2,1:1}").summary().unwrap();
    assert_eq!(tied.most_likely, [10_000..=10_001]);
    assert_eq!(
        pool("3000000002d{0:2,1:1}").summary().unwrap().most_likely,
        [1_000_000_000..=1_000_000_001]
    );
    // Two of those dice at a time are no binomial to the formula, so exact numbers find the tie.
    assert_eq!(pool("15001d{0:4,1:4,2:1}").summary().unwrap().most_likely, tied.most_likely);
}

#[test]
fn a_near_tie_in_a_summary_is_settled_by_long_floats() {
    // The fair dice tie at 350003 and 350004, and the last die tips that upwards by a hair.
    let summary = pool("100001d6+1d{0:1000000000000,1:1}").summary().unwrap();
    assert_eq!((summary.median, summary.most_likely), (350_004, vec![350_004..=350_004]));
}

#[test]
fn a_giant_die_has_a_flat_top_beside_any_dice() {
    let summary = pool("1000000d{0:7,1:3}+d1000000000000").summary().unwrap();
    assert_eq!(summary.most_likely, [1_000_001..=1_000_000_000_000]);
    assert_eq!(summary.median, 500_000_300_000);
}

#[test]
fn fair_dice_have_a_summary_at_any_size() {
    let summary = pool("999999999999d6").summary().unwrap();
    assert_eq!(summary.mean.format(Decimals(1)), "3499999999996.5");
    assert_eq!(summary.most_likely, [3_499_999_999_996..=3_499_999_999_997]);
    assert_eq!(pool("d1000000000000").summary().unwrap().most_likely, [1..=1_000_000_000_000]);
}

#[test]
fn floats_that_lose_tails_come_with_a_caveat() {
    let caveat = |name, text| {
        let solver = Solver::new().algorithm(registry::find(name).unwrap());
        assert_eq!(solver.caveat(&pool(text)), None);
        solver.numbers(Numbers::Float).caveat(&pool(text)).unwrap_or_default()
    };
    assert!(caveat("fft", "3d6").contains("loses the tails"));
    assert!(caveat("rolling", "416d6").contains("loses the tails"));
    assert_eq!(caveat("rolling", "100d6"), "");
    assert_eq!(caveat("tuned", "1000000d6"), "");
}
