//! A source file as people write it: which function is the solution, and how to build it.
//!
//! Each language is one file here and one driver in `drivers/`. A driver is run with the arguments
//! `N FACES PATH MODE`. It calls the function, and writes to `PATH` a line with the seconds that
//! the call took, by the wall clock and the processor's. If `MODE` is `answer`, what the function
//! returned follows, a line for each element.

mod c;
mod go;
mod java;
mod javascript;
mod outline;
mod python;
mod rust;

use std::ffi::OsString;
use std::path::Path;

#[cfg(not(target_family = "wasm"))]
pub(crate) use javascript::NODE_WARM_UP;
pub use javascript::Script;
use outline::{Function, blank, has, has_word};

use crate::error::Error;
use crate::runner::{Input, Subject};

/// The largest source file accepted: longer than any solution, and still quick to search.
pub(crate) const MOST_SOURCE_BYTES: usize = 1_000_000;

pub(crate) const LANGUAGES: [&Language; 7] =
    [&python::PYTHON, &java::JAVA, &c::C, &c::CPP, &javascript::JAVASCRIPT, &go::GO, &rust::RUST];

/// What LeetCode, LintCode and AcWing call the solution, in lower case and without underscores.
const JUDGES_NAMES: [&str; 5] =
    ["dicesprobability", "statisticsprobability", "twosum", "dicessum", "numberofdice"];

/// How the names in the book 剑指 Offer begin.
const BOOKS_NAME: &str = "printprobability";

/// All that differs between languages. The patterns are regular expressions.
pub(crate) struct Language {
    pub(crate) name: &'static str,
    pub(crate) extensions: &'static [&'static str],
    /// The programs that can build it, in order of preference.
    pub(crate) tools: &'static [&'static str],
    comment_or_string: &'static str,
    reads_input: &'static str,
    reads_arguments: &'static str,
    /// Whether a file runs from its top, with no `main`.
    is_script: bool,
    /// A parameter that can hold n.
    whole_number: &'static str,
    functions: fn(&str) -> Vec<Function>,
    /// The warm-up of a [`Subject::Function`] with this code.
    warm_up: fn(&str) -> f64,
    /// The warm-up of a [`Subject::Program`], as a multiple of its start-up.
    program_warm_up: f64,
    /// The ways to build it, to be tried in turn.
    pub(crate) recipes: fn(&Job) -> Vec<Recipe>,
}

/// What is to be built, and where.
pub(crate) struct Job<'a> {
    pub(crate) source: &'a Source,
    /// The function to call, or `None` for a whole program.
    pub(crate) entry: Option<&'a Entry>,
    /// The user's folder, which may hold files that the source imports.
    pub(crate) home: &'a Path,
    /// An empty folder to build in.
    pub(crate) folder: &'a Path,
}

/// One way to build a [`Job`].
pub(crate) struct Recipe {
    /// The names and texts of files to write. The first is the user's, with its lines in place.
    pub(crate) files: Vec<(String, String)>,
    /// The arguments of the language's tool.
    pub(crate) build: Vec<OsString>,
    /// The program that runs the result, or `None` if the tool prints its path.
    pub(crate) program: Option<OsString>,
    /// Its first arguments.
    pub(crate) arguments: Vec<OsString>,
}

impl Recipe {
    /// For a tool that writes a program with the name that `build` is given.
    fn native(
        job: &Job,
        files: Vec<(String, String)>,
        build: impl Fn(&str) -> Vec<OsString>,
    ) -> Self {
        let name = format!("solution{}", std::env::consts::EXE_SUFFIX);
        let program = Some(job.folder.join(&name).into());
        Self { files, build: build(&name), program, arguments: Vec::new() }
    }
}

/// The words of `line`, as arguments.
fn split(line: &str) -> Vec<OsString> {
    line.split_whitespace().map(OsString::from).collect()
}

/// The text of one file.
pub(crate) struct Source {
    pub(crate) language: &'static Language,
    pub(crate) text: String,
    /// The text with its comments and strings blanked, so that offsets are the same in both.
    code: String,
    functions: Vec<Function>,
}

/// A function that can be called with n.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    function: Function,
    second: Option<Second>,
}

/// What a function takes after n.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Second {
    Faces,
    /// Where to put the length of the array that it returns, as in C on LeetCode.
    ReturnSize,
}

impl Source {
    pub(crate) fn new(text: &str, language: &'static Language) -> Self {
        // Code that is copied from a web page has no-break spaces, which no compiler takes.
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{A0}', " ");
        let code = blank(&text, language.comment_or_string);
        Self { language, functions: (language.functions)(&code), text, code }
    }

    /// The function to call, or `None` to run the file as a whole program.
    pub(crate) fn entry(&self, wanted: Option<&str>) -> Result<Option<Entry>, Error> {
        let mut entries: Vec<Entry> =
            self.functions.iter().filter_map(|it| self.as_entry(it)).collect();
        // In a script, a later definition replaces an earlier one of the same name.
        entries.reverse();
        let mut seen = std::collections::HashSet::new();
        entries.retain(|entry| seen.insert(entry.function.full_name()));
        entries.reverse();
        let names = |entries: &[Entry]| entries.iter().map(|it| it.function.full_name()).collect();

        if let Some(name) = wanted {
            let others = names(&entries);
            entries.retain(|it| it.function.name == name || it.function.full_name() == name);
            if entries.is_empty() {
                return Err(Error::NoSuchEntry { name: name.into(), others });
            }
        } else if self.has_known_name() {
            entries.retain(|entry| is_known_name(&entry.function.name));
        } else if self.is_program() && (self.reads_n() || entries.is_empty()) {
            return Ok(None);
        }
        let outermost: Vec<Entry> =
            entries.iter().filter(|entry| !self.is_helper(entry, &entries)).cloned().collect();
        match &outermost[..] {
            [only] => Ok(Some(only.clone())),
            _ if entries.is_empty() => Err(Error::NoEntry),
            _ => Err(Error::SeveralEntries(names(&entries))),
        }
    }

    pub(crate) fn subject(&self, entry: Option<&Entry>) -> Subject {
        let Language { warm_up, program_warm_up, .. } = *self.language;
        let Some(entry) = entry else {
            // As we run them, Java and Node take no longer to warm up than to start.
            return Subject::Program { input: Input::AsItAsks, warm_up: program_warm_up };
        };
        Subject::Function { name: entry.function.full_name(), warm_up: warm_up(&self.code) }
    }

    pub(crate) fn has_known_name(&self) -> bool {
        self.functions.iter().any(|it| is_known_name(&it.name) && self.as_entry(it).is_some())
    }

    pub(crate) fn reads_n(&self) -> bool {
        has(&self.code, self.language.reads_input) || self.reads_arguments()
    }

    pub(crate) fn reads_arguments(&self) -> bool {
        has(&self.code, self.language.reads_arguments)
    }

    fn is_program(&self) -> bool {
        self.language.is_script || self.main().is_some()
    }

    fn main(&self) -> Option<&Function> {
        self.functions.iter().find(|function| is_main(function))
    }

    fn as_entry(&self, function: &Function) -> Option<Entry> {
        let (first, rest) = function.parameters.split_first()?;
        let is_whole = |parameter: &str| has(parameter, self.language.whole_number);
        let second = rest.first().and_then(|parameter| {
            if has(parameter, r"^int\s*\*\s*\w+$") {
                Some(Second::ReturnSize)
            } else {
                (is_whole(parameter) && has(parameter, "(?i)face|side")).then_some(Second::Faces)
            }
        });
        let mut others = rest.iter().skip(second.iter().len());
        let are_optional = others.all(|it| it.contains('=') || it.starts_with(['*', '.']));
        (is_whole(first) && are_optional && !is_main(function) && !function.name.starts_with("__"))
            .then(|| Entry { function: function.clone(), second })
    }

    /// Whether another of `entries` calls `entry`, as a solution calls its factorial.
    fn is_helper(&self, entry: &Entry, entries: &[Entry]) -> bool {
        let name = &entry.function.name;
        let mut others = entries.iter().map(|it| &it.function).filter(|it| it.name != *name);
        others.any(|other| has_word(&self.code[other.span.clone()], name))
    }
}

fn is_main(function: &Function) -> bool {
    ["main", "_tmain"].contains(&&*function.name)
}

impl Entry {
    /// The arguments of a call, as the drivers of compiled languages name them.
    fn arguments(&self) -> &'static str {
        match self.second {
            None => "dicesum_n",
            Some(Second::Faces) => "dicesum_n, dicesum_faces",
            Some(Second::ReturnSize) => "dicesum_n, &dicesum_size",
        }
    }
}

/// Whether an online judge or the book gives the solution this `name`.
pub(crate) fn is_known_name(name: &str) -> bool {
    let plain = name.rsplit('.').next().unwrap_or(name).replace('_', "").to_lowercase();
    JUDGES_NAMES.contains(&&*plain) || plain.starts_with(BOOKS_NAME)
}

#[cfg(test)]
mod tests;
