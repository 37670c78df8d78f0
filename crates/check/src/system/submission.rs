//! One student's files: which use which, and the private copy that is built.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use super::sandbox::scratch;
use crate::error::Error;
use crate::read::text;
use crate::source::{LANGUAGES, Language, MOST_SOURCE_BYTES, Source, inside};

/// The most source files, and the most bytes of other files, that are taken from one student.
const MOST_SOURCES: usize = 200;
const MOST_DATA_BYTES: u64 = 20_000_000;

/// How far the folder of a file that is checked by itself is searched for what it imports.
const MOST_DEPTH: usize = 4;
const MOST_ENTRIES: usize = 5_000;

/// One file that a student handed in.
#[derive(Clone, Debug)]
pub struct Handed {
    /// What the student called it, with `/` after each folder.
    pub name: String,
    /// Where it is now.
    pub path: PathBuf,
}

/// What one student handed in.
pub struct Submission {
    pub(super) sources: Vec<Source>,
    /// How many of the sources, from the first, may hold the solution. The rest are only imported.
    offered: usize,
    /// The files that are not source, but that a source names.
    data: Vec<Handed>,
}

impl Submission {
    /// The source file at `path`, with only those files around it that it imports or needs.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or is in no known language.
    pub fn of_file(path: &Path) -> Result<Self, Error> {
        let path = std::path::absolute(path)?;
        let home = path.parent().unwrap_or(&path);
        let handed = |path: PathBuf| {
            let name = path.strip_prefix(home).unwrap_or(&path).to_string_lossy();
            Handed { name: name.replace(std::path::MAIN_SEPARATOR, "/"), path }
        };
        let mut sources = vec![read(&handed(path.clone()))?];

        // The nearest come first, since the search may be cut short.
        let is_hidden =
            |it: &DirEntry| it.depth() > 0 && it.file_name().as_encoded_bytes()[0] == b'.';
        let at_depth = |depth| {
            let entries = WalkDir::new(home).min_depth(1).max_depth(depth).into_iter();
            let entries = entries.filter_entry(|it| !is_hidden(it)).take(MOST_ENTRIES).flatten();
            entries.filter(move |it| it.depth() == depth && it.file_type().is_file())
        };
        let around = (1..=MOST_DEPTH).flat_map(at_depth).map(|entry| handed(entry.into_path()));
        let around = Vec::from_iter(around.filter(|file| file.path != path));
        let family = sources[0].language;
        let kin =
            around.iter().filter(|it| Language::of(&it.name).is_some_and(|it| it.is_kin(family)));
        sources.extend(kin.take(MOST_SOURCES).filter_map(|file| read(file).ok()));

        let used = Vec::from_iter(sources[0].parts(&sources).into_iter().cloned());
        sources.splice(1.., used);
        // Go finds a folder of its own by this file, and JavaScript imports data as it does code.
        let is_imported = |file: &Handed| {
            (file.name == "go.mod" && family.name == "Go")
                || (file.name.ends_with(".json") && sources[0].imports(&file.name))
        };
        Ok(Self { data: around.into_iter().filter(is_imported).collect(), sources, offered: 1 })
    }

    /// All of a student's `files`, any of which may be the solution.
    ///
    /// # Errors
    ///
    /// If a source file cannot be read, or there are too many.
    pub fn of_files(files: &[Handed]) -> Result<Self, Error> {
        let (code, mut data): (Vec<_>, Vec<_>) = files.iter().cloned().partition(Handed::is_source);
        if code.len() > MOST_SOURCES {
            return Err(Error::BadSource(format!("there are over {MOST_SOURCES} source files")));
        }
        let sources: Vec<Source> = code.iter().map(read).collect::<Result<_, _>>()?;
        let mut bytes = 0;
        // Compilers search our own folders, such as `dicesum_headers`, so no data may land there.
        data.retain(|file| !file.name.to_lowercase().contains("dicesum_"));
        data.retain(|file| {
            let name = file.name.rsplit('/').next().unwrap_or_default();
            let stem = name.strip_suffix(".json").unwrap_or(name);
            (name == "go.mod" || sources.iter().any(|source| source.text.contains(stem))) && {
                bytes += fs::metadata(&file.path).map_or(0, |file| file.len());
                bytes <= MOST_DATA_BYTES
            }
        });
        Ok(Self { offered: sources.len(), sources, data })
    }

    /// How many separate programs it holds: source files that no other file uses.
    pub fn programs(&self) -> usize {
        self.roots_and_parts()[0].len()
    }

    /// The files that may hold the solution: those that no other file uses, and then the rest.
    pub(super) fn roots_and_parts(&self) -> [Vec<&Source>; 2] {
        let offered = &self.sources[..self.offered];
        let parts = Vec::from_iter(offered.iter().map(|source| source.parts(&self.sources)));
        let uses =
            |user: usize, used: usize| parts[user].iter().any(|it| it.name == offered[used].name);
        let mut tiers = [Vec::new(), Vec::new()];
        for (index, source) in offered.iter().enumerate() {
            let is_part = (0..offered.len()).any(|other| uses(other, index) && !uses(index, other));
            if self.offered == 1 || !source.is_header() {
                tiers[usize::from(is_part)].push(source);
            }
        }
        tiers
    }

    /// A new folder with the sources and the data in it, and nothing else.
    pub(super) fn private_copy(&self) -> io::Result<TempDir> {
        let copy = scratch()?;
        for source in &self.sources {
            write(&inside(copy.path(), &source.name), source.text.as_bytes())?;
        }
        self.copy_data("", copy.path())?;
        Ok(copy)
    }

    /// Puts the data files whose names start with `prefix` in `folder`, by the rest of their names.
    pub(super) fn copy_data(&self, prefix: &str, folder: &Path) -> io::Result<()> {
        self.data.iter().try_for_each(|file| match file.name.strip_prefix(prefix) {
            Some(name) => write(&inside(folder, name), &fs::read(&file.path)?),
            None => Ok(()),
        })
    }
}

impl Handed {
    /// Whether its name is that of a source file in one of the known languages.
    pub fn is_source(&self) -> bool {
        Language::of(&self.name).is_some()
    }
}

/// Writes a file, and makes the folders above it.
pub(super) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    fs::write(path, bytes)
}

fn read(file: &Handed) -> Result<Source, Error> {
    let refusal = |reason: &dyn std::fmt::Display| {
        Error::BadSource(format!("cannot check {}: {reason}", text::excerpt(&file.name)))
    };
    // Opening a named pipe would wait for ever.
    if !fs::metadata(&file.path).map_err(|error| refusal(&error))?.is_file() {
        return Err(refusal(&"it is not a file"));
    }
    let language = Language::of(&file.name).ok_or_else(|| {
        let known = Vec::from_iter(LANGUAGES.map(|it| format!(".{}", it.extensions[0]))).join(", ");
        refusal(&format_args!("its name ends in none of {known}"))
    })?;
    let mut bytes = Vec::new();
    let most = MOST_SOURCE_BYTES as u64 + 1;
    let read = File::open(&file.path).and_then(|file| file.take(most).read_to_end(&mut bytes));
    if read.map_err(|error| refusal(&error))? > MOST_SOURCE_BYTES {
        return Err(refusal(&"it is over 1 MB"));
    }
    // Text in a legacy encoding is garbled by this, but only in comments and strings.
    Ok(Source::new(&file.name, &encoding_rs::UTF_8.decode(&bytes).0, language))
}
