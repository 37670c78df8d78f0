//! Java.

use super::outline::{Braces, C_COMMENT_OR_STRING, Function, has, nesting, regex};
use super::{Job, Language, Recipe, Source, split};

pub(super) const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    tools: &["javac"],
    whereabouts: &["-J-XshowSettings:properties", "-J-XX:TieredStopAtLevel=1", "-version"],
    version: "-version",
    oldest: (1, 8),
    can_inspect: false,
    sign: r"\bpublic +(static|class|List<)|\b(double|int|long)\[\]|\bSystem\.out\b",
    comment_or_string: C_COMMENT_OR_STRING,
    reads_input: r"\bSystem\s*\.\s*(in|console)\b",
    reads_arguments: r"\b(parse\w+|valueOf)\s*\(\s*\w+\s*\[\s*0\s*\]",
    is_script: false,
    whole_number: r"^(final\s+)?(int|long|Integer|Long)\s+NAME$",
    functions: |code| BRACES.functions(code),
    declares: |source| source.names(r"(?m)^(?:\w+ +)*(?:class|interface|enum|record) +(NAME)"),
    // The driver cannot warm up a class that has static fields, since they might hold a cache.
    warm_up: |code| if has(code, STATIC_FIELD) { 8e-3 } else { 0.5e-3 },
    program_warm_up: 1.0,
    recipes,
};

const BRACES: Braces = Braces {
    header: r"(?<name>NAME)\s*\(",
    after_parameters: r"(throws[\w\s.,]+)?",
    class: r"\b(?:class|interface|enum)\s+(?<name>NAME)[^{;()]*\{",
};

const STATIC_FIELD: &str = r"\bstatic\b[^(){;=]*[=;]";

const SUPPLIED: &str = "import java.util.*; import java.util.function.*; \
                        import java.util.stream.*; import java.math.*; import java.io.*;";

/// JVM flags for steady times: only the quick compiler, which warms up in milliseconds, and one
/// collector thread. The optimising compiler would speed a program up as n grows, hiding its class.
const STEADY: &str = "-XX:+IgnoreUnrecognizedVMOptions -XX:TieredStopAtLevel=1 -XX:+UseSerialGC \
                      -XX:-UsePerfData -Xss256m -Djava.io.tmpdir=. -Duser.home=. \
                      -Dfile.encoding=UTF-8";

/// The class that methods are put in if they have none.
const WRAPPER: &str = "DicesumMethods";

fn recipes(job: &Job) -> Vec<Recipe> {
    let source = job.source;
    let copy = |(copy, source): (String, &Source)| {
        let name = public_class(&source.code).filter(|_| !is_bare(source)).unwrap_or(WRAPPER);
        (format!("{copy}/{name}.java"), completed(source))
    };
    let mut files = Vec::from_iter(job.copies().map(copy));

    let classes = job.folder().join("dicesum_classes");
    let mut arguments = [split(STEADY), vec!["-cp".into(), classes.into()]].concat();
    if let Some(entry) = job.entry() {
        files.push(("DicesumDriver.java".into(), include_str!("../../drivers/Driver.java").into()));
        let (class, method) = (class_name(source, &entry.function), &entry.function.name);
        arguments
            .extend(split(&format!("-Xbatch DicesumDriver {class} {method} {}", entry.order())));
    } else {
        arguments.extend(source.main().map(|main| class_name(source, main).into()));
    }

    let quick =
        "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-Duser.language=en";
    let only_these = "-cp dicesum_classes -d dicesum_classes";
    let mut build = split(&format!("{quick} -nowarn -proc:none -encoding UTF-8 {only_these}"));
    build.extend(files.iter().map(|(name, _)| name.into()));
    // Java 8 does not make the folder for the classes.
    files.push(("dicesum_classes/made".into(), String::new()));
    let java = format!("java{}", std::env::consts::EXE_SUFFIX);
    vec![Recipe { files, build, program: Some(java.into()), arguments }]
}

/// Whether it has methods with no class around them.
fn is_bare(source: &Source) -> bool {
    source.functions.iter().any(|function| function.owners.is_empty())
}

/// The text of `source` with what a judge would add. That goes on lines that are there already, so
/// that compiler errors keep the student's line numbers.
fn completed(source: &Source) -> String {
    let heading = regex(r"\A(\s*(package|import)\s[^;]*;)*").find(&source.code);
    let (heading, body) = source.text.split_at(heading.map_or(0, |found| found.end()));
    if is_bare(source) {
        format!("{heading}{SUPPLIED} class {WRAPPER} {{ {body}\n}}")
    } else {
        format!("{heading}{SUPPLIED} {body}")
    }
}

/// The public class at the top level, which the file must be named after.
fn public_class(code: &str) -> Option<&str> {
    let pattern = regex(r"\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+(NAME)");
    let mut names = pattern.captures_iter(code).filter_map(|found| found.get(1));
    let name = names.find(|name| code[..name.start()].bytes().map(nesting).sum::<i32>() == 0)?;
    Some(&code[name.range()])
}

/// The name by which the JVM knows the class of `function`.
fn class_name(source: &Source, function: &Function) -> String {
    let package = regex(r"\A\s*package\s+([^;\s]+)").captures(&source.code);
    let package = package.map_or(String::new(), |found| format!("{}.", &found[1]));
    let wrapper = is_bare(source).then_some(WRAPPER).into_iter();
    let classes = wrapper.chain(function.owners.iter().map(|owner| &*owner.name));
    package + &Vec::from_iter(classes).join("$")
}
