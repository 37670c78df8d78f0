//! Pools that no table could hold.

use std::ops::RangeInclusive;

use dicesum::registry::{self, Numbers};
use dicesum::{Column, Cost, Precision, Probability, Solver};

use crate::{pool, relative_error};

const QUADRILLION: i64 = 1_000_000_000_000_000;

fn chance(text: &str, totals: RangeInclusive<i64>) -> Probability {
    Solver::new().chances(&pool(text), &[totals]).unwrap().remove(0)
}

#[track_caller]
fn assert_is(chance: &Probability, truth: &str) {
    let printed = chance.format(Precision::Digits(17));
    assert!(relative_error(&printed, truth) < 1e-13, "{printed} for {truth}");
}

#[test]
fn fair_dice_agree_with_a_trial_at_sixty_digits() {
    assert_is(&chance("1000000000d6", 3_500_100_000..=i64::MAX), "0.0320394183950784");
    let middle = 10_500_000_000_000;
    assert_is(&chance("1000000000000d20", middle..=middle), "6.91853657201434e-8");
    let fours = 4 * QUADRILLION..=4 * QUADRILLION;
    assert_is(&chance("1000000000000000d6", fours), "1.05727159965812e-18784634923031");
}

/// The truths are sums of C(n, k)·pᵏ·qⁿ⁻ᵏ, by MPFR's log-gamma at 300 bits.
#[test]
fn two_faces_agree_with_the_binomial_formula() {
    let n = QUADRILLION;
    let (biased, lopsided) = ("{0:0.7,1:0.3}", "{0:1,1:999999999999999999}");
    for (count, die, first, width, truth) in [
        (41_000_000, biased, 12_300_000, 1, "0.000135959164403771"),
        (n, biased, 3 * n / 10, 1, "2.7529632787052887e-8"),
        (n, biased, 3 * n / 10 + 100_000_000, 3, "3.7720485535918164e-18"),
        (n, biased, n / 7, 1, "4.9773410721246739e-29358818199560"),
        (n, biased, n - 5, 6, "1.5776029450320069e-522878745280263"),
        (n, "{0,1}", n / 2 - 1_234_567, 1000, "2.5154591424445511e-5"),
        (n, "{0:1000000000000000,1:3}", 7, 1, "2.1604031452483462e-2"),
        (n, lopsided, 1, 1, "1e-17999999999999967"),
        (n, lopsided, n - 2, 2, "9.9950000008329168e-4"),
        (n, "{0:999999999999999999,1}", n / 2, 1, "3.9530895549026739e-8698970004336027"),
        (100 * n, "{0,1}", 100 * n / 3, 1, "1.5407043143204302e-2459540472030631"),
    ] {
        assert_is(&chance(&format!("{count}d{die}"), first..=first + width - 1), truth);
    }
}

#[test]
fn the_lowest_total_of_the_most_lopsided_pool_prints_every_digit() {
    for count in (0..40).map(|less| QUADRILLION - less) {
        let lowest = chance(&format!("{count}d{{0:1,1:999999999999999999}}"), 0..=0);
        assert_eq!(lowest.to_string(), format!("1e-{}", 18 * count));
    }
}

#[test]
fn a_contest_of_coins_is_one_binomial() {
    // n coins less n coins is 2n coins less n, and Stirling's formula gives its middle.
    let coins = pool("500000000000000d2");
    let contest = coins.versus(&coins).unwrap();
    let tie = (std::f64::consts::PI * 5e14).sqrt().recip();
    assert_is(&contest.tie, &tie.to_string());
    assert_is(&contest.win, &((1.0 - tie) / 2.0).to_string());
    assert_is(&contest.lose, &((1.0 - tie) / 2.0).to_string());
}

/// A die of 2f faces is a die of f faces, doubled, plus a coin. The two take different code.
#[test]
fn wide_dice_agree_with_the_same_dice_in_pieces() {
    let pieces = (0..9).map(|bit| format!("{QUADRILLION}d{{0,{}}}", 1 << bit));
    let pieces = format!("{}+{QUADRILLION}", pieces.collect::<Vec<_>>().join("+"));
    for total in [100 * QUADRILLION, 256_500_000_000_000_000, 256_500_020_000_000_000] {
        let whole = chance(&format!("{QUADRILLION}d512"), total..=total + 9);
        assert_is(&chance(&pieces, total..=total + 9), &whole.format(Precision::Digits(17)));
    }
}

#[test]
fn one_wide_die_among_many_small_ones_flattens_the_row() {
    // The small dice fit well within the wide one, so each total is as likely as one of its faces.
    let pool = "1000000000d6+d100000000";
    assert_is(&chance(pool, 3_550_000_000..=3_550_000_000), "1e-8");
    assert_is(&chance(pool, 0..=3_525_000_000), "0.25");
}

/// The far faces are too far for the near ones to blur them, so a total counts the far faces.
#[test]
fn dice_with_a_far_face_are_a_binomial_in_that_face() {
    let jagged = chance("100000d{0,2,5,20000}", 0..=25_100 * 20_000 + 185_000);
    assert_is(&jagged, &chance("100000d{0:3,1}", 0..=25_100).format(Precision::Digits(17)));
}

#[test]
fn impossible_and_certain_totals_need_no_work_under_any_settings() {
    let (stepped, fair) = (pool("99999999999999999d{1,4,10}"), pool("99999999999999999d6"));
    let off_the_step = stepped.lowest() + 3_000_001..=stepped.lowest() + 3_000_002;
    let naive = Solver::new().algorithm(registry::find("naive").unwrap());
    for (solver, pool, impossible) in [
        (Solver::new(), &stepped, off_the_step.clone()),
        (Solver::new().numbers(Numbers::Exact), &stepped, off_the_step.clone()),
        (Solver::new().columns(&[Column::Fraction]), &stepped, off_the_step),
        (Solver::new().precision(Precision::Digits(50)), &fair, 0..=5),
        (naive, &crate::pool("1000000000000d6"), 0..=5),
    ] {
        let chances = solver.chances(pool, &[impossible, 0..=i64::MAX]).unwrap();
        let forms = |chance: &Probability| (chance.fraction().unwrap(), format!("{chance:.1}"));
        assert_eq!(forms(&chances[0]), ("0".into(), "0.0".into()));
        assert_eq!(forms(&chances[1]), ("1".into(), "1.0".into()));
    }
    let ways = Solver::new().columns(&[Column::Ways]);
    assert_eq!(ways.chances(&fair, &[..5]).unwrap()[0].ways(), Some(&0_u8.into()));
    assert!(ways.chances(&fair, &[0..]).is_err());
    assert_eq!(chance("3d6", 0..=99).ways(), Some(&216_u8.into()));
}

#[test]
fn a_total_that_needs_a_very_rare_face_is_not_lost_among_its_neighbours() {
    // An odd total needs the face 1. Beside it, the other 10⁹ dice are coins that must split evenly.
    let odd = chance(
        "1000000001d{0:10000000000000000,1,2:10000000000000000}",
        1_000_000_001..=1_000_000_001,
    );
    let even_split = chance("1000000000d{0,1}", 500_000_000..=500_000_000).to_f64();
    let one_rare_face = 1_000_000_001.0 / 2e16 * (-5e-8_f64).exp();
    assert_is(&odd, &(one_rare_face * even_split).to_string());
}

/// These limits leave no time for a row.
fn at_once() -> Solver {
    Solver::new().limits(Cost::new(0.1, 1e7))
}

#[test]
fn giant_fair_dice_need_no_row() {
    for (text, totals, truth) in [
        ("d1000000000+10d6", 500_000_035..=500_000_035, "1e-9"),
        // Six of the 3·10⁸ rolls total less than 5.
        ("d50000000+d6", 5..=i64::MAX, "0.99999998"),
        // Two giants make a triangle, shifted by the mean of the rest: 10⁹ − 1 ways out of 10²⁰.
        ("2d10000000000+1000000d{0:7,1:3}", 1_000_300_000..=1_000_300_000, "9.99999999e-12"),
        // The rest's variance adds to the triangle's area: (10¹⁸ − 10⁹ + 210,000) / 2.
        ("2d10000000000+1000000d{0:7,1:3}", 0..=1_000_300_000, "4.9999999950010500e-3"),
        // At the giant's edge, half of the symmetric rest is in reach.
        ("d1000000000000+1000000001d6", 3_500_000_004..=3_500_000_004, "5e-13"),
    ] {
        assert_is(&at_once().chances(&pool(text), &[totals]).unwrap()[0], truth);
    }
    let exact = at_once().columns(&[Column::Fraction]);
    let chances = exact.chances(&pool("d1000000000+100d6"), &[..=500_000_350]).unwrap();
    assert_eq!(chances[0].fraction().unwrap(), "1/2");
}

#[test]
fn totals_near_either_end_need_no_row() {
    let near = |text, totals| at_once().chances(&pool(text), &[totals]).unwrap().remove(0);
    assert_eq!(near("10000d{0,1,1000}", 9_999_999..=9_999_999).to_string(), "0");
    assert_eq!(near("1000000000d{0,3,5}", 7..=7).to_string(), "0");
    assert_eq!(near("1000000000d{0,3,5}", 4_999_999_997..=4_999_999_997).to_string(), "0");
    // All zeros, or one 3, or one 5: 2n + 1 times the chance of all zeros, which is 3⁻ⁿ.
    assert_is(&near("100000000d{0,3,5}", 0..=5), "6.7462705517757850e-47712118");
    let ways = Solver::new().limits(Cost::new(1.0, 1e7)).columns(&[Column::Ways]);
    let top = ways.chances(&pool("10000d{0,1,1000}"), &[9_999_000..]).unwrap();
    assert_eq!(top[0].ways(), Some(&20_001_u32.into()));
}
