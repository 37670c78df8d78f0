//! Python, whose own parser finds the functions.

use super::outline::{Function, Owner};
use super::{Goal, Job, Language, Recipe, Source};

pub(super) const PYTHON: Language = Language {
    name: "Python",
    extensions: &["py", "py3"],
    // On Windows, `python3` is usually a stub that opens the Store.
    tools: if cfg!(windows) { &["py", "python"] } else { &["python3", "python"] },
    whereabouts: &[
        "-c",
        "import site, sys; print(sys.executable); print(sys.prefix); print(sys.base_prefix); \
         print('PYTHONUSERBASE=' + site.getuserbase())",
    ],
    version: "--version",
    oldest: (3, 8),
    can_inspect: true,
    sign: r"(?m)^\s*def \w+\(|\binput\(",
    comment_or_string: r#"#.*|"""(?s:.*?)"""|'''(?s:.*?)'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#,
    reads_input: r"\b(raw_)?input\s*\(|\b(stdin|fileinput)\b|\bopen\s*\(\s*0",
    reads_arguments: r"\bargv\b|\bparse_args\b",
    is_script: true,
    whole_number: r"^@?NAME=?$",
    functions: |_| Vec::new(),
    declares: |_| Vec::new(),
    warm_up: |_| 50e-6,
    program_warm_up: 0.0,
    recipes,
};

/// In a folder of its own, since Python would take a student's `ast.py` beside it for the library.
const DRIVER: &str = "dicesum_driver/driver.py";

impl Source {
    /// Takes its functions from the `outline` that `drivers/python.py` prints.
    pub(crate) fn set_outline(&mut self, outline: &str) {
        let function = |line: &str| {
            let words = Vec::from_iter(line.split(' '));
            let [first, last, outer_first, outer_last, path, parameters @ ..] = &words[..] else {
                return None;
            };
            let span =
                |first: &str, last: &str| Some(self.lines(first.parse().ok()?, last.parse().ok()?));
            let (mut path, outer) = (path.split('.'), span(outer_first, outer_last)?);
            let function =
                Function::new(path.next_back()?, &parameters.join(","), span(first, last)?);
            let owner =
                |name: &str| Owner { name: name.into(), is_namespace: false, span: outer.clone() };
            Some(Function { owners: path.map(owner).collect(), ..function })
        };
        self.functions = outline.lines().filter_map(function).collect();
    }
}

fn recipes(job: &Job) -> Vec<Recipe> {
    let files = vec![
        ("dicesum_own0.py".into(), job.source.text.clone()),
        (DRIVER.into(), include_str!("../../drivers/python.py").into()),
    ];
    let how = match job.goal {
        Goal::Alone => "outline".into(),
        Goal::Program => "run".into(),
        Goal::Call(entry) => {
            let pairs = entry.function.parameters.iter().zip(entry.argument_names());
            let arguments = pairs.map(|(parameter, value)| match parameter.strip_prefix('@') {
                Some(keyword) => format!("{}={value}", keyword.trim_end_matches('=')),
                None => value.into(),
            });
            format!("{}({})", entry.function.full_name(), Vec::from_iter(arguments).join(","))
        }
    };
    // -B keeps Python from trying to write beside the modules.
    let driver = job.folder().join(DRIVER);
    let arguments = vec!["-B".into(), driver.into(), job.root.into(), how.into()];
    let build = if matches!(job.goal, Goal::Alone) { arguments.clone() } else { Vec::new() };
    vec![Recipe { files, build, program: None, arguments }]
}
