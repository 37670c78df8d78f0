//! Dice totals by naive recursion.
