//! Judges a solution to the dice problem, written in any language.
