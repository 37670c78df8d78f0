//! Values that others have published, each with its source.

use dicesum::Precision::{Decimals, Digits};
use dicesum::{BigUint, Probability};

use crate::{distribution, pool, relative_error};

fn ways(chance: Probability) -> String {
    chance.ways().unwrap().to_string()
}

fn each_total(text: &str, show: impl Fn(Probability) -> String) -> Vec<String> {
    distribution(text).iter().map(|(_, chance)| show(chance)).collect()
}

#[test]
fn whole_rows_of_ways() {
    for (source, text, expected) in [
        ("OEIS A063260", "3d6", "1,3,6,10,15,21,25,27,27,25,21,15,10,6,3,1"),
        (
            "OEIS A063260",
            "4d6",
            "1,4,10,20,35,56,80,104,125,140,146,140,125,104,80,56,35,20,10,4,1",
        ),
        ("OEIS A027907", "2d3", "1,2,3,2,1"),
        ("OEIS A008287", "3d4", "1,3,6,10,12,12,10,6,3,1"),
        ("dyce's docs", "1d{1,2,2,3,3,4}+1d{1,3,4,5,6,8}", "1,2,3,4,5,6,5,4,3,2,1"),
    ] {
        assert_eq!(each_total(text, ways).join(","), expected, "{source}");
    }
}

#[test]
fn ways_for_the_most_likely_total() {
    for (source, text, expected) in [
        ("OEIS A018901", "11d6", "25090131"),
        ("OEIS A018901", "20d6", "189456975899496"),
        ("OEIS A025015", "10d10", "432457640"),
        ("OEIS A063419", "26d6", "7766945604528200460"),
        ("OEIS A063419", "30d6", "9378595792117360310832"),
        ("OEIS A077047", "15d16", "25491847538274240"),
        ("DnDGen RollGen's tests", "4d10000", "666666670000"),
        ("DnDGen RollGen's tests", "2d20+2d12", "2308"),
    ] {
        let most_likely = *pool(text).summary().unwrap().most_likely[0].start();
        assert_eq!(ways(distribution(text).exactly(most_likely)), expected, "{source}");
    }
}

#[test]
fn ways_for_one_total() {
    for (source, text, total, expected) in [
        ("TopCoder's Catan", "20d6", 70, "189456975899496"),
        ("Galileo, through a secondary source", "3d6", 9, "25"),
        ("Galileo, through a secondary source", "3d6", 10, "27"),
    ] {
        assert_eq!(ways(distribution(text).exactly(total)), expected, "{source}");
    }
}

#[test]
fn leetcode_1155_ways_modulo_a_prime() {
    let chance = distribution("30d30").exactly(500);
    assert_eq!(chance.ways().unwrap() % 1_000_000_007_u32, BigUint::from(222_616_187_u32));
}

#[test]
fn whole_rows_of_rounded_probabilities() {
    let two_dice =
        "0.02778,0.05556,0.08333,0.11111,0.13889,0.16667,0.13889,0.11111,0.08333,0.05556,0.02778";
    for (source, text, lowest, decimals, expected) in [
        ("LeetCode Offer 60", "1d6", 1, 5, "0.16667,0.16667,0.16667,0.16667,0.16667,0.16667"),
        ("LeetCode Offer 60", "2d6", 2, 5, two_dice),
        ("LintCode's Dices Sum", "1d6", 1, 2, "0.17,0.17,0.17,0.17,0.17,0.17"),
        (
            "LintCode's Dices Sum",
            "2d6",
            2,
            2,
            "0.03,0.06,0.08,0.11,0.14,0.17,0.14,0.11,0.08,0.06,0.03",
        ),
    ] {
        let round =
            |(total, chance): (i64, Probability)| (total, chance.format(Decimals(decimals)));
        let found: Vec<_> = distribution(text).iter().map(round).collect();
        let expected: Vec<_> = (lowest..).zip(expected.split(',').map(String::from)).collect();
        assert_eq!(found, expected, "{source}");
    }
}

#[test]
fn cses_1725_a_range() {
    assert_eq!(distribution("2d6").between(9..=10).format(Decimals(6)), "0.194444");
}

#[test]
fn project_euler_205_one_pool_against_another() {
    assert_eq!(distribution("9d4-6d6").at_least(1).format(Decimals(7)), "0.5731441");
    assert_eq!(pool("9d4").versus(&pool("6d6")).unwrap().win.format(Decimals(7)), "0.5731441");
}

#[test]
fn uva_10759_reduced_fractions() {
    for (text, total, expected) in [
        ("3d6", 9, "20/27"),
        ("1d6", 7, "0"),
        ("24d6", 24, "1"),
        ("24d6", 56, "789532654692658645/789730223053602816"),
    ] {
        assert_eq!(distribution(text).at_least(total).fraction().unwrap(), expected);
    }
}

#[test]
fn kattis_dice_cup_most_likely_totals() {
    assert_eq!(pool("1d6+1d4").summary().unwrap().most_likely, [5..=7]);
}

#[test]
fn an_online_judges_samples_of_pool_against_pool() {
    for (text, expected) in [
        ("1d6-1d6", "0.41666666666666663"),
        ("200d{1,3,8,18,45,100}-200d{1,4,10,21,53,100}", "0.25240407058279035"),
        ("100d{1,1,1,1,1,2}-199d{1,1,1,1,1,1}", "1.5306467074865068e-78"),
    ] {
        let found = distribution(text).at_least(1).format(Digits(17));
        assert!(relative_error(&found, expected) < 1e-12, "{text}: {found}");
    }
}

#[test]
fn math_stackexchange_1646101_a_die_with_two_sixes() {
    let mut fractions = each_total("3d{1,2,3,4,5,6,6}", |chance| chance.fraction().unwrap());
    fractions.reverse();
    assert_eq!(
        fractions.join(" "),
        "8/343 12/343 18/343 25/343 33/343 6/49 40/343 39/343 36/343 31/343 24/343 15/343 10/343 \
         6/343 3/343 1/343"
    );
}

#[test]
fn icepools_tests_of_mean_and_variance() {
    assert_eq!(pool("1d6").summary().unwrap().mean.to_f64(), 3.5);
    assert_eq!(pool("1d8").summary().unwrap().variance.to_f64(), 63.0 / 12.0);
}

#[test]
fn anydices_percentages() {
    let rising = [
        0.260416666667,
        0.78125,
        1.5625,
        2.60416666667,
        3.90625,
        5.46875,
        7.03125,
        8.59375,
        9.63541666667,
        10.15625,
    ];
    let mixed: Vec<f64> = rising.iter().chain(rising.iter().rev()).copied().collect();
    for (text, lowest, percentages) in [("2d8+1d6-2", 1, mixed), ("0d6", 0, vec![100.0])] {
        let found: Vec<_> = distribution(text).iter().collect();
        assert_eq!(found.len(), percentages.len());
        for ((total, chance), (expected_total, percent)) in
            found.iter().zip((lowest..).zip(percentages))
        {
            assert_eq!(*total, expected_total);
            assert!((100.0 * chance.to_f64() / percent - 1.0).abs() < 1e-10, "{text} at {total}");
        }
    }
}
