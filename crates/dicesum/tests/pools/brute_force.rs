//! Random small pools, against a tally of every roll.

use std::collections::BTreeMap;

use dicesum::registry::{self, Numbers};
use dicesum::{BigUint, Column, Precision, Probability, Solver};
use num_integer::Integer;
use proptest::prelude::*;

use crate::{cells, pool, seeded};

/// The ways for each total.
type Tally = BTreeMap<i64, u128>;

/// A die as it is typed, and its faces with their weights.
fn dice() -> impl Strategy<Value = (String, Vec<(i64, u128)>)> {
    let face = prop_oneof![4 => -6..12_i64, 1 => -1000..1000_i64];
    let listed = prop::collection::vec((face, 1..5_u128), 1..5).prop_map(|faces| {
        let items: Vec<_> = faces.iter().map(|(face, weight)| format!("{face}:{weight}")).collect();
        (format!("{{{}}}", items.join(",")), faces)
    });
    let numbered = (1..7_i64)
        .prop_map(|faces| (faces.to_string(), (1..=faces).map(|face| (face, 1)).collect()));
    prop_oneof![3 => numbered, 3 => listed, 1 => Just(("F".to_owned(), vec![(-1, 1), (0, 1), (1, 1)]))]
}

/// A pool as it is typed, and its tally.
pub(crate) fn pools() -> impl Strategy<Value = (String, Tally)> {
    let terms = prop::collection::vec((any::<bool>(), 0..3_usize, dice()), 1..4);
    (terms, -20..20_i64).prop_map(|(terms, constant)| {
        let (mut text, mut rolls) = (constant.to_string(), vec![(constant, 1)]);
        for (subtracted, count, (name, faces)) in terms {
            let (symbol, sign) = if subtracted { ('-', -1) } else { ('+', 1) };
            text += &format!(" {symbol} {count}d{name}");
            for _ in 0..count {
                let roll = |(total, ways): (i64, u128)| {
                    faces.iter().map(move |(face, weight)| (total + sign * face, ways * weight))
                };
                rolls = rolls.into_iter().flat_map(roll).collect();
            }
        }
        let mut tally = Tally::new();
        rolls.into_iter().for_each(|(total, ways)| *tally.entry(total).or_default() += ways);
        (text, tally)
    })
}

fn ways_where(tally: &Tally, wanted: impl Fn(i64) -> bool) -> u128 {
    tally.iter().filter(|&(&total, _)| wanted(total)).map(|(_, ways)| ways).sum()
}

fn reduced(above: i128, below: i128) -> String {
    let common = above.gcd(&below);
    format!("{}/{}", above / common, below / common).trim_end_matches("/1").to_owned()
}

fn ways(chance: &Probability) -> u128 {
    chance.ways().unwrap().try_into().unwrap()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_distribution_is_the_tally((text, tally) in pools(), first in -30..40_i64, last in -30..2000_i64) {
        let (pool, rolls) = (pool(&text), ways_where(&tally, |_| true));
        prop_assert_eq!(pool.rolls().map(u128::from), Some(rolls));
        let distribution = pool.distribution().unwrap();
        let found: Tally = distribution.iter().map(|(total, chance)| (total, ways(&chance))).collect();
        prop_assert_eq!(&found, &tally);

        let within = ways_where(&tally, |total| (first..last).contains(&total));
        prop_assert_eq!(ways(&distribution.between(first..last)), within);
        prop_assert_eq!(distribution.between(first..last).to_f64(), within as f64 / rolls as f64);
        prop_assert_eq!(ways(&distribution.at_most(first)), ways_where(&tally, |total| total <= first));
        // One range is counted alone, and many in a single pass.
        for count in [1, 30] {
            let ranges: Vec<_> = (first..first + count).map(|start| start..last).collect();
            let chances = Solver::new().numbers(Numbers::Exact).chances(&pool, &ranges).unwrap();
            for (chance, range) in chances.iter().zip(&ranges) {
                let within = ways_where(&tally, |total| range.contains(&total));
                prop_assert_eq!(chance.fraction().unwrap(), reduced(within as i128, rolls as i128));
            }
        }
    }

    #[test]
    fn every_column_of_a_table_is_right_in_both_kinds_of_number((text, tally) in pools()) {
        let (pool, rolls) = (pool(&text), ways_where(&tally, |_| true));
        let counts = cells(&Solver::new(), &pool, &[Column::Total, Column::Ways, Column::Fraction]);
        let row = |(total, &ways): (&i64, &u128)| {
            vec![total.to_string(), ways.to_string(), reduced(ways as i128, rolls as i128)]
        };
        prop_assert_eq!(counts, tally.iter().map(row).collect::<Vec<_>>());

        for numbers in Numbers::ALL {
            let solver = Solver::new().numbers(numbers).precision(Precision::Digits(17));
            let rows = cells(&solver, &pool, &[Column::Probability, Column::AtLeast, Column::AtMost]);
            prop_assert_eq!(rows.len(), tally.len());
            for (row, (&total, &ways)) in rows.iter().zip(&tally) {
                let tails = [ways_where(&tally, |t| t >= total), ways_where(&tally, |t| t <= total)];
                for (cell, ways) in row.iter().zip([ways, tails[0], tails[1]]) {
                    let share = cell.parse::<f64>().unwrap() * rolls as f64 / ways as f64;
                    prop_assert!((share - 1.0).abs() < 1e-12, "{cell} at {total}");
                }
            }
        }
    }

    #[test]
    fn the_summary_follows_its_definitions((text, tally) in pools()) {
        let summary = pool(&text).summary().unwrap();
        let moment = |power| tally.iter().map(|(&t, &ways)| i128::from(t).pow(power) * ways as i128).sum();
        let [rolls, first, second]: [i128; 3] = [0, 1, 2].map(moment);
        prop_assert_eq!(summary.mean.fraction().unwrap(), reduced(first, rolls));
        let spread = second * rolls - first * first;
        prop_assert_eq!(summary.variance.fraction().unwrap(), reduced(spread, rolls * rolls));
        let deviation: f64 = format!("{:.9}", summary.standard_deviation).parse().unwrap();
        prop_assert!((deviation - (spread as f64).sqrt() / rolls as f64).abs() < 0.51e-9);

        let is_past_half = |total: &i64| 2 * ways_where(&tally, |t| t <= *total) >= rolls as u128;
        prop_assert_eq!(Some(summary.median), tally.keys().copied().find(is_past_half));
        let most = tally.values().max();
        let modes: Vec<i64> = tally.keys().copied().filter(|total| tally.get(total) == most).collect();
        prop_assert_eq!(summary.most_likely.into_iter().flatten().collect::<Vec<_>>(), modes);
    }

    #[test]
    fn a_contest_counts_every_pair_of_rolls((ours, our_tally) in pools(), (theirs, their_tally) in pools()) {
        let pairs = |outcome: fn(&i64, &i64) -> bool| -> BigUint {
            let against = |(total, ways): (&i64, &u128)| ways * ways_where(&their_tally, |t| outcome(total, &t));
            our_tally.iter().map(against).sum()
        };
        let contest = Solver::new().numbers(Numbers::Exact).contest(&pool(&ours), &pool(&theirs)).unwrap();
        prop_assert_eq!(contest.win.ways(), Some(&pairs(i64::gt)));
        prop_assert_eq!(contest.tie.ways(), Some(&pairs(i64::eq)));
        prop_assert_eq!(contest.lose.ways(), Some(&pairs(i64::lt)));
    }
}

#[test]
fn every_algorithm_takes_shifted_and_subtracted_fair_dice() {
    let pool = pool("d3 - dF + d{7,5,6} + 0d20 + 1");
    for algorithm in registry::algorithms() {
        let solver = Solver::new().algorithm(algorithm);
        let rows = cells(&solver, &pool, &[Column::Total, Column::Ways]).concat().join(" ");
        assert_eq!(rows, "6 1 7 3 8 6 9 7 10 6 11 3 12 1", "{}", algorithm.name);
        let in_floats = solver.numbers(Numbers::Float).distribution(&pool).unwrap();
        assert_eq!(format!("{:.6}", in_floats.at_least(11)), "0.148148");
    }
}
