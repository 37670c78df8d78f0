//! Who handed in what, going by the names in an export.
//!
//! Files are taken for one student's only on evidence. Two rows for one student are soon noticed,
//! and one row for two students is not.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use dicesum_check::{Handed, Submission};
use regex_lite::Regex;
use tempfile::TempDir;
use yaml_rust2::{Yaml, YamlLoader};

use crate::Error;
use crate::export::{self, Content, Item, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum System {
    Moodle,
    Blackboard,
    Brightspace,
    AnonymousCanvas,
    Canvas,
}

/// How each system names a student's file or folder. `file` is the student's own name for it.
static NAMES: LazyLock<[(System, Regex); 5]> = LazyLock::new(|| {
    [
        (System::Moodle, r"^(?<name>.*?)_(?<id>\d+)_assignsubmission_((file|onlinetext)_?)?(?<file>.*)"),
        (System::Blackboard, r"^(?<id>.+?_.+?)_attempt_\d{4}(-\d\d){5}_?(?<file>.*)"),
        (System::Brightspace, r"^(?<id>\d+)-\d+ - (?<name>.+?) ?- .*?\d.*?( - (?<file>.*))?$"),
        (System::AnonymousCanvas, r"^(LATE_)?(?<name>anon_(?<id>[[:alnum:]]{5}))_(\d+_(?<file>.+)|(?<form>(text|link)\.html$))"),
        (System::Canvas, r"^(?<name>.+?)(_LATE|_late)?_(?<id>\d+)_(\d+_(?<file>.+)|(?<form>(text|link)\.html$))"),
    ]
    .map(|(system, pattern)| (system, regex(pattern)))
});

/// A name such as `hw_3_2023001_li.py` has the form of Canvas's, but starts with no person's name.
const NAMES_AN_ASSIGNMENT: &str = r"(?i)^((hw|homework|lab|assign(ment)?|ex(ercise)?|task|project|problem|p?set|ps|week|sheet|question|dice(sum)?|solution|[aqp]|(cs|comp)\d+|作业|实验)[-_ \d]*)+$";

/// More separate programs than this are not one student's, even in what looks like Canvas's export.
const MOST_PROGRAMS: usize = 3;

/// Where Gradescope says whose each folder is, and Brightspace's own list of the class.
const GRADESCOPE_METADATA: &str = "submission_metadata.yml";
const BRIGHTSPACE_METADATA: &str = "index.html";

/// The most characters in a label. A file's name may have 255 bytes, and a character can take four.
const LONGEST_LABEL: usize = 50;

/// All who handed something in.
pub struct Class {
    /// In order of name.
    pub students: Vec<Student>,
    /// Holds what was unpacked from a zip.
    _store: TempDir,
}

/// One row of the gradebook.
#[derive(Debug)]
pub struct Student {
    /// As the export spells it. The id follows if two students share it.
    pub name: String,
    /// What the course system knows them by, or nothing in a plain folder.
    pub id: String,
    /// A form of the name that is safe in a file name and a link, and is this student's alone.
    pub(crate) label: String,
    pub(crate) items: Vec<Item>,
}

/// The student to whom a file or a folder at the top of the export seems to belong.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Owner {
    name: String,
    id: String,
    system: Option<System>,
}

impl Student {
    /// The path of their page of feedback.
    pub(crate) fn page(&self) -> String {
        // Without the suffix, the page of a student called Con or Aux is a device name on Windows.
        format!("feedback/{}-feedback.html", self.label)
    }
}

impl Class {
    /// Reads the folder or the zip at `export`. The folder `out` is passed over if it is inside.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is empty, or is a zip that holds too much.
    pub fn read(export: &Path, out: &Path) -> Result<Self, Error> {
        let refusal = |reason: &dyn std::fmt::Display| {
            Error::Refused(format!("cannot grade {}: {reason}", export.display()))
        };
        let root = fs::canonicalize(export).map_err(|error| refusal(&error))?;
        let out = fs::canonicalize(out).ok();
        if out.as_ref() == Some(&root) {
            return Err(refusal(&"--out must be another folder"));
        }
        let store = tempfile::tempdir().map_err(|error| Error::Failed(error.to_string()))?;
        let mut items = if root.is_file() {
            export::of_zip(&root, store.path(), &mut { export::FOR_A_CLASS }).map_err(|error| {
                refusal(&format_args!("{error}\nGive a zip, or unpack it and give the folder."))
            })?
        } else {
            export::of_folder(&root, out.as_deref()).map_err(|error| refusal(&error))?
        };
        while let Some(inner) = unwrapped(&items, root.is_file()) {
            items = inner;
        }
        let submitters = take_metadata(&mut items).map_err(|error| refusal(&error))?;
        if items.is_empty() {
            return Err(refusal(&"it is empty"));
        }
        Ok(Self { students: name_apart(by_owner(items, &submitters)), _store: store })
    }
}

pub(crate) fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the patterns are valid")
}

/// The file or folder at the top of the export that holds `item`, and the rest of its path.
fn top(item: &Item) -> (&str, &str) {
    item.name.split_once('/').unwrap_or((&item.name, ""))
}

/// What is inside the only folder among `items`, if that is the class and not one student.
fn unwrapped(items: &[Item], is_zip: bool) -> Option<Vec<Item>> {
    let folder = top(items.first()?).0;
    if exported(folder).is_some() || items.iter().any(|item| top(item).0 != folder) {
        return None;
    }
    let inner = items.iter().filter(|item| !top(item).1.is_empty()).map(|item| {
        let name = top(item).1.to_owned();
        Item { own_name: name.clone(), name, content: item.content.clone() }
    });
    let inner = Vec::from_iter(inner);
    let is_exported =
        |item: &Item| exported(top(item).0).is_some() || item.name == GRADESCOPE_METADATA;
    // Zipping a class's folder puts that folder in the zip.
    (inner.iter().any(is_exported) || (is_zip && programs(&inner) > 1)).then_some(inner)
}

/// Takes the export's own files out of `items`. Gives the submitters of each folder, if it says.
fn take_metadata(items: &mut Vec<Item>) -> Result<Yaml, Box<dyn std::error::Error>> {
    let system = |item: &Item| exported(top(item).0).and_then(|(owner, _)| owner.system);
    if items.iter().any(|item| system(item) == Some(System::Brightspace)) {
        items.retain(|item| item.name != BRIGHTSPACE_METADATA);
    }
    let metadata = items.extract_if(.., |item| item.name == GRADESCOPE_METADATA).next();
    let Some(Item { content: Content::File(path), .. }) = metadata else { return Ok(Yaml::Null) };
    let documents = YamlLoader::load_from_str(&encoding_rs::UTF_8.decode(&fs::read(path)?).0);
    let mut documents = documents.map_err(|error| format!("{GRADESCOPE_METADATA}: {error}"))?;
    Ok(documents.pop().unwrap_or(Yaml::Null))
}

/// The owner that a course system gave `name` to, and the student's own name for the file.
fn exported(name: &str) -> Option<(Owner, String)> {
    let (system, found) =
        NAMES.iter().find_map(|(system, it)| Some((*system, it.captures(name)?)))?;
    let group =
        |names: [&str; 2]| names.iter().find_map(|it| found.name(it)).map_or("", |it| it.as_str());
    let mut file = group(["file", "form"]).to_owned();
    if matches!(system, System::Canvas | System::AnonymousCanvas) {
        // Canvas numbers a file that is handed in again, as in `Helper-1.java`.
        file = regex(r"-\d{1,2}(\.\w+)$").replace(&file, "$1").into();
    }
    let (name, id) = (group(["name", "id"]).into(), found["id"].into());
    Some((Owner { name, id, system: Some(system) }, file))
}

fn by_owner(items: Vec<Item>, submitters: &Yaml) -> BTreeMap<Owner, Vec<Item>> {
    let mut exports: BTreeMap<Owner, Vec<Item>> = BTreeMap::new();
    let mut plain = Vec::new();
    for item in items {
        let Some((owner, file)) = exported(top(&item).0) else {
            plain.push(item);
            continue;
        };
        let own_name = match (&*file, top(&item).1) {
            ("", "") => item.name.clone(),
            (name, "") | ("", name) => name.into(),
            (folder, rest) => format!("{folder}/{rest}"),
        };
        exports.entry(owner).or_default().push(Item { own_name, ..item });
    }

    // Blackboard puts the assignment's title before each username, and either may hold a `_`.
    let blackboard =
        Vec::from_iter(exports.keys().filter(|it| it.system == Some(System::Blackboard)).cloned());
    for owner in &blackboard {
        let mut titles = owner.id.rmatch_indices('_').map(|(at, _)| &owner.id[..=at]);
        let title = titles.find(|title| blackboard.iter().all(|other| other.id.starts_with(title)));
        let username = &owner.id[title.map_or(0, str::len)..];
        let items = exports.remove(owner).unwrap_or_default();
        exports.insert(Owner { name: username.into(), id: username.into(), system: None }, items);
    }

    // People make up names of Canvas's form, such as `hw_3_101_li.py`. So an owner that looks like
    // an assignment, or has too many programs, is split up again into plain files.
    let assignment = regex(NAMES_AN_ASSIGNMENT);
    let canvas =
        Vec::from_iter(exports.keys().filter(|it| it.system == Some(System::Canvas)).cloned());
    let names = HashSet::<_>::from_iter(canvas.iter().map(|owner| &owner.name));
    let ids = HashSet::<_>::from_iter(canvas.iter().map(|owner| &owner.id));
    let is_a_class = names.len() > 1 && ids.len() == canvas.len();
    for owner in &canvas {
        let most = if is_a_class { MOST_PROGRAMS } else { 1 };
        if assignment.is_match(&owner.name) || programs(&exports[owner]) > most {
            plain.extend(exports.remove(owner).into_iter().flatten());
        }
    }

    // `li.py` and `li.pdf` are one student's, but `li.py` and `li.java` may be two students'.
    let mut stems: BTreeMap<String, Vec<Item>> = BTreeMap::new();
    for item in plain {
        let (name, rest) = top(&item);
        let is_file = rest.is_empty() && !matches!(item.content, Content::Folder);
        let stem =
            name.rsplit_once('.').filter(|_| is_file).map_or(name, |(stem, _)| stem).to_owned();
        let own_name = if is_file { name } else { rest }.to_owned();
        stems.entry(stem).or_default().push(Item { own_name, ..item });
    }
    for (stem, items) in stems {
        let is_shared =
            items.iter().any(|it| top(it).0 != top(&items[0]).0) && programs(&items) > 1;
        for item in items {
            let name = if is_shared { top(&item).0 } else { &stem };
            exports.entry(submitter(name, submitters)).or_default().push(item);
        }
    }
    exports
}

/// The owner of the file or folder with this plain `name`: its `submitters`, or else the name.
fn submitter(name: &str, submitters: &Yaml) -> Owner {
    let all = |key: &str| {
        let people = submitters[name][":submitters"].as_vec().into_iter().flatten();
        let text = |value: &Yaml| {
            value.as_str().map(String::from).or(value.as_i64().map(|it| it.to_string()))
        };
        printable(
            Vec::from_iter(people.filter_map(|person| text(&person[key]))).join(" & ").as_bytes(),
        )
    };
    match (all(":name"), all(":sid")) {
        (people, id) if people.is_empty() => Owner { name: name.into(), id, system: None },
        // The folder's name keeps apart two students who share a name and have no id.
        (people, id) => {
            Owner { name: people, id: if id.is_empty() { name.into() } else { id }, system: None }
        }
    }
}

/// Whether what seems to be one student's `files` are those of several, in an export of their own.
pub(crate) fn holds_an_export(files: &[Handed]) -> bool {
    let parts = files.iter().filter(|file| file.is_source()).flat_map(|file| file.name.split('/'));
    HashSet::<_>::from_iter(parts.filter_map(exported).map(|(owner, _)| owner.name)).len() > 1
}

/// How many separate programs `items` hold, if each zip has one.
fn programs(items: &[Item]) -> usize {
    let files = handed(items);
    let unread = |_| files.iter().filter(|file| file.is_source()).count();
    let sources = Submission::of_files(&files).map_or_else(unread, |it| it.programs());
    sources + items.iter().filter(|item| item.is_zip()).count()
}

/// The files among `items`, in order, by their own names. A second of one name gets a folder.
pub(crate) fn handed(items: &[Item]) -> Vec<Handed> {
    let mut taken = HashSet::new();
    let handed = |item: &Item| {
        let Content::File(path) = &item.content else { return None };
        let mut names = (1..).map(|count| match count {
            1 => item.own_name.clone(),
            _ => format!("again{count}/{}", item.own_name),
        });
        Some(Handed {
            name: names.find(|name| taken.insert(name.to_lowercase()))?,
            path: path.clone(),
        })
    };
    items.iter().filter_map(handed).collect()
}

/// Makes a student of each owner, with a name and a label that no other has.
fn name_apart(handed: BTreeMap<Owner, Vec<Item>>) -> Vec<Student> {
    let names = Vec::from_iter(handed.keys().map(|owner| owner.name.clone()));
    let mut taken = HashSet::new();
    let student = |(Owner { name, id, .. }, items)| {
        let is_shared = names.iter().filter(|&other| *other == name).count() > 1 && !id.is_empty();
        let name = if is_shared { format!("{name} ({id})") } else { name };
        let words = name.split(|it: char| it.is_ascii() && !it.is_alphanumeric());
        let plain = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-");
        let plain: String = plain.chars().take(LONGEST_LABEL).collect();
        let mut labels = (1..).map(|count| match count {
            1 if !plain.is_empty() => plain.clone(),
            _ => format!("{plain}_{count}"),
        });
        // Some file systems take `Li` and `li` for one name.
        let label = labels.find(|label| taken.insert(label.to_lowercase())).unwrap_or_default();
        Student { name, id, label, items }
    };
    handed.into_iter().map(student).collect()
}
