//! Any output gets a ruling that is safe to print, and none is right for two numbers of dice.

#![no_main]

use dicesum::registry::Dice;
use dicesum_check::judge_output;

libfuzzer_sys::fuzz_target!(|output: &[u8]| {
    let is_right = |count, faces| match judge_output(output, Dice::new(count, faces).unwrap()) {
        Ok(fine_enough) => fine_enough,
        Err(fault) => {
            let mut texts = [&fault.message].into_iter().chain(&fault.cause).chain(&fault.line);
            assert!(texts.all(|text| !text.contains(char::is_control)));
            false
        }
    };
    is_right(1, 2);
    is_right(15, 6);
    assert!(!(is_right(1, 6) & is_right(3, 6)));
});
