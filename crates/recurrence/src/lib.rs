//! Dice totals by a three-term linear recurrence.
