//! Who handed in what, going by the names in a folder.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;
use walkdir::WalkDir;

use crate::failure::Failure;

/// How Moodle and Canvas name what a student hands in. Moodle gives a folder or a file.
const EXPORTS: [&str; 2] = [
    r"(?s)^(?<name>.*)_(?<id>\d+)_assignsubmission_",
    r"(?s)^(?<name>.+?)(_LATE|_late)?_(?<id>\d+)_(\d+_|text\.html$|link\.html$)",
];

/// A folder with more entries than this is not one student's work, even if their names say so.
const MOST_FOR_A_CLASS_OF_ONE: usize = 3;

/// What archivers and tools leave behind, besides hidden files.
const LITTER: [&str; 5] = ["__MACOSX", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini"];

/// File systems allow 255 bytes, and a character can take four.
const LONGEST_LABEL: usize = 50;

#[derive(Debug)]
pub(super) struct Student {
    /// As the export spells it. The export's number follows if two students share it.
    pub(super) name: String,
    /// A form of the name that is safe in a file name and a link, and is this student's alone.
    pub(super) label: String,
    pub(super) files: Vec<Handed>,
}

/// One file that was handed in.
#[derive(Debug)]
pub(super) struct Handed {
    pub(super) path: PathBuf,
    /// Its path within the class's folder.
    pub(super) name: String,
}

impl Student {
    /// The path of their page of feedback.
    pub(super) fn page(&self) -> String {
        // Without the suffix, the page of a student called Con or Aux is a device name on Windows.
        format!("feedback/{}-feedback.html", self.label)
    }
}

/// The students in `folder`, by name. `out` is passed over if it is inside.
pub(super) fn read(folder: &Path, out: &Path) -> Result<Vec<Student>, Failure> {
    let refusal = |reason: &dyn std::fmt::Display| {
        Failure::usage(format_args!("cannot grade {}: {reason}", folder.display()))
    };
    if folder.is_file() {
        return Err(refusal(&"it is not a folder. If it is an archive, unzip it first"));
    }
    let mut root = fs::canonicalize(folder).map_err(|error| refusal(&error))?;
    let out = fs::canonicalize(out).ok();
    if out.as_ref() == Some(&root) {
        return Err(refusal(&"--out must be another folder"));
    }
    let exports = EXPORTS.map(|pattern| Regex::new(pattern).expect("the patterns are valid"));
    let exported = |path: &Path| {
        let name = file_name(path);
        let found = exports.iter().find_map(|export| export.captures(&name))?;
        Some((found["name"].to_owned(), found["id"].to_owned()))
    };
    let list = |folder: &Path| -> Result<Vec<PathBuf>, Failure> {
        let entries = fs::read_dir(folder).map_err(|error| refusal(&error))?;
        let paths = entries.flatten().map(|entry| entry.path());
        Ok(paths.filter(|path| !is_litter(path) && Some(path) != out.as_ref()).collect())
    };

    let mut entries = list(&root)?;
    // Unzipping often puts the export in a folder of its own.
    if let [only] = &entries[..]
        && exported(only).is_none()
        && let Ok(inner) = list(only)
        && inner.iter().any(|path| exported(path).is_some())
    {
        (root, entries) = (only.clone(), inner);
    }
    entries.sort();
    // Plain names such as `hw_3_1234_li.py` can look like Canvas's, all from one student.
    let owners = HashSet::<_>::from_iter(entries.iter().filter_map(|path| exported(path)));
    let alike = entries.iter().filter(|path| exports[1].is_match(&file_name(path))).count();
    let is_plain = owners.len() == 1 && alike > MOST_FOR_A_CLASS_OF_ONE;
    let mut handed: BTreeMap<(String, String), Vec<Handed>> = BTreeMap::new();
    for path in entries {
        let stem = if path.is_dir() { path.file_name() } else { path.file_stem() };
        let plain = || (stem.unwrap_or_default().to_string_lossy().into(), String::new());
        let owner = exported(&path).filter(|_| !is_plain).unwrap_or_else(plain);
        handed.entry(owner).or_default().extend(files(&path, &root));
    }
    if handed.is_empty() {
        return Err(refusal(&"it is empty"));
    }
    Ok(name_apart(handed))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn is_litter(path: &Path) -> bool {
    let name = file_name(path);
    name.starts_with('.') || LITTER.contains(&&*name)
}

/// The files at or under `path`.
fn files(path: &Path, root: &Path) -> Vec<Handed> {
    let entries = WalkDir::new(path).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| !is_litter(entry.path())).flatten();
    let handed = |path: PathBuf| {
        let name = printable(&path.strip_prefix(root).unwrap_or(&path).to_string_lossy());
        Handed { path, name }
    };
    entries.map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).map(handed).collect()
}

/// `text` with nothing in it that could steer a terminal.
fn printable(text: &str) -> String {
    text.replace(char::is_control, "\u{FFFD}")
}

fn name_apart(handed: BTreeMap<(String, String), Vec<Handed>>) -> Vec<Student> {
    let names = Vec::from_iter(handed.keys().map(|(name, _)| name.clone()));
    let mut taken = HashSet::new();
    let student = |((name, id), files): ((String, String), _)| {
        let is_shared = names.iter().filter(|&other| *other == name).count() > 1 && !id.is_empty();
        let name = printable(&if is_shared { format!("{name} ({id})") } else { name });
        let words = name.split(|it: char| it.is_ascii() && !it.is_alphanumeric());
        let plain = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
        let plain: String = plain.chars().take(LONGEST_LABEL).collect();
        let mut labels = (1..).map(|count| match count {
            1 if !plain.is_empty() => plain.clone(),
            _ => format!("{plain}_{count}"),
        });
        // Some file systems take `Li` and `li` for one name.
        let label = labels.find(|label| taken.insert(label.to_lowercase())).unwrap_or_default();
        Student { name, label, files }
    };
    handed.into_iter().map(student).collect()
}
