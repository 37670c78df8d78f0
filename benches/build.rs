//! Records which compiler builds the benchmark, and finds the user's own algorithms in `mine/`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() {
    println!("cargo::rustc-env=DICESUM_COMPILER={}", compiler());
    println!("cargo::rerun-if-changed=mine");

    let folder = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("cargo sets it"));
    let found = fs::read_dir(folder.join("mine")).into_iter().flatten().flatten();
    // Editors keep hidden copies of an open file beside it.
    let is_hidden = |file: &fs::DirEntry| file.file_name().to_string_lossy().starts_with('.');
    let mut files: Vec<_> = found.filter(|file| !is_hidden(file)).map(|file| file.path()).collect();
    files.retain(|file| file.extension().is_some_and(|extension| extension == "rs"));
    files.sort();

    let (modules, entries): (String, String) = files.iter().enumerate().map(declare).unzip();
    let list = format!("{modules}pub(crate) static ALL: &[dicesum_calls::Mine] = &[{entries}];");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(out.join("mine.rs"), list).expect("cargo's folder can be written");
}

/// The version and flags of the compiler. They are read now, since by the time that the benchmark
/// runs, the `rustc` on the path may be another one.
fn compiler() -> String {
    let output = env::var_os("RUSTC").and_then(|rustc| Command::new(rustc).arg("-V").output().ok());
    let version = output.and_then(|output| String::from_utf8(output.stdout).ok());
    let flags = env::var("CARGO_ENCODED_RUSTFLAGS").unwrap_or_default().replace('\x1f', " ");
    format!("{} {flags}", version.as_deref().unwrap_or("unknown").trim()).trim().to_owned()
}

/// The Rust code that makes `file` a module, and the code of its entry in the list.
fn declare((index, file): (usize, impl AsRef<Path>)) -> (String, String) {
    let file = file.as_ref();
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let text = String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned();
    let has_line = |starts: &[&str]| {
        let mut lines = text.lines().map(|line| line.trim_start_matches(['\u{feff}', ' ', '\t']));
        lines.any(|line| starts.iter().any(|start| line.starts_with(start)))
    };
    let functions = if has_line(&["pub fn solve<", "pub fn solve <"]) {
        let solve = format!("file_{index}::solve");
        let generic = format!("exact: {solve}, counted_float: {solve}, counted_exact: {solve}");
        format!("float: {solve}, generic: Some(dicesum_calls::Generic {{ {generic} }})")
    } else if has_line(&["pub fn probabilities"]) {
        let call = format!("file_{index}::probabilities(dice.count(), dice.faces())");
        format!("float: |dice| {call}, generic: None")
    } else {
        let message = format!(
            "benches/mine/{name}.rs must define `pub fn probabilities(dice: usize, faces: usize) \
             -> Vec<f64>` or `pub fn solve<N: Number>(dice: Dice) -> Vec<N>`, in UTF-8"
        );
        return (format!("compile_error!({message:?});\n"), String::new());
    };
    // Including a file spares it from importing `Dice` and `Number`, but Rust does not allow that
    // for one that starts with a doc comment or an attribute of its own.
    let module = match has_line(&["//!", "/*!", "#!["]) {
        true => format!("#[path = {file:?}] mod file_{index};\n"),
        false => format!("mod file_{index} {{ use dicesum_core::*; include!({file:?}); }}\n"),
    };
    let fields = format!("name: {name:?}, code: include_str!({file:?}), {functions}");
    (module, format!("dicesum_calls::Mine {{ {fields} }},\n"))
}
