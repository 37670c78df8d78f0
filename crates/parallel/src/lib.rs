//! Dice totals by parallel convolution and squaring.
