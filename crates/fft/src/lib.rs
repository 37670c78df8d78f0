//! Dice totals by Fourier and number-theoretic transforms.
