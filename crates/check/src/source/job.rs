//! What is to be built, and a language's recipe for building it.

use std::ffi::OsString;
use std::path::{Component, MAIN_SEPARATOR_STR, Path, PathBuf};

use super::{Entry, Source};
use crate::read::text;

/// What a compiler is told to call its program.
pub(super) const EXECUTABLE: &str =
    if cfg!(windows) { "dicesum_program.exe" } else { "dicesum_program" };

/// What is to be built, and where.
pub(crate) struct Job<'a> {
    pub(crate) source: &'a Source,
    /// The student's other files that it needs.
    pub(crate) parts: &'a [&'a Source],
    pub(crate) goal: Goal<'a>,
    /// The private copy of the student's files.
    pub(crate) root: &'a Path,
}

/// What a build is for.
#[derive(Clone, Copy)]
pub(crate) enum Goal<'a> {
    /// To call this function, through the language's driver.
    Call(&'a Entry),
    /// To run the file as a whole program.
    Program,
    /// To see whether the student's code compiles without any of ours.
    Alone,
}

impl<'a> Job<'a> {
    pub(crate) fn entry(&self) -> Option<&'a Entry> {
        if let Goal::Call(entry) = self.goal { Some(entry) } else { None }
    }

    /// The source's own folder within the root. A recipe's files go there.
    pub(crate) fn folder(&self) -> PathBuf {
        inside(self.root, self.source.folder())
    }

    /// The source, and then its parts.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &'a Source> {
        [self.source].into_iter().chain(self.parts.iter().copied())
    }

    /// Each of those, with a name for our adapted copy of it. The recipe adds the extension.
    pub(super) fn copies(&self) -> impl Iterator<Item = (String, &'a Source)> {
        self.sources().enumerate().map(|(index, source)| (format!("dicesum_own{index}"), source))
    }

    /// `output` without the path of the root, and with the student's names for `recipe`'s copies.
    pub(crate) fn in_users_terms(&self, recipe: &Recipe, output: &[u8]) -> String {
        let root = format!("{}{MAIN_SEPARATOR_STR}", self.root.display());
        let ours = recipe.files.iter().map(|(name, _)| name);
        let names = ours.filter(|name| name.starts_with("dicesum_own")).zip(self.sources());
        let text = text::decode(output).replace(&root, "");
        names.fold(text, |text, (ours, theirs)| {
            // On Windows, javac shows a path with backslashes however it was given.
            let native = ours.replace('/', MAIN_SEPARATOR_STR);
            text.replace(ours, theirs.file_name()).replace(&native, theirs.file_name())
        })
    }
}

/// One way to build a [`Job`].
pub(crate) struct Recipe {
    /// The names and texts of the files to write. The adapted copies of the student's files come
    /// first, and keep their line numbers.
    pub(crate) files: Vec<(String, String)>,
    /// The arguments of the language's tool, or none if there is nothing to build.
    pub(crate) build: Vec<OsString>,
    /// What to run: a whole path, or the name of a program beside the tool. `None` is the tool.
    pub(crate) program: Option<PathBuf>,
    /// The first arguments of that program. Each run adds its own.
    pub(crate) arguments: Vec<OsString>,
}

impl Recipe {
    /// For a compiler that the arguments `build` tell to make the [`EXECUTABLE`].
    pub(super) fn native(job: &Job, files: Vec<(String, String)>, build: Vec<OsString>) -> Self {
        Self { files, build, program: Some(job.folder().join(EXECUTABLE)), arguments: vec![] }
    }
}

/// The words of `line`, as arguments.
pub(super) fn split(line: &str) -> Vec<OsString> {
    line.split_whitespace().map(OsString::from).collect()
}

/// The path of `name` in `folder`. Whatever in the name would lead out of the folder is dropped.
pub(crate) fn inside(folder: &Path, name: &str) -> PathBuf {
    let parts = Path::new(name).components().filter(|it| matches!(it, Component::Normal(_)));
    folder.join(PathBuf::from_iter(parts))
}
