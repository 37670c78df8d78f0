//! Go.

use super::outline::{Braces, C_COMMENT_OR_STRING, has, regex};
use super::{Job, Language, Recipe, split};

pub(super) const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    tools: &["go"],
    comment_or_string: C_COMMENT_OR_STRING,
    reads_input: r"\bfmt\.Scan|\bos\.Stdin\b",
    reads_arguments: r"\bos\.Args\b|\bflag\.Arg",
    is_script: false,
    // In `n, faces int` the first has no type of its own.
    whole_number: r"^NAME(\s+u?int\d*)?$",
    functions: |code| BRACES.functions(code),
    warm_up: |_| 100e-6,
    program_warm_up: 0.0,
    recipes,
};

const BRACES: Braces = Braces {
    header: r"\bfunc\s+(?:\([^()]*?(?<owner>NAME)\)\s*)?(?<name>NAME)\s*\(",
    after_parameters: r"(interface\{\}|[^{\n])*",
    class: r"\btype\s+(?<name>NAME)\s+struct\s*\{",
};

/// The packages that online judges import automatically when a file uses them.
const SUPPLIED: [&str; 8] =
    ["fmt", "math", "math/big", "math/bits", "math/cmplx", "sort", "strconv", "strings"];

/// The processor's clock, which Go has only where the system has `getrusage`.
const PROCESSOR_CLOCK: &str = if cfg!(unix) {
    r#"package main
import "syscall"
func dicesumProcessor() float64 {
	var usage syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
}"#
} else {
    "package main\nfunc dicesumProcessor() float64 { return 0 }"
};

fn recipes(job: &Job) -> Vec<Recipe> {
    let source = job.source;
    let mut text = source.text.clone();
    if let Some(main) = source.main().filter(|_| job.entry.is_some()) {
        let renamed = text[main.span.clone()].replacen("main", "dicesumOwnMain", 1);
        text.replace_range(main.span.clone(), &renamed);
    }
    let is_missing = |path: &&&str| {
        let name = path.rsplit('/').next().unwrap_or_default();
        has(&source.code, &format!(r"\b{name}\.[A-Z]")) && !text.contains(&format!("\"{path}\""))
    };
    let imports: String =
        SUPPLIED.iter().filter(is_missing).map(|path| format!("import \"{path}\"; ")).collect();
    let clause = regex(r"\bpackage[ \t]+NAME[ \t]*;?").find(&source.code).map(|it| it.range());
    text.replace_range(clause.unwrap_or(0..0), &format!("package main; {imports}"));

    let mut files = vec![("solution.go".to_owned(), text)];
    if let Some(entry) = job.entry {
        let function = &entry.function;
        let receiver = function.owners.last().map(|owner| format!("new({}).", owner.name));
        let driver = include_str!("../../drivers/go.go")
            .replace("dicesumEntry", &(receiver.unwrap_or_default() + &function.name));
        files.extend([("driver.go".into(), driver), ("clock.go".into(), PROCESSOR_CLOCK.into())]);
    }
    let names = Vec::from_iter(files.iter().map(|(name, _)| name.clone())).join(" ");
    vec![Recipe::native(job, files, |program| split(&format!("build -o {program} {names}")))]
}
