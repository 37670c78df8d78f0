//! Any file is a message, or results that can be saved again and drawn.

#![no_main]

use dicesum_report::results::Results;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Results::from_bytes(bytes) {
        Ok(results) => {
            assert_eq!(Results::from_bytes(results.to_json().as_bytes()).unwrap(), results);
            let folder = tempfile::tempdir().unwrap();
            dicesum_report::write_report(folder.path(), &results).unwrap();
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
