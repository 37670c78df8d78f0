//! `dicesum POOL`, run as a user would run it.

mod failures;
mod formats;
mod input;
mod one_answer;
mod start;

use std::io::Write;
use std::process::{Command, Output, Stdio};

/// The command with `words` as its arguments, split at spaces as a shell would.
fn command(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_dicesum"));
    command.args(words.split_terminator(' ')).env_remove("COLUMNS");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(mut command: Command, input: &[u8]) -> Output {
    let mut child = command.spawn().unwrap();
    // The command may rightly stop reading before the end.
    let _ = child.stdin.take().unwrap().write_all(input);
    child.wait_with_output().unwrap()
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

/// What a command prints that must succeed without a warning.
fn success(output: Output) -> String {
    assert_eq!((output.status.code(), text(output.stderr)), (Some(0), String::new()));
    text(output.stdout)
}

fn answer(words: &str) -> String {
    success(run(command(words), b""))
}

/// The message of a command that must end with `status` and print no result.
fn failure(output: Output, status: i32) -> String {
    assert_eq!((output.status.code(), text(output.stdout)), (Some(status), String::new()));
    text(output.stderr)
}
