//! Python.

use super::outline::{Function, Owner, after_closing, inside, regex, with_whole};
use super::{Job, Language, Recipe, Second};

pub(super) const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py", "py3"],
    // On Windows, `python3` is usually a stub that opens the Store.
    tools: if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] },
    comment_or_string: r#"#.*|"""(?s:.*?)"""|'''(?s:.*?)'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
    reads_input: r"\b(raw_)?input\s*\(|\bstdin\b|\bopen\s*\(\s*0",
    reads_arguments: r"\bargv\b|\bparse_args\b",
    is_script: true,
    whole_number: r"^NAME\s*(:\s*(int|\x22\s*\x22)\s*)?(=[^=]*)?$",
    functions,
    warm_up: |_| 50e-6,
    program_warm_up: 0.0,
    recipes,
};

fn functions(code: &str) -> Vec<Function> {
    let header = regex(
        r"(?m)^([ \t]*)(?:class\s+(?<class>NAME)|def\s+(?<def>NAME)\s*\(|(?<lambda>NAME) *= *lambda\b(?<takes>[^:]*):)",
    );
    let mut classes: Vec<(Owner, usize)> = Vec::new();
    let (mut functions, mut at) = (Vec::new(), 0);
    while let Some((found, all)) = header.captures_at(code, at).and_then(with_whole) {
        let indent = found[1].len();
        classes.retain(|&(_, end)| all.start < end);
        if let Some(name) = found.name("class") {
            let owner = Owner { name: name.as_str().into(), is_namespace: false };
            classes.push((owner, block_end(code, all.end, indent)));
            at = all.end;
            continue;
        }
        let (name, parameters, header_end) = match found.name("def") {
            Some(name) => {
                (name.as_str(), inside(code, all.end - 1), after_closing(code, all.end - 1))
            }
            None => (&found["lambda"], &found["takes"], all.end),
        };
        at = block_end(code, header_end, indent);
        let owners = classes.iter().map(|(owner, _)| owner.clone()).collect();
        functions.push(Function { owners, ..Function::new(name, parameters, all.start..at) });
    }
    functions
}

/// Where the first line after `from` begins that is indented by no more than `indent`.
fn block_end(code: &str, from: usize, indent: usize) -> usize {
    let mut starts = code[from..].match_indices('\n').map(|(at, _)| from + at + 1);
    let is_outside = |&start: &usize| {
        code[start..].lines().next().is_some_and(|line| {
            !line.trim().is_empty() && line.len() - line.trim_start().len() <= indent
        })
    };
    starts.find(is_outside).unwrap_or(code.len())
}

fn recipes(job: &Job) -> Vec<Recipe> {
    let files = vec![
        ("solution.py".into(), job.source.text.clone()),
        ("dicesum_driver.py".into(), include_str!("../../drivers/python.py").into()),
    ];
    let driver = job.folder.join("dicesum_driver.py");
    let how = match job.entry {
        Some(entry) if entry.second == Some(Second::Faces) => {
            format!("{}(n, faces)", entry.function.full_name())
        }
        Some(entry) => format!("{}(n)", entry.function.full_name()),
        None => "run".into(),
    };
    // -B keeps Python from writing beside the user's modules.
    let start = ["-B".into(), driver.into(), job.home.into()];
    let (build, arguments) = ([&start[..], &["build".into()]], [&start[..], &[how.into()]]);
    vec![Recipe { files, build: build.concat(), program: None, arguments: arguments.concat() }]
}
