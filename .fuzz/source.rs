//! Any file can be read and set beside the others, in every language.

#![no_main]

use dicesum_check::{Handed, Submission};

const EXTENSIONS: [&str; 7] = ["py", "java", "c", "cpp", "js", "go", "rs"];

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, source).unwrap();
    let handed = |extension| Handed { name: format!("a.{extension}"), path: file.path().into() };
    assert!(Submission::of_files(&EXTENSIONS.map(handed)).unwrap().programs() > 0);
});
