//! Records which compiler builds the benchmark, since it may not be the one on the path later.

use std::env;
use std::process::Command;

fn main() {
    let output = env::var_os("RUSTC").and_then(|rustc| Command::new(rustc).arg("-V").output().ok());
    let version = output.and_then(|output| String::from_utf8(output.stdout).ok());
    println!(
        "cargo::rustc-env=DICESUM_COMPILER={}",
        version.as_deref().unwrap_or("unknown").trim()
    );
    println!("cargo::rerun-if-changed=build.rs");
}
