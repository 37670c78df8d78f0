//! Dice, number types and operation counting shared by the dicesum algorithms.
