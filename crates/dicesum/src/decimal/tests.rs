use dicesum_core::{BigUint, Wide};
use num_integer::Integer;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Precision::{Decimals, Digits};
use super::*;

fn ratio(above: &BigUint, below: &BigUint, precision: Precision) -> String {
    let below = Denominator::new(below, []);
    text(|out| Rounder::new(precision).write_ratio(&above.into(), &below, out))
}

fn float(value: Wide, precision: Precision) -> String {
    text(|out| Rounder::new(precision).write_float(value, out))
}

fn ten_to(exponent: u32) -> BigUint {
    BigUint::from(10_u8).pow(exponent)
}

/// `above` / `below` to `places` decimals by one whole division, in units of the last place.
fn rounded(above: &BigUint, below: &BigUint, places: u32) -> BigUint {
    let (quotient, rest) = (above * ten_to(places)).div_rem(below);
    let up = &rest * 2_u8 > *below || &rest * 2_u8 == *below && quotient.is_odd();
    quotient + u8::from(up)
}

/// Printed text in units of 10^−`places`.
fn read(printed: &str, places: u32) -> BigUint {
    let (mantissa, exponent) = printed.split_once("e-").unwrap_or((printed, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let shown = fraction.len() as u32 + exponent.parse::<u32>().unwrap();
    format!("{whole}{fraction}").parse::<BigUint>().unwrap() * ten_to(places - shown)
}

/// Numbers above 0, with long runs of 0s and 9s for the carries.
fn numbers() -> impl Strategy<Value = BigUint> {
    "[1-9]([0-9]{1,9}|0{1,40}|9{1,40}){0,6}".prop_map(|digits| digits.parse().unwrap())
}

#[test]
fn ties_go_to_the_even_digit() {
    let cases = [
        (1_u32, 8_u32, 2, "0.12"),
        (3, 8, 2, "0.38"),
        (1, 2, 0, "0"),
        (3, 2, 0, "2"),
        (3, 20, 1, "0.2"),
    ];
    for (above, below, decimals, expected) in cases {
        assert_eq!(ratio(&above.into(), &below.into(), Decimals(decimals)), expected);
    }
}

#[test]
fn a_tie_is_told_from_its_neighbours_hundreds_of_digits_down() {
    let unit = BigUint::from(7_u8).pow(500);
    let eighth = |above: BigUint| ratio(&above, &(&unit * 8_u8), Digits(2));
    assert_eq!([&unit - 1_u8, unit.clone(), &unit + 1_u8].map(eighth), ["0.12", "0.12", "0.13"]);
    let three = &unit * 3_u8;
    assert_eq!([&three - 1_u8, three.clone(), &three + 1_u8].map(eighth), ["0.37", "0.38", "0.38"]);
}

#[test]
fn a_value_just_below_one_keeps_every_digit_asked_for() {
    let almost = ten_to(45) - 7_u8;
    assert_eq!(ratio(&almost, &ten_to(45), Digits(45)), format!("0.{}3", "9".repeat(44)));
    assert_eq!(ratio(&almost, &ten_to(45), Digits(40)), "1");
}

#[test]
fn exponents_start_below_one_ten_thousandth() {
    let over = |below: u32| ratio(&1_u8.into(), &below.into(), Digits(3));
    assert_eq!(
        [10_000, 10_001, 10_010, 100_000].map(over),
        ["0.0001", "0.0001", "9.99e-5", "1e-5"]
    );
    assert_eq!(ratio(&1_234_567_u32.into(), &1_u8.into(), Digits(3)), "1234567");
}

#[test]
fn a_float_with_an_exponent_of_billions_has_the_right_digits() {
    // From Python's decimal module, at 40 digits.
    assert_eq!(float(Wide::new(1.0, -3_000_000_000), Digits(17)), "1.0187237105099075e-903089987");
    assert_eq!(float(Wide::from(-0.25), Decimals(20)), "-0.25000000000000000000");
    assert_eq!(float(Wide::from(-1e-9), Decimals(2)), "0.00");
}

#[test]
fn one_rounder_stays_right_along_a_table_that_falls_and_rises() {
    let falling = (0..20_000).map(|step| 0.9661_f64.powi(step));
    let values = falling.clone().chain([0.125, 0.1, 0.099_999_999_999_999_9]).chain(falling.rev());
    for digits in [1, 2, 6, 12] {
        let mut rounder = Rounder::new(Digits(digits));
        for value in values.clone() {
            let printed = text(|out| rounder.write_float(value.into(), out));
            let expected = format!("{value:.*e}", digits as usize - 1);
            assert_eq!(printed.parse::<f64>(), expected.parse(), "{value:e}");
        }
    }
}

#[test]
fn a_near_tie_just_below_a_power_of_ten_is_not_rounded_twice() {
    let (tie, below) = (ten_to(50) * 9995_u32, ten_to(55));
    let round = |above: BigUint| ratio(&above, &below, Digits(3));
    assert_eq!([&tie - 1_u8, tie.clone(), &tie + 1_u8].map(round), ["0.0999", "0.1", "0.1"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), cases: 1000, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn decimals_match_long_division(above in numbers(), below in numbers(), decimals in 0..60_u32) {
        let printed = ratio(&above, &below, Decimals(decimals));
        prop_assert_eq!(printed.split_once('.').map_or(0, |(_, rest)| rest.len()), decimals as usize);
        prop_assert_eq!(read(&printed, decimals), rounded(&above, &below, decimals));
    }

    #[test]
    fn digits_match_long_division(above in numbers(), rest in numbers(), digits in 1..50_u32) {
        let below = &above + rest;
        let places = (0..).find(|&places| &above * ten_to(places) / &below >= ten_to(digits - 1)).unwrap();
        let printed = ratio(&above, &below, Digits(digits));
        prop_assert_eq!(read(&printed, places), rounded(&above, &below, places));
    }

    #[test]
    fn floats_round_as_the_standard_library_does(mantissa in 0.1..1.0, twos in -1000..0, digits in 1..=17_u32) {
        let value: f64 = mantissa * 2_f64.powi(twos);
        let expected = format!("{value:.*e}", digits as usize - 1).replace("e0", "");
        prop_assert_eq!(read(&float(value.into(), Digits(digits)), 330), read(&expected, 330));
    }

    #[test]
    fn decimal_arithmetic_matches_binary(left in numbers(), right in numbers(), word in 1..=u64::MAX) {
        let mut sum = Natural::from(&left);
        sum.add(&(&right).into());
        prop_assert_eq!(text(|out| sum.write(out)), (&left + &right).to_string());
        sum.subtract(&(&left).into());
        prop_assert_eq!(BigUint::from(sum.remainder(word)), &right % word);
        sum.divide(word);
        prop_assert_eq!(text(|out| sum.write(out)), (&right / word).to_string());
    }

    #[test]
    fn fractions_are_reduced_as_by_euclid(
        powers in prop::collection::vec((prop_oneof![1..40_u64, 1..u64::MAX], 0..70_u32, 0..70_u32), 1..5),
        rest in numbers(),
    ) {
        let power = |base: u64, exponent: u32| BigUint::from(base).pow(exponent);
        let above = powers.iter().map(|&(base, up, _)| power(base, up)).product::<BigUint>() * rest;
        let below: BigUint = powers.iter().map(|&(base, _, down)| power(base, down)).product();
        let common = above.gcd(&below);
        let expected = format!("{}/{}", &above / &common, &below / &common);
        let denominator = Denominator::new(&below, powers.iter().map(|&(base, ..)| base));
        let printed = text(|out| denominator.write_fraction(&(&above).into(), out));
        prop_assert_eq!(printed, expected.trim_end_matches("/1"));
    }
}
