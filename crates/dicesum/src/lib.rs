//! Exact probabilities for sums of dice.
