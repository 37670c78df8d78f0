//! Dice totals by a prefix-sum sliding window.
