//! Why a program could not be started.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::read::text;
use crate::report::{Fault, Stage};

pub(super) fn never_started(error: &io::Error, program: &str) -> Fault {
    let (shown, is_here) = (text::excerpt(program), Path::new(program).is_file());
    let is_a_path = program.contains(std::path::is_separator);
    let cause = match error.kind() {
        io::ErrorKind::NotFound if is_here && is_a_path => missing_interpreter(program),
        io::ErrorKind::NotFound if is_here => {
            Some("For a program in this folder, write ./ before its name.".into())
        }
        io::ErrorKind::NotFound if program.contains(' ') => {
            Some("No shell runs the command, so do not put quotes around the whole of it.".into())
        }
        io::ErrorKind::NotFound if !is_a_path => {
            Some(format!("{shown} is not installed, or is not on the PATH."))
        }
        io::ErrorKind::PermissionDenied if is_here => {
            Some(format!("It is not a program. For a source file, write: dicesum check {shown}"))
        }
        _ => None,
    };
    Fault {
        cause,
        ..Fault::new(Stage::Machine, 1, format!("`{shown}` cannot be started: {error}."))
    }
}

/// Explains "not found" for a script that exists: the program on its `#!` line is missing.
fn missing_interpreter(script: &str) -> Option<String> {
    let mut start = Vec::new();
    File::open(script).ok()?.take(256).read_to_end(&mut start).ok()?;
    let line = start.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?;
    if line.ends_with(b"\r") {
        return Some(crate::mishap::CARRIAGE_RETURN.into());
    }
    let interpreter = text::excerpt(String::from_utf8_lossy(line).split_whitespace().next()?);
    Some(format!("Its #! line names {interpreter}, which is not installed."))
}
