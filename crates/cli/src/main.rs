//! The dicesum command: exact probabilities for sums of dice.

fn main() {}
