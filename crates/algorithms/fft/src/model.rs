//! Operation counts from formulas, since these transforms cannot run on `Counted` numbers.

use dicesum_core::{Dice, Operations};

use crate::{exact, library, wrapped};

/// A model of the real arithmetic in [`probabilities`](crate::probabilities).
///
/// It takes the textbook 2.5·*L*·log₂ *L* for each real transform, and 6 for each complex product.
pub fn float_operations(dice: Dice) -> Operations {
    in_floats(library::transform_length(dice), products_in_power(dice))
}

/// The same model for [`wrapped`](fn@crate::wrapped).
pub fn wrapped_operations(dice: Dice) -> Operations {
    in_floats(wrapped::short_length(dice), products_in_power(dice))
}

/// The same model for [`pruned`](fn@crate::pruned), with one product to size up each value. It
/// leaves out the powers that survive, which are about one in √*n*.
pub fn pruned_operations(dice: Dice) -> Operations {
    in_floats(library::transform_length(dice), 1)
}

fn in_floats(length: usize, products_a_value: u64) -> Operations {
    let transforms = (5.0 * length as f64 * (length as f64).log2()) as u64;
    let arithmetic = transforms + 6 * (length as u64 / 2 + 1) * products_a_value;
    Operations::new(arithmetic, arithmetic)
}

/// A model of the arithmetic in [`ways`](crate::ways), with a modular operation as one word.
pub fn exact_operations(dice: Dice) -> Operations {
    let length = exact::transform_length(dice) as u64;
    let primes = exact::primes_needed(dice) as u64;
    let transforms = 3 * length * u64::from(length.ilog2());
    let modular = primes * (transforms + length * products_in_power(dice));
    let joining = 2 * primes * dice.totals() as u64;
    Operations::new(modular + joining, modular + joining * primes)
}

/// One squaring for each binary digit of *n*, and one product for each digit that is 1.
fn products_in_power(dice: Dice) -> u64 {
    let count = dice.count();
    u64::from(usize::BITS - count.leading_zeros() + count.count_ones())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_models_match_a_count_by_hand() {
        // 16 totals, and 3 is 11 in binary: 4 products a power.
        let dice = Dice::new(3, 6).unwrap();
        assert_eq!(float_operations(dice), Operations::new(320 + 216, 320 + 216));
        // 128 two-faced dice need 3 primes and a length of 256, with 9 products a power.
        let modular = 3 * (6144 + 2304);
        let expected = Operations::new(modular + 774, modular + 2322);
        assert_eq!(exact_operations(Dice::new(128, 2).unwrap()), expected);
    }
}
