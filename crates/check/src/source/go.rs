//! Go.

use super::outline::{Braces, C_COMMENT_OR_STRING, has, regex};
use super::{EXECUTABLE, Goal, Job, Language, Recipe, Source, split};

pub(super) const GO: Language = Language {
    name: "Go",
    extensions: &["go"],
    tools: &["go"],
    whereabouts: &["env", "GOROOT"],
    version: "version",
    oldest: (1, 18),
    can_inspect: false,
    sign: r"\bfunc \w+\(",
    comment_or_string: C_COMMENT_OR_STRING,
    reads_input: r"\bfmt\.Scan|\bos\.Stdin\b",
    reads_arguments: r"\bos\.Args\b|\bflag\.Arg",
    is_script: false,
    // In `n, faces int` the first has no type of its own.
    whole_number: r"^NAME(\s+u?int\d*)?$",
    functions: |code| BRACES.functions(code),
    declares: |source| source.names(r"(?m)^(?:func|var|const|type)[ \t]+(NAME)"),
    // On Windows, Go's clock moves in steps of up to 16 ms.
    warm_up: |_| if cfg!(windows) { 16e-3 } else { 100e-6 },
    program_warm_up: 0.0,
    recipes,
};

const BRACES: Braces = Braces {
    header: r"\bfunc\s+(?:\([^()]*?(?<owner>NAME)\)\s*)?(?<name>NAME)\s*\(",
    after_parameters: r"(interface\{\}|[^{\n])*",
    class: r"\btype\s+(?<name>NAME)\s+struct\s*\{",
};

/// The packages that online judges import automatically when a file uses them.
const SUPPLIED: [&str; 9] =
    ["fmt", "math", "math/big", "math/bits", "math/cmplx", "slices", "sort", "strconv", "strings"];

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
    let (mut files, mut names) = (Vec::new(), String::new());
    for (copy, source) in job.copies() {
        let keeps_main = files.is_empty() && matches!(job.goal, Goal::Program);
        files.push((format!("{copy}.go"), in_package_main(source, keeps_main)));
        // A file in another folder is a package of its own, which Go finds by its import.
        if source.folder() == job.source.folder() {
            names += &format!(" {copy}.go");
        }
    }
    let driver = match job.goal {
        Goal::Program => "package main".into(),
        Goal::Alone => "package main\nfunc main() {}".into(),
        Goal::Call(entry) => {
            let function = &entry.function;
            let receiver = function.owners.last().map(|owner| format!("new({}).", owner.name));
            include_str!("../../drivers/go.go")
                .replace("dicesumEntry", &(receiver.unwrap_or_default() + &function.name))
                .replace("DICESUM_ORDER", &entry.order())
        }
    };
    files.push(("dicesum_driver.go".into(), driver));
    files.push(("dicesum_clock.go".into(), PROCESSOR_CLOCK.into()));
    let build = format!("build -o {EXECUTABLE} {names} dicesum_driver.go dicesum_clock.go");
    vec![Recipe::native(job, files, split(&build))]
}

/// The text of `source` as a part of our program, with the imports that it leaves to the judge.
fn in_package_main(source: &Source, keeps_main: bool) -> String {
    let mut text = if keeps_main { source.text.clone() } else { source.without_main() };
    let is_missing = |path: &&&str| {
        let name = path.rsplit('/').next().unwrap_or_default();
        has(&source.code, &format!(r"\b{name}\.[A-Z]")) && !text.contains(&format!("\"{path}\""))
    };
    let imports: String =
        SUPPLIED.iter().filter(is_missing).map(|path| format!("import \"{path}\"; ")).collect();
    let clause = regex(r"\A(\s*)package[ \t]+NAME[ \t]*;?").captures(&source.code);
    let clause = clause.map_or(0..0, |found| found[1].len()..found[0].len());
    text.replace_range(clause, &format!("package main; {imports}"));
    text
}
