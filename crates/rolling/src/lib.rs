//! Dice totals by dynamic programming on two rows.
