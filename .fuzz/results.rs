//! Any file is a message, or results that can be saved again and drawn.

#![no_main]

use dicesum_report::results::{Record, Results};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Record::from_bytes(bytes) {
        Ok(record) => {
            let results = record.results();
            assert_eq!(&Results::from_bytes(results.to_json().as_bytes()).unwrap(), results);
            assert_eq!(Record::from_bytes(record.json().as_bytes()).unwrap(), record);
            let folder = tempfile::tempdir().unwrap();
            dicesum_report::write_record(folder.path(), &record).unwrap();
            dicesum_report::summary(&record);
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
