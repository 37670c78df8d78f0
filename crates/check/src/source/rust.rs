//! Rust.

use super::outline::{Braces, has};
use super::{EXECUTABLE, Entry, Goal, Job, Language, Recipe, split};

pub(super) const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    tools: &["rustc"],
    whereabouts: &["--print", "sysroot"],
    version: "--version",
    oldest: (1, 66),
    can_inspect: false,
    sign: r"\bfn \w+\(",
    comment_or_string: r#"//.*|/\*(?s:.*?)\*/|"(?s:\\.|[^"\\])*"|'(?:\\.[^'\n]*|[^'\\\n])'"#,
    reads_input: r"\bstdin\b",
    reads_arguments: r"\bargs(_os)?\s*\(",
    is_script: false,
    whole_number: r"^(mut\s+)?NAME\s*:\s*[iu](\d+|size)$",
    functions: |code| BRACES.functions(code),
    declares: |_| Vec::new(),
    warm_up: |_| 20e-6,
    program_warm_up: 0.0,
    recipes,
};

const BRACES: Braces = Braces {
    header: r"\bfn\s+(?<name>NAME)\s*\(",
    after_parameters: r"(->(\[[^\]]*\]|[^{;])*)?",
    class: r"\b(?:impl|mod)\s+(?:[^{;]*\bfor\s+)?(?<name>NAME)\s*\{",
};

fn recipes(job: &Job) -> Vec<Recipe> {
    let source = job.source;
    let mut text = if job.entry().is_some() { source.without_main() } else { source.text.clone() };
    // Items can come in any order, so all that is added follows the user's lines.
    text += "\nuse std::collections::*;\n";
    if has(&source.code, r"\bimpl\s+Solution\b")
        && !has(&source.code, r"\bSolution\s*[;(]|\bstruct\s+Solution\b")
    {
        text += "pub struct Solution;\n";
    }
    if let Some(entry) = job.entry() {
        text += &format!(
            "mod dicesum_driver;\n\
             fn main() {{ dicesum_driver::run(|dicesum_n, dicesum_faces| {}) }}\n",
            call(entry)
        );
    }
    let kind =
        if matches!(job.goal, Goal::Alone) { "--crate-type lib --emit metadata" } else { "-O" };
    let flags = format!("{kind} --cap-lints allow --error-format short dicesum_own0.rs");
    let recipe = |edition, external| {
        let driver = include_str!("../../drivers/rust.rs").replace("unsafe extern", external);
        let files =
            vec![("dicesum_own0.rs".into(), text.clone()), ("dicesum_driver.rs".into(), driver)];
        Recipe::native(job, files, split(&format!("--edition {edition} {flags} -o {EXECUTABLE}")))
    };
    // The later edition needs `unsafe extern`, which Rust before 1.82 refuses.
    vec![recipe(2021, "extern"), recipe(2024, "unsafe extern")]
}

fn call(entry: &Entry) -> String {
    let function = &entry.function;
    let arguments = entry.argument_names().join(" as _, ") + " as _";
    match function.path("::") {
        path if path.is_empty() => format!("{}({arguments})", function.name),
        path if function.has_self => format!("{path} {{}}.{}({arguments})", function.name),
        path => format!("{path}::{}({arguments})", function.name),
    }
}
