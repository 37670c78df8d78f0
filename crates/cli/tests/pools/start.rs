//! What the command settles before it reads a pool.

use crate::{answer, command, failure, run};

#[test]
fn bench_points_to_cargo_bench() {
    for words in ["bench", "bench --quick", "bench --help", "benchmark"] {
        let message = failure(run(command(words), b""), 2);
        assert!(message.contains("Run `cargo bench`"), "{words}: {message}");
    }
}

#[test]
fn help_and_version_go_to_standard_output() {
    assert!(answer("--help").contains("Usage: dicesum"));
    assert_eq!(answer("--version"), format!("dicesum {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
#[cfg(target_os = "linux")]
fn help_that_cannot_be_written_is_an_error() {
    for words in ["--help", "-h", "--version", "help", "check --help", "completions bash"] {
        let mut command = command(words);
        command.stdout(std::fs::File::options().write(true).open("/dev/full").unwrap());
        let message = failure(run(command, b""), 1);
        assert!(message.contains("cannot write to standard output"), "{words}: {message}");
    }
}
