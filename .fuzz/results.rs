//! Any text is a message, or results that can be saved again and drawn.

#![no_main]

use dicesum_report::results::Results;

libfuzzer_sys::fuzz_target!(|json: &str| {
    match Results::from_json(json) {
        Ok(results) => {
            assert_eq!(Results::from_json(&results.to_json()).unwrap(), results);
            let folder = tempfile::tempdir().unwrap();
            dicesum_report::write_folder(folder.path(), &results, json).unwrap();
            dicesum_report::summary(&results);
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
