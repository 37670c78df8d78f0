//! JavaScript, for Node and for a browser.

use std::ops::Range;

use super::outline::{self, Braces, Function, Owner, has_word, inside, nesting, regex, spaces};
use super::{Entry, Job, Language, Recipe, Source};

/// The time that a program in Node can lose warming up, as a multiple of start-up.
pub(crate) const NODE_WARM_UP: f64 = 0.5;

pub(super) const JAVASCRIPT: Language = Language {
    name: "JavaScript",
    extensions: &["js", "mjs", "cjs"],
    tools: &["node"],
    whereabouts: &["-p", "process.execPath"],
    version: "--version",
    oldest: (16, 0),
    can_inspect: false,
    sign: r"\bfunction\b.*\(.*\)\s*\{|\) *=>|\bconsole\.log\(",
    // The last kind is a regular expression, whose `/` comes where a value must.
    comment_or_string: r#"\A#!.*|//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`|(?<before>(?:[(,=:!&|?>\[]|\breturn)\s*)/(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^*/\\\n\[])(?:\\.|\[(?:\\.|[^\]\\\n])*\]|[^/\\\n\[])*/"#,
    reads_input: r"\b(stdin|readFileSync)\b",
    reads_arguments: r"\bargv\b",
    is_script: true,
    whole_number: r"^NAME\s*(=[^=]*)?$",
    functions,
    declares: |_| Vec::new(),
    warm_up: |_| 0.5e-3,
    program_warm_up: NODE_WARM_UP,
    recipes,
};

/// A function's definition, up to its parameters. It may be wrapped, as in `memoize(n => …)`.
const DEFINITION: &str = r"(?x) \A\s* (?:export\s+(?:default\s+)?)? (?:
      function\s*\*?\s*(?<declared>NAME)\s*\(
    | (?:(?:var|let|const)\s+)? (?:(?<owner>NAME)\.(?:prototype\.)?)? (?<name>NAME) \s*=\s*
      (?:NAME\(\s*)?? (?: function\b[^(]*\( | (?<bare>NAME)\s*=> | \( (?<arrow>[^()]*) \)\s*=> ))";

const METHODS: Braces = Braces {
    header: r"(?<name>NAME)\s*(?::\s*function\s*)?\(",
    after_parameters: "",
    class: r"\A\s*(?:export\s+(?:default\s+)?)?(?:class|var|let|const)\s+(?<name>NAME)(?:\s*=\s*(?:class\s*)?|[\w\s]*)\{",
};

/// A top-level statement that mentions one of these belongs to the file's own `main`.
const OWN_MAIN: [&str; 7] =
    ["stdin", "readFileSync", "argv", "prompt", "exit", "await", "readline"];

/// The statements at the top level, whether they end in semicolons or not.
fn statements(code: &str) -> Vec<Range<usize>> {
    let goes_on = regex(r"\A\s*([-+*/%.,?:=<>&|{)]|(else|catch|finally)\b)");
    let has_block = regex(r"\A\s*(export\s+)?(if|for|while|function|class|try|switch)\b");
    let (mut statements, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, byte) in code.bytes().enumerate() {
        depth += nesting(byte);
        if depth != 0 || !b";\n}".contains(&byte) {
            continue;
        }
        let so_far = code[start..=at].trim_end();
        let is_complete = match byte {
            b';' => true,
            _ if has_block.is_match(so_far) => so_far.ends_with('}') || has_bare_body(so_far),
            b'}' => false,
            _ => !so_far.is_empty() && !so_far.ends_with(|last| ",.?:=>&|*/%".contains(last)),
        };
        let is_loop_end =
            so_far.trim_start().starts_with("do") && has_block.is_match(&code[at + 1..]);
        if is_complete
            && !goes_on.is_match(&code[at + 1..])
            && !(is_loop_end && has_word(so_far, "do"))
        {
            statements.push(start..at + 1);
            start = at + 1;
        }
    }
    statements.push(start..code.len());
    statements
}

/// Whether something other than a block follows the condition of an `if` or a loop.
fn has_bare_body(statement: &str) -> bool {
    let rest =
        statement.find('(').map(|open| &statement[outline::after_closing(statement, open)..]);
    rest.is_some_and(|rest| match rest.trim() {
        "" => false,
        rest if rest.starts_with("if") || rest.starts_with("for") => has_bare_body(rest),
        rest => !rest.ends_with("else") && !rest.starts_with('{'),
    })
}

fn functions(code: &str) -> Vec<Function> {
    let (definition, holder) = (regex(DEFINITION), regex(METHODS.class));
    let mut functions = Vec::new();
    for span in statements(code) {
        let statement = &code[span.clone()];
        if let Some((found, all)) = definition.captures(statement).and_then(outline::with_whole) {
            let text = |name| found.name(name).map(|group| group.as_str());
            let name = text("declared").or(text("name")).unwrap_or_default();
            let parameters = text("bare").or(text("arrow"));
            let parameters = parameters.unwrap_or_else(|| inside(statement, all.end - 1));
            let mut function = Function::new(name, parameters, span);
            function.give_to(text("owner"));
            functions.push(function);
        } else if holder.is_match(statement) {
            for mut method in METHODS.functions(statement) {
                method.span = span.start + method.span.start..span.start + method.span.end;
                method.owners.iter_mut().for_each(|owner| owner.span = span.clone());
                functions.push(method);
            }
        }
    }
    functions
}

/// The body of a function that runs the file's set-up, and returns a closure that calls `entry`.
/// The file's own `main` is blanked out, and every other line keeps its number.
pub(super) fn body(source: &Source, entry: &Entry) -> String {
    let function = &entry.function;
    let mut avoided = Vec::from_iter(OWN_MAIN.into_iter().chain([&*function.name]));
    // A function that uses an avoided name is avoided too, and so on up the chain of callers.
    for _ in &source.functions {
        let calls = |it: &&Function| {
            avoided.iter().any(|name| has_word(&source.code[it.span.clone()], name))
        };
        let Some(caller) =
            source.functions.iter().filter(|it| !avoided.contains(&&*it.name)).find(calls)
        else {
            break;
        };
        avoided.push(&caller.name);
    }

    let declaration =
        regex(r"\A\s*(?:export\s+)?(?:var|let|const|function|async|class)\b\s*(NAME)?");
    let export = regex(r"\A\s*export\s+(default\s+)?");
    let is_idle = regex(
        r"\A\s*(;|\z|\x22\s*\x22\s*;?\s*\z|import\s*\x22|export\s*\{|export\s+default\s+NAME\s*;?\s*\z|while\s*\(\s*(true|1)\s*\))",
    );
    let set_up = regex(r"\A\s*(NAME)(\.NAME)*\s*=[^=]");
    let mut body = String::new();
    for span in statements(&source.code) {
        let (code, text) = (&source.code[span.clone()], &source.text[span.clone()]);
        let defines = source.functions.iter().any(|it| span.contains(&it.span.start));
        let declared = declaration.captures(code);
        // `solve.cache = new Map()` and `solve = remembering(solve)` set it up, and do not call it.
        let is_set_up = set_up.captures(code).is_some_and(|found| found[1] == function.name);
        let is_avoided = avoided.iter().any(|it| has_word(code, it));
        if !defines && !is_set_up && (is_idle.is_match(code) || is_avoided) {
            // What uses a variable that is left out must be left out too.
            avoided.extend(declared.and_then(|found| found.get(1)).map(|name| &code[name.range()]));
            body += &spaces(text);
            continue;
        }
        // Blank the comments around the statement, so that the added `try` is not commented out.
        let start = export.find(code).map_or(code.len() - code.trim_start().len(), |it| it.end());
        let end = code.trim_end().len();
        let (before, statement, after) =
            (spaces(&text[..start]), &text[start..end], spaces(&text[end..]));
        body += &if let Some(declaration) = as_require(statement) {
            format!("{before}{declaration}{after}")
        } else if defines || declared.is_some() {
            format!("{before}{statement}{after}")
        } else {
            // A statement that fails may not matter, as when it needs a web page. The playground
            // defines this hook, to show the error.
            let handler = "catch (error) { globalThis.dicesumPassedOver?.(error) }";
            format!("{before}try {{ {statement} }} {handler}{after}")
        };
    }

    let receiver = match function.owners.last() {
        Some(Owner { name, .. }) => format!("({name}.{} ? {name} : new {name}()).", function.name),
        None => String::new(),
    };
    let (name, arguments) = (&function.name, entry.argument_names().join(", "));
    format!("{body}\n;return (dicesum_n, dicesum_faces) => {receiver}{name}({arguments});")
}

/// An `import` statement in a form that may stand in the body of a function.
fn as_require(statement: &str) -> Option<String> {
    let import = regex(r#"\Aimport\s*(?:\*\s*as|(NAME)?\s*,?)\s*([^'"]*?)\s*from\s*(['"].*['"])"#);
    let found = import.captures(statement)?;
    let module = format!("require({})", &found[3]);
    let default = found.get(1).map(|it| format!("{} = {module}.default ?? {module}", it.as_str()));
    let named =
        (!found[2].is_empty()).then(|| format!("{} = {module}", found[2].replace(" as ", ": ")));
    Some(format!("const {};", Vec::from_iter(default.into_iter().chain(named)).join(", ")))
}

fn recipes(job: &Job) -> Vec<Recipe> {
    let source = job.source;
    let (files, build) = match job.entry() {
        Some(entry) => {
            let driver = include_str!("../../drivers/javascript.js");
            let host = include_str!("../../drivers/node.js").replace("DICESUM_DRIVER", driver);
            let own = ("dicesum_own0.js".into(), body(source, entry));
            (vec![own, ("dicesum_driver.cjs".into(), host)], super::split("dicesum_driver.cjs"))
        }
        None => {
            let is_module = outline::has(&source.code, r"(?m)^\s*(import\s|export\s)");
            let name = if is_module { "dicesum_own0.mjs" } else { "dicesum_own0.cjs" };
            // Windows has no such file, and the number of the stream does as well everywhere.
            let device = regex(r#"(readFileSync\(\s*)["'`]/dev/stdin["'`]"#);
            let text = device.replace_all(&source.text, "${1}0").into();
            (vec![(name.to_owned(), text)], vec!["--check".into(), name.into()])
        }
    };
    // This is in kB. Only on Unix can we give Node's own stack the room for it.
    let mut arguments = super::split(if cfg!(unix) { "--stack-size=50000" } else { "" });
    arguments.extend(files.last().map(|(name, _)| job.folder().join(name).into()));
    vec![Recipe { files, build, program: None, arguments }]
}
