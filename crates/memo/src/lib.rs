//! Dice totals by memoized recursion.
