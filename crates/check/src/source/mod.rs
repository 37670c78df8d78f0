//! A source file as people write it: what may be the solution, and how to build it.
//!
//! Each language is one file here and one driver in `drivers/`. A driver is run with the arguments
//! `N FACES PATH MODE`. It calls the function, and writes to `PATH` a line with the seconds that
//! the call took, by the wall clock and the processor's, and then `nothing` if a script's function
//! returned no value. If `MODE` is `answer`, what it returned follows, a line for each element.
//! A driver that cannot make the call exits with status 125.

mod c;
mod entry;
mod go;
mod handout;
mod java;
mod javascript;
mod job;
mod outline;
mod parts;
mod python;
mod rust;

use std::ops::Range;

pub(crate) use entry::{Entry, Likelihood, is_known_name};
pub(crate) use javascript::NODE_WARM_UP;
use job::{EXECUTABLE, split};
pub(crate) use job::{Goal, Job, Recipe, inside};
use outline::{Function, blank, spaces};
pub(crate) use outline::{has, regex};

use crate::runner::COMPILED_STEP;

/// The largest source file accepted: longer than any solution, and still quick to search.
pub(crate) const MOST_SOURCE_BYTES: usize = 1_000_000;

/// Pasted text is taken for the first language whose `sign` it has, so the clearest signs are
/// first.
pub(crate) const LANGUAGES: [&Language; 7] =
    [&rust::RUST, &go::GO, &java::JAVA, &c::CPP, &c::C, &python::PYTHON, &javascript::JAVASCRIPT];

/// Python's interpreter takes at least this long for an entry of a table, without NumPy's help.
const INTERPRETED_STEP: f64 = 20e-9;

/// All that differs between languages. The patterns are regular expressions.
pub(crate) struct Language {
    pub(crate) name: &'static str,
    pub(crate) extensions: &'static [&'static str],
    /// The programs that can build it, in order of preference.
    pub(crate) tools: &'static [&'static str],
    /// The arguments that make a tool print where it is installed, if it can.
    pub(crate) whereabouts: &'static [&'static str],
    /// The argument that makes a tool print its version, and the oldest version that will do.
    pub(crate) version: &'static str,
    pub(crate) oldest: (u32, u32),
    /// Whether its driver can list a file's functions, and say whether a run holds big integers.
    pub(crate) can_inspect: bool,
    /// What shows that a text with no file name is in this language.
    sign: &'static str,
    comment_or_string: &'static str,
    reads_input: &'static str,
    reads_arguments: &'static str,
    /// Whether a file runs from its top, with no `main`.
    pub(crate) is_script: bool,
    /// A parameter that can hold n.
    whole_number: &'static str,
    functions: fn(&str) -> Vec<Function>,
    /// The names that a file defines which other files can use without importing it.
    declares: fn(&Source) -> Vec<&str>,
    /// The most seconds that a call of a function in this code may lose to warming up.
    warm_up: fn(&str) -> f64,
    /// The same for a whole program, as a multiple of its start-up.
    pub(crate) program_warm_up: f64,
    /// The ways to build it, to be tried in turn.
    pub(crate) recipes: fn(&Job) -> Vec<Recipe>,
}

impl Language {
    /// That of the file with this `name`.
    pub(crate) fn of(name: &str) -> Option<&'static Self> {
        let extension = name.rsplit_once('.')?.1.to_lowercase();
        LANGUAGES.into_iter().find(|language| language.extensions.contains(&&*extension))
    }

    /// Whether one program can have files in both, as it can in C and C++.
    pub(crate) fn is_kin(&self, other: &Self) -> bool {
        self.name.trim_end_matches('+') == other.name.trim_end_matches('+')
    }
}

/// The extension for a `text` that was pasted into a web form, if it looks like source code.
pub fn extension_of_pasted(text: &str) -> Option<&'static str> {
    LANGUAGES.into_iter().find(|it| has(text, it.sign)).map(|language| language.extensions[0])
}

/// The text of one file.
#[derive(Clone)]
pub(crate) struct Source {
    /// Its path among the student's files, with `/` after each folder.
    pub(crate) name: String,
    pub(crate) language: &'static Language,
    pub(crate) text: String,
    /// The text with its comments and strings blanked, so that offsets are the same in both.
    code: String,
    functions: Vec<Function>,
}

impl Source {
    pub(crate) fn new(name: &str, text: &str, language: &'static Language) -> Self {
        // Code that is copied from a web page has no-break spaces, which no compiler takes.
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{A0}', " ");
        let code = blank(&text, language.comment_or_string);
        Self { name: name.into(), language, functions: (language.functions)(&code), text, code }
    }

    pub(crate) fn file_name(&self) -> &str {
        &self.name[self.folder().len()..]
    }

    /// The start of its name, up to the last `/`.
    pub(crate) fn folder(&self) -> &str {
        self.name.trim_end_matches(|last| last != '/')
    }

    /// The offsets of the lines from `first` to `last`, which count from 1.
    pub(crate) fn lines(&self, first: usize, last: usize) -> Range<usize> {
        let length = |count| self.text.split_inclusive('\n').take(count).map(str::len).sum();
        length(first.saturating_sub(1))..length(last)
    }

    /// Puts spaces in place of `span`, so that all else keeps its line and its offset.
    pub(crate) fn blank(&mut self, span: Range<usize>) {
        let blanked = spaces(&self.text[span.clone()]);
        self.text.replace_range(span.clone(), &blanked);
        self.code.replace_range(span.clone(), &blanked);
        self.functions.retain(|function| !span.contains(&(function.span.end - 1)));
    }

    /// The most seconds that a call of one of its functions may lose to warming up.
    pub(crate) fn call_warm_up(&self) -> f64 {
        (self.language.warm_up)(&self.code)
    }

    /// The fewest seconds in which its code could work out one entry of a table.
    pub(crate) fn least_step(&self) -> f64 {
        let is_compiled = has(&self.code, r"\b(numpy|scipy|numba|pandas|torch|ctypes|gmpy2)\b");
        if self.language.name == "Python" && !is_compiled {
            INTERPRETED_STEP
        } else {
            COMPILED_STEP
        }
    }

    /// Whether it names a type of big integer, or writes one as JavaScript does.
    pub(crate) fn names_big_numbers(&self) -> bool {
        has(&self.code, r"\b((?i:big_?(int|uint|num))|big\.(New)?(Int|Rat)|\d+n\b|cpp_int|mpz)")
    }

    /// A word or a path in it that suggests it needs something that the sandbox denies.
    pub(crate) fn outside_need(&self) -> Option<String> {
        let word = regex(
            r"\b(fork|popen|socket|[gG]etenv|environ|env::var|process\.env|f(re)?open|[io]fstream|matplotlib)\b",
        );
        let path = regex(r#"["'](/(tmp|home|root|etc|var|Users|mnt)|~|[A-Z]:)[/\\][^"'\n]*"#);
        let found = word.find(&self.code).or_else(|| path.find(&self.text))?;
        Some(crate::read::text::excerpt(found.as_str().trim_start_matches(['"', '\''])))
    }

    pub(crate) fn reads_n(&self) -> bool {
        has(&self.code, self.language.reads_input) || self.reads_arguments()
    }

    pub(crate) fn reads_arguments(&self) -> bool {
        has(&self.code, self.language.reads_arguments)
    }

    pub(crate) fn is_program(&self) -> bool {
        self.language.is_script || self.main().is_some()
    }

    fn main(&self) -> Option<&Function> {
        self.functions.iter().find(|function| function.is_main())
    }

    /// The text, with its `main` renamed to make way for ours.
    fn without_main(&self) -> String {
        let mut text = self.text.clone();
        if let Some(main) = self.main() {
            let renamed = text[main.span.clone()].replacen("main", "dicesum_main", 1);
            text.replace_range(main.span.clone(), &renamed);
        }
        text
    }

    /// The first group of each match of `pattern` in its code.
    fn names(&self, pattern: &str) -> Vec<&str> {
        let pattern = regex(pattern);
        let found = pattern.captures_iter(&self.code).filter_map(|found| found.get(1));
        found.map(|name| &self.code[name.range()]).collect()
    }
}

#[cfg(test)]
mod tests;
