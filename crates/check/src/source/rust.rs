//! Rust.

use super::outline::{Braces, has};
use super::{Entry, Job, Language, Recipe, split};

pub(super) const RUST: Language = Language {
    name: "Rust",
    extensions: &["rs"],
    tools: &["rustc"],
    comment_or_string: r#"//.*|/\*(?s:.*?)\*/|"(?s:\\.|[^"\\])*"|'(?:\\.[^'\n]*|[^'\\\n])'"#,
    reads_input: r"\bstdin\b",
    reads_arguments: r"\bargs(_os)?\s*\(",
    is_script: false,
    whole_number: r"^(mut\s+)?NAME\s*:\s*[iu](\d+|size)$",
    functions: |code| BRACES.functions(code),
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
    let mut text = source.text.clone();
    if let Some(main) = source.main().filter(|_| job.entry.is_some()) {
        let renamed = text[main.span.clone()].replacen("main", "dicesum_own_main", 1);
        text.replace_range(main.span.clone(), &renamed);
    }
    // Items can come in any order, so all that is added follows the user's lines.
    text += "\nuse std::collections::*;\n";
    if has(&source.code, r"\bimpl\s+Solution\b")
        && !has(&source.code, r"\bSolution\s*[;(]|\bstruct\s+Solution\b")
    {
        text += "pub struct Solution;\n";
    }
    let mut files = Vec::new();
    if let Some(entry) = job.entry {
        text += &format!(
            "mod dicesum_driver;\n\
             fn main() {{ dicesum_driver::run(|dicesum_n, dicesum_faces| {}) }}\n",
            call(entry)
        );
        files.push(("dicesum_driver.rs".into(), include_str!("../../drivers/rust.rs").into()));
    }
    files.insert(0, ("solution.rs".into(), text));
    let flags = "--edition 2021 -O --cap-lints allow --error-format short solution.rs";
    vec![Recipe::native(job, files, |program| split(&format!("{flags} -o {program}")))]
}

fn call(entry: &Entry) -> String {
    let function = &entry.function;
    let arguments = entry.arguments().replace(',', " as _,") + " as _";
    match function.path("::") {
        path if path.is_empty() => format!("{}({arguments})", function.name),
        path if function.has_self => format!("{path} {{}}.{}({arguments})", function.name),
        path => format!("{path}::{}({arguments})", function.name),
    }
}
