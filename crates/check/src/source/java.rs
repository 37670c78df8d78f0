//! Java.

use super::outline::{Braces, C_COMMENT_OR_STRING, Function, has, nesting, regex};
use super::{Job, Language, Recipe, Second, split};

pub(super) const JAVA: Language = Language {
    name: "Java",
    extensions: &["java"],
    tools: &["javac"],
    comment_or_string: C_COMMENT_OR_STRING,
    reads_input: r"\bSystem\s*\.\s*(in|console)\b",
    reads_arguments: r"\b(parse\w+|valueOf)\s*\(\s*\w+\s*\[\s*0\s*\]",
    is_script: false,
    whole_number: r"^(final\s+)?(int|long|Integer|Long)\s+NAME$",
    functions: |code| BRACES.functions(code),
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
                      -XX:-UsePerfData -Dfile.encoding=UTF-8";

/// The class that methods are put in if they have none.
const WRAPPER: &str = "DicesumMethods";

fn recipes(job: &Job) -> Vec<Recipe> {
    let source = job.source;
    let Some(function) = job.entry.map(|entry| &entry.function).or(source.main()) else {
        return Vec::new();
    };
    let is_bare = source.functions.iter().any(|function| function.owners.is_empty());

    // Add code only to existing lines, so that compiler errors keep the user's line numbers.
    let heading = regex(r"\A(\s*(package|import)\s[^;]*;)*").find(&source.code);
    let (heading, body) = source.text.split_at(heading.map_or(0, |found| found.end()));
    let text = if is_bare {
        format!("{heading}{SUPPLIED} class {WRAPPER} {{ {body}\n}}")
    } else {
        format!("{heading}{SUPPLIED} {body}")
    };
    let name = public_class(&source.code).filter(|_| !is_bare).unwrap_or(WRAPPER);
    let mut files = vec![(format!("{name}.java"), text)];

    let mut arguments = [split(STEADY), vec!["-cp".into(), job.folder.into()]].concat();
    let class = class_name(&source.code, function, is_bare);
    if let Some(entry) = job.entry {
        files.push(("DicesumDriver.java".into(), include_str!("../../drivers/Driver.java").into()));
        let count = if entry.second == Some(Second::Faces) { 2 } else { 1 };
        arguments
            .extend(split(&format!("-Xbatch -Xss64m DicesumDriver {class} {}", function.name)));
        arguments.push(count.to_string().into());
    } else {
        arguments.push(class.into());
    }

    let quick = "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-Duser.language=en";
    let mut build = split(&format!("{quick} -nowarn -proc:none -encoding UTF-8 -d . -sourcepath"));
    build.push(job.home.into());
    build.extend(files.iter().map(|(name, _)| name.into()));
    vec![Recipe { files, build, program: Some("java".into()), arguments }]
}

/// The public class at the top level, which the file must be named after.
fn public_class(code: &str) -> Option<&str> {
    let pattern = regex(r"\bpublic\s+(?:\w+\s+)*?(?:class|interface|enum|record)\s+(NAME)");
    let mut names = pattern.captures_iter(code).filter_map(|found| found.get(1));
    let name = names.find(|name| code[..name.start()].bytes().map(nesting).sum::<i32>() == 0)?;
    Some(&code[name.range()])
}

/// The name by which the JVM knows the class of `function`.
fn class_name(code: &str, function: &Function, is_bare: bool) -> String {
    let package = regex(r"\A\s*package\s+([^;\s]+)").captures(code);
    let package = package.map_or(String::new(), |found| format!("{}.", &found[1]));
    match (is_bare, function.path("$")) {
        (false, path) => format!("{package}{path}"),
        (true, path) if path.is_empty() => format!("{package}{WRAPPER}"),
        (true, path) => format!("{package}{WRAPPER}${path}"),
    }
}
