//! Any file can be searched for its solution, in every language.

#![no_main]

use dicesum_check::{Contents, contents};

const EXTENSIONS: [&str; 7] = ["py", "java", "c", "cpp", "js", "go", "rs"];

libfuzzer_sys::fuzz_target!(|source: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    for extension in EXTENSIONS {
        let path = folder.path().join("solution").with_extension(extension);
        std::fs::write(&path, source).unwrap();
        assert_ne!(contents(&path), Contents::Other);
    }
});
