//! Chances far too small for an `f64`: `cargo run --release -p dicesum --example far_tails`.

use dicesum::registry::Numbers;
use dicesum::{Error, Pool, Precision, Solver};

fn main() -> Result<(), Error> {
    let pool: Pool = "1,000,000d6".parse()?;
    let distribution = pool.distribution()?;
    for total in [3_500_000, 3_510_000, 3_600_000, 6_000_000] {
        let chance = distribution.at_least(total).format(Precision::Digits(6));
        println!("at least {total}: {chance}");
    }

    // The whole exact table would take terabytes, but one count needs no table.
    let near_the_bottom = 1_000_003..=1_000_003;
    let exact = Solver::new().numbers(Numbers::Exact).chances(&pool, &[near_the_bottom])?;
    if let Some(ways) = exact[0].ways() {
        println!("exactly 1000003: {ways} ways");
    }
    Ok(())
}
