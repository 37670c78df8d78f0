//! Everyday questions: `cargo run -p dicesum --example game_night`.

use dicesum::{Error, Pool};

fn main() -> Result<(), Error> {
    let (greatsword, greataxe): (Pool, Pool) = ("2d6+3".parse()?, "1d12+3".parse()?);
    for weapon in [&greatsword, &greataxe] {
        let (mean, big_hit) = (weapon.summary()?.mean, weapon.distribution()?.at_least(13));
        println!("{weapon:>6}: mean {mean}, and 13 or more with probability {big_hit:.3}");
    }

    let contest = greatsword.versus(&greataxe)?;
    println!("win {:.3}, tie {:.3}, lose {:.3}", contest.win, contest.tie, contest.lose);

    if let Err(error) = "4d6kh3".parse::<Pool>() {
        println!("\n{error}");
    }
    Ok(())
}
