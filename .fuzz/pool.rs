//! Any text is a message, or a pool that prints as itself and whose answers agree with each other.

#![no_main]

use dicesum::registry::Numbers;
use dicesum::{Pool, Solver};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match text.parse::<Pool>() {
        Ok(pool) => check(&pool),
        Err(error) => {
            assert!(text.get(error.span()).is_some());
            assert!(!error.to_string().contains(|it: char| it.is_control() && it != '\n'));
        }
    }
});

fn check(pool: &Pool) {
    assert_eq!(pool.to_string().parse().as_ref(), Ok(pool));
    // Larger pools may take up to a minute and still be within the limits.
    let has_many_dice = |term: &str| term.find('d').is_some_and(|digits| digits > 2);
    if pool.most_totals() > 300 || pool.to_string().split(['+', '-']).any(has_many_dice) {
        return;
    }
    let solve = |numbers| Solver::new().numbers(numbers).distribution(pool).unwrap();
    let (exact, floats) = (solve(Numbers::Exact), solve(Numbers::Float));
    assert_eq!(exact.at_least(pool.lowest()).fraction().unwrap(), "1");
    assert_eq!(exact.iter().count(), floats.iter().count());
    for (total, chance) in exact.iter() {
        assert!((floats.exactly(total).log10() - chance.log10()).abs() < 2e-12, "{pool} {total}");
    }
    assert!((pool.lowest()..=pool.highest()).contains(&pool.summary().unwrap().median));
}
