//! Dice totals by recurrences with word-level kernels.
