//! Words for a run that gave no answer.

use std::io;
use std::process::ExitStatus;

use crate::read::text;
use crate::{Fault, Verdict};

/// How many lines of error output are shown.
const ERROR_LINES: usize = 8;

/// What runtimes write as they stop, and what it means here.
const COMPLAINTS: [(&[&str], &str); 6] = [
    (
        &["integer string conversion"],
        "Python prints no integer of over 4300 digits. Call sys.set_int_max_str_digits(0).",
    ),
    (
        &[
            "RecursionError",
            "StackOverflow",
            "stack overflow",
            "call stack size",
            "stack level too",
        ],
        "The recursion is too deep for the stack. Fill the table from the bottom up.",
    ),
    (
        &["too large to convert to float", "result too large", "Numerical result out of range"],
        "The number of rolls does not fit a double. Divide by the faces after each die instead.",
    ),
    (
        &["with overflow", "integer overflow", "long overflow", "OverflowException"],
        "An integer overflowed. Use big integers, or work with probabilities.",
    ),
    (
        &["MemoryError", "bad_alloc", "out of memory", "memory allocation of"],
        "It ran out of memory. Only the last row of the table is needed.",
    ),
    (
        &["EOFError", "NoSuchElementException"],
        "It asked for more input than there is. It gets n alone: on its standard input, or in \
         place of {n} if its arguments have that.",
    ),
];

pub(crate) fn crashed(n: usize, status: ExitStatus, error_output: &[u8]) -> Fault {
    let errors = text::decode(error_output);
    let complaint = COMPLAINTS.iter().find(|(signs, _)| signs.iter().any(|it| errors.contains(it)));
    let message = match status.code() {
        Some(code) => format!("It ended with exit status {code}."),
        None => format!("It was ended by {status}."),
    };
    Fault {
        cause: complaint.map(|(_, cause)| cause.to_string()),
        ..Fault::new(Verdict::Error, n, message)
    }
}

pub(crate) fn flooded(n: usize, most_bytes: u64) -> Fault {
    let megabytes = most_bytes / 1_000_000;
    Fault {
        cause: Some("A loop prints without end, or prints every roll.".into()),
        ..Fault::new(Verdict::Error, n, format!("It wrote over {megabytes} MB, and was stopped."))
    }
}

pub(crate) fn hung(n: usize, seconds: f64) -> Fault {
    Fault {
        cause: Some("A loop never ends, or the time limit is too short for it to start.".into()),
        ..Fault::new(
            Verdict::Error,
            n,
            format!("It did not finish in {seconds} s, and was stopped."),
        )
    }
}

pub(crate) fn never_started(n: usize, error: &io::Error, program: &str) -> Fault {
    let cause = match error.kind() {
        io::ErrorKind::NotFound if program.contains(' ') => {
            Some("No shell runs the command, so do not put quotes around the whole of it.")
        }
        io::ErrorKind::NotFound => Some("For a program in this folder, write ./ before its name."),
        io::ErrorKind::PermissionDenied => {
            Some("A script needs its interpreter before it, as in: python3 mine.py")
        }
        _ => None,
    };
    let message = format!("`{}` cannot be started: {error}.", text::excerpt(program));
    Fault { cause: cause.map(String::from), ..Fault::new(Verdict::Error, n, message) }
}

/// The last few lines of `error_output`.
pub(crate) fn last_lines(error_output: &[u8]) -> Vec<String> {
    let errors = text::decode(error_output);
    let lines: Vec<&str> = errors.lines().filter(|line| !line.trim().is_empty()).collect();
    lines[lines.len().saturating_sub(ERROR_LINES)..].iter().map(|it| text::excerpt(it)).collect()
}
