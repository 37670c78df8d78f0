//! The lowest total that a share of all rolls do not exceed.

use dicesum::registry::Numbers;
use dicesum::{BigUint, Cost, Error, ParseErrorKind, Pool, Share, Solver};

use crate::pool;

fn quantile(pool: &Pool, share: &str) -> i64 {
    let quantile = Solver::new().quantile(pool, &share.parse().unwrap()).unwrap();
    quantile.total
}

#[test]
fn every_share_of_a_small_pool_lands_where_counting_says_ties_included() {
    for text in ["3d4", "2d{0:3,5,15}-d3", "d{1,1000000000000}+d4", "3d{2,4,6}", "0d6+7"] {
        let pool = pool(text);
        let (rolls, mut so_far) = (pool.rolls().unwrap(), 0);
        assert_eq!(quantile(&pool, "0"), pool.lowest());
        for (total, chance) in pool.distribution().unwrap().iter() {
            for _ in 0..u64::try_from(chance.ways().unwrap()).unwrap() {
                so_far += 1;
                assert_eq!(quantile(&pool, &format!("{so_far}/{rolls}")), total, "{text}");
            }
        }
    }
}

#[test]
fn a_large_pools_quantile_is_where_its_running_sum_passes_the_share() {
    // The first two take the saddle point alone, and the last has its wide dice taken out first.
    for text in ["4000d6+3000d8", "8000d{0:7,3:2,9}", "4000d6+3d{0,1,1000000000}"] {
        let pool = pool(text);
        let shares = [(1_u64, 1_000_000_000_000_000_000_u64), (1, 3), (19, 20)];
        let totals = shares.map(|(above, below)| quantile(&pool, &format!("{above}/{below}")));
        let ranges = totals.iter().flat_map(|&total| [..total, ..total + 1]);
        let ranges = Vec::from_iter(ranges);
        let floats = Solver::new().numbers(Numbers::Float).distribution(&pool).unwrap();
        for (index, (above, below)) in shares.into_iter().enumerate() {
            let [short, enough] = [0, 1].map(|at| floats.between(ranges[2 * index + at]).to_f64());
            let share = above as f64 / below as f64;
            assert!(short < share && share < enough, "{text} {share}");
        }
    }
}

#[test]
fn ten_billion_dice_have_the_normal_curves_quantiles() {
    // With a mean of 3.5e10 and a deviation of 170782.51, the curve is right to far below one total.
    // Its 95% is 1.6448536 deviations out: 280912.23, less a half for whole totals, rounded up.
    let pool = pool("10000000000d6");
    assert_eq!(quantile(&pool, "95%"), 35_000_280_912);
    assert_eq!(quantile(&pool, "0.05"), 34_999_719_088);
    assert_eq!([quantile(&pool, "0"), quantile(&pool, "1")], [pool.lowest(), pool.highest()]);
    let far = quantile(&pool, "1e-5000");
    let tails = Solver::new().chances(&pool, &[..far, ..far + 1]).unwrap();
    assert!(tails[0].log10() < -5000.0 && tails[1].log10() > -5000.0);
}

#[test]
fn a_tie_is_settled_by_symmetry_or_exactly_or_by_long_floats() {
    assert_eq!(quantile(&pool("999999999999d6"), "1/2"), 3_499_999_999_996);
    assert_eq!(quantile(&pool("999999999999d{0,1:5,2:5,3}"), "50%"), 1_499_999_999_998);
    // The last die alone decides which quarter a roll is in, and the others' tails hide the tie.
    assert_eq!(quantile(&pool("3000d6+d{0,100000:3}"), "1/4"), 18_000);
    assert_eq!(quantile(&pool("d1000000000000000000"), "1/4"), 250_000_000_000_000_000);

    // The chance of 0 is 2⁻³⁰⁰⁰ exactly, which is 5³⁰⁰⁰ / 10³⁰⁰⁰.
    let (coins, tie) = (pool("3000d{0,1}"), BigUint::from(5_u8).pow(3000));
    assert_eq!(quantile(&coins, &format!("{tie}e-3000")), 0);
    assert_eq!(quantile(&coins, &format!("{}e-3000", tie + 1_u8)), 1);

    // On a giant's flat top, the running sum is the total less the mean of the rest, over the faces.
    assert_eq!(quantile(&pool("1000000000d6+d1000000000000"), "95%"), 953_500_000_000);
    // Here a far tail of the rest pushes the sum just below the share.
    assert_eq!(quantile(&pool("1000000000d6+d10000000000"), "95%"), 13_000_000_001);
}

#[test]
fn a_share_within_the_error_of_floats_is_settled_by_long_ones() {
    // At this size the normal curve, with Edgeworth's first correction, is good to thirty digits.
    assert_eq!(quantile(&pool("1000000000000000d1000"), "0.388"), 500_499_997_402_559_047);
    // An odd number of coins are at most half heads exactly half of the time.
    let coins = pool("1000000000001d{0,1}");
    assert_eq!(quantile(&coins, "0.499999999999999999999999999999"), 500_000_000_000);
    assert_eq!(quantile(&coins, "0.500000000000000000000000000001"), 500_000_000_001);
}

#[test]
fn a_share_that_nothing_can_settle_is_refused_with_its_candidates() {
    let share = format!("0.5{}1", "0".repeat(100)).parse().unwrap();
    let error = Solver::new().quantile(&pool("1000000000001d{0,1}"), &share).unwrap_err();
    assert!(error.to_string().contains("candidates are 500000000000 and 500000000001"), "{error}");
    assert!(matches!(error, Error::TooClose(call) if call.candidates.len() == 1));
}

#[test]
fn a_quantile_past_the_limits_is_refused() {
    let solver = Solver::new().limits(Cost::new(1e-6, 1e9));
    assert!(solver.quantile(&pool("1000000000d6"), &"0.3".parse().unwrap()).is_err());
}

#[test]
fn a_share_is_read_however_it_is_written() {
    let thousand = pool("d1000");
    for text in
        ["0.125", ".125", "12.5%", "12,5 %", "1/8", " 125 / 1,000 ", "1.25E-1", "０．１２５"]
    {
        assert_eq!(quantile(&thousand, text), 125, "{text}");
    }
    for (text, kind, advice) in [
        ("95", ParseErrorKind::TooLarge, "type 95%"),
        ("101%", ParseErrorKind::TooLarge, "0.95"),
        ("4/3", ParseErrorKind::TooLarge, "0.95"),
        ("1e-999999", ParseErrorKind::TooLarge, "limit"),
        ("1/0", ParseErrorKind::Malformed, "over 0"),
    ] {
        let error = text.parse::<Share>().unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(advice), "{error}");
    }
    for text in ["", ".", "%", "-0.5", "nan", "1e", "0.5 0.5", "1/", "/2", "0.5/2"] {
        assert!(text.parse::<Share>().is_err(), "{text}");
    }
}
