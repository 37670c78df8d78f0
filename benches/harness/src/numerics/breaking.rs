//! The first number of dice at which each ordinary choice of number goes wrong.

use dicesum_core::{BigUint, Dice};
use dicesum_report::results::BreakingPoint;
use num_traits::{FromPrimitive, ToPrimitive};

use super::{FACES, exact_ways, float_methods, loses_tails, relative_errors, rolls};

/// The search gives up here, and the method is left out.
const MOST_DICE: usize = 1000;

pub(crate) fn breaking_points() -> Vec<BreakingPoint> {
    let mut found = Vec::new();
    let mut search = |name: &str, method: &str, failure: &str, fails: &dyn Fn(Dice) -> bool| {
        let first = (1..=MOST_DICE).find(|&n| fails(dicesum_calls::dice(n, FACES)));
        found.extend(first.map(|n| BreakingPoint {
            name: name.to_owned(),
            method: method.to_owned(),
            failure: failure.to_owned(),
            faces: FACES as u64,
            n: n as u64,
        }));
    };
    let any_count = |dice, fails: &dyn Fn(&BigUint) -> bool| exact_ways(dice).iter().any(fails);
    let (rolls_overflow, count_overflows) = ("the number of rolls overflows", "a count overflows");

    for bits in [32, 64, 128] {
        let method = format!("signed {bits}-bit integers");
        let overflows = |number: &BigUint| number.bits() >= bits;
        search(&format!("i{bits}-rolls"), &method, rolls_overflow, &|dice| overflows(&rolls(dice)));
        search(&format!("i{bits}-ways"), &method, count_overflows, &|dice| {
            any_count(dice, &overflows)
        });
    }

    let method = "counts in f64";
    let is_rounded =
        |ways: &BigUint| ways.to_f64().and_then(BigUint::from_f64).as_ref() != Some(ways);
    let overflows = |number: &BigUint| number.to_f64().is_none_or(f64::is_infinite);
    search("f64-inexact", method, "a count is rounded", &|dice| any_count(dice, &is_rounded));
    search("f64-rolls", method, rolls_overflow, &|dice| overflows(&rolls(dice)));
    search("f64-ways", method, count_overflows, &|dice| any_count(dice, &overflows));
    search("f64-zero", "probabilities in f64", "the rarest total gets probability 0", &|dice| {
        dicesum_rolling::solve::<f64>(dice).contains(&0.0)
    });

    for algorithm in float_methods().filter(|algorithm| loses_tails(algorithm)) {
        let name = |fault| format!("{}-{fault}", algorithm.variant_of.unwrap_or(algorithm.name));
        let method = &format!("{} in f64", algorithm.name);
        let row = |dice| algorithm.float(dice).into_vec();
        let failure = "a tail is off by more than a millionth of itself";
        search(&name("inexact"), method, failure, &|dice| {
            relative_errors(dice, &row(dice)).iter().any(|&error| error > 1e-6)
        });
        search(&name("rounded"), method, "rounding to whole counts gives a wrong one", &|dice| {
            let rolls = rolls(dice).to_f64().unwrap_or(f64::INFINITY);
            let rounded = |chance: f64| BigUint::from_f64((chance * rolls).round());
            row(dice).into_iter().map(rounded).ne(exact_ways(dice).into_iter().map(Some))
        });
        search(&name("negative"), method, "a probability is negative", &|dice| {
            row(dice).iter().any(|&chance| chance < 0.0)
        });
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_give_out_where_their_widths_say_they_must() {
        let found = breaking_points();
        let first = |name| found.iter().find(|point| point.name == name).expect(name).n;
        // 6ⁿ passes 2ᵇ at n = ⌈b / log₂ 6⌉, and 6⁻ⁿ rounds to zero below 2⁻¹⁰⁷⁵.
        let passes = |bits: f64| (bits / 6_f64.log2()).ceil() as u64;
        let powers = ["i32-rolls", "i64-rolls", "i128-rolls", "f64-rolls", "f64-zero"];
        assert_eq!(powers.map(first), [31.0, 63.0, 127.0, 1024.0, 1075.0].map(passes));
        let counts = ["i32-ways", "i64-ways", "i128-ways", "f64-inexact", "f64-ways"];
        assert_eq!(counts.map(first), [14, 27, 52, 23, 399]);
        assert_eq!(["window-inexact", "window-negative"].map(first), [16, 23]);
        // These depend on the library's order of roundings, but come as 6⁻ⁿ nears 2⁻⁵³, at n = 21.
        for name in ["fft-inexact", "fft-rounded", "fft-negative"] {
            assert!((10..=40).contains(&first(name)), "{name}");
        }
    }
}
