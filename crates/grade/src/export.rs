//! The files in a folder or a zip, and the source code inside archives and online text.
//!
//! What comes out of a zip is stored under a name of our own, so no name in it can lead anywhere.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;
use zip::ZipArchive;

use crate::roster::regex;

/// What archivers and tools leave behind, besides hidden files.
const LITTER: [&str; 5] = ["__MACOSX", "__pycache__", "node_modules", "Thumbs.db", "desktop.ini"];

/// Folders that tools make. They are litter only inside a student's folder, since at the top of
/// the export one could be a student's name.
const TOOLS_FOLDERS: [&str; 4] = ["venv", "target", "CMakeFiles", "site-packages"];

/// The most that is unpacked from a class's zip, and from all the zips of one student.
pub(crate) const FOR_A_CLASS: Allowance = Allowance { bytes: 2_000_000_000, files: 50_000 };
const FOR_A_STUDENT: Allowance = Allowance { bytes: 100_000_000, files: 5_000 };

/// How many zips deep a student's files may lie, not counting the export's own.
const MOST_NESTING: usize = 3;

/// No online text that holds a solution is longer.
const MOST_TEXT_BYTES: u64 = 1_000_000;

/// A file or a folder.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    /// Its path within the export, with `/` after each folder.
    pub(crate) name: String,
    /// Its path as its student wrote it, without what the course system added.
    pub(crate) own_name: String,
    pub(crate) content: Content,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    File(PathBuf),
    Folder,
    /// Why it cannot be read.
    Withheld(String),
}

/// What may still be unpacked.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Allowance {
    bytes: u64,
    files: usize,
}

impl Item {
    /// The item at the path of these `parts`, unless it is litter.
    fn new<'a>(parts: impl Iterator<Item = &'a [u8]>, content: Content) -> Option<Self> {
        let parts = parts.filter(|&part| !matches!(part, b"" | b"." | b".."));
        let parts = Vec::from_iter(parts.map(printable));
        let name = parts.join("/");
        let is_kept = parts.iter().enumerate().all(|(depth, part)| !is_litter(part, depth));
        (is_kept && !name.is_empty()).then(|| Self { own_name: name.clone(), name, content })
    }

    pub(crate) fn is_zip(&self) -> bool {
        self.name.to_lowercase().ends_with(".zip")
    }
}

fn is_litter(name: &str, depth: usize) -> bool {
    name.starts_with('.') || LITTER.contains(&name) || (depth > 0 && TOOLS_FOLDERS.contains(&name))
}

/// A name as text that cannot steer a terminal. Bytes that are not text are written as `%B0`, so
/// that two names which differ only there still differ.
pub(crate) fn printable(name: &[u8]) -> String {
    let escaped = |bytes: &[u8]| String::from_iter(bytes.iter().map(|byte| format!("%{byte:02X}")));
    let shown =
        |it: char| if it.is_control() { escaped(it.to_string().as_bytes()) } else { it.into() };
    let chunks = name.utf8_chunks();
    chunks
        .map(|it| String::from_iter(it.valid().chars().map(shown)) + &escaped(it.invalid()))
        .collect()
}

/// All that is in `root`, apart from the folder `out`.
pub(crate) fn of_folder(root: &Path, out: Option<&Path>) -> io::Result<Vec<Item>> {
    fs::read_dir(root)?;
    let entries = WalkDir::new(root).min_depth(1).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| {
        Some(entry.path()) != out
            && !is_litter(&entry.file_name().to_string_lossy(), entry.depth() - 1)
    });
    let item = |entry: walkdir::Result<walkdir::DirEntry>| {
        let path = entry.as_ref().map_or_else(|error| error.path(), |it| Some(it.path()))?;
        let parts = path.strip_prefix(root).ok()?.iter();
        let content = match &entry {
            Err(error) => Content::Withheld(error.io_error()?.kind().to_string()),
            Ok(entry) if entry.file_type().is_dir() => Content::Folder,
            Ok(entry) if entry.file_type().is_file() => Content::File(path.into()),
            // A link is followed only to a file in the same student's folder.
            Ok(_) => match fs::canonicalize(path) {
                Ok(to) if to.is_file() && to.starts_with(root.join(parts.clone().next()?)) => {
                    Content::File(to)
                }
                _ => Content::Withheld("it is a link to elsewhere, or no ordinary file".into()),
            },
        };
        Item::new(parts.map(|part| part.as_encoded_bytes()), content)
    };
    Ok(entries.filter_map(item).collect())
}

/// Unpacks the zip at `path` into `store`, and takes what it holds from the `allowance`.
pub(crate) fn of_zip(
    path: &Path,
    store: &Path,
    allowance: &mut Allowance,
) -> Result<Vec<Item>, Box<dyn Error>> {
    let mut zip = ZipArchive::new(io::BufReader::new(File::open(path)?))?;
    let Allowance { bytes, files } = *allowance;
    let mut claimed = 0_u64;
    for index in 0..zip.len().min(files) {
        claimed = claimed.saturating_add(zip.by_index_raw(index)?.size());
    }
    if zip.len() > files || claimed > bytes {
        return Err(format!("it holds over {} MB or {files} files", bytes / 1_000_000).into());
    }
    *allowance = Allowance { bytes: bytes - claimed, files: files - zip.len() };

    let mut items = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        let (name, is_folder, is_link) =
            (entry.name_raw().to_owned(), entry.is_dir(), entry.is_symlink());
        drop(entry);
        // Old archivers on Windows part folders with `\`. In a legacy encoding that byte can also
        // be half of a character.
        let is_text = str::from_utf8(&name).is_ok();
        let parts = name.split(|&byte| byte == b'/' || (byte == b'\\' && is_text));
        let Some(mut item) = Item::new(parts, Content::Folder) else { continue };
        if is_link {
            item.content = Content::Withheld("it is a link".into());
        } else if !is_folder {
            let (mut file, stored) = tempfile::NamedTempFile::new_in(store)?.keep()?;
            let unpacked = zip.by_index(index).map_err(io::Error::from).and_then(|entry| {
                // A zip can claim a smaller size than it unpacks to.
                let size = entry.size();
                let copied = io::copy(&mut entry.take(size + 1), &mut file)?;
                if copied == size { Ok(()) } else { Err(io::Error::other("its size is false")) }
            });
            item.content = match unpacked {
                Ok(()) => Content::File(stored),
                Err(error) => Content::Withheld(error.to_string()),
            };
        }
        items.push(item);
    }
    items.sort_by(|one, other| one.name.cmp(&other.name));
    Ok(items)
}

/// One student's `items`, with what is in each zip in place of that zip.
pub(crate) fn unpacked(items: &[Item], store: &Path) -> Vec<Item> {
    let (mut items, mut allowance) = (items.to_vec(), FOR_A_STUDENT);
    for depth in 0..=MOST_NESTING {
        let mut open = |zip: Item| {
            let (Content::File(path), true) = (&zip.content, zip.is_zip()) else {
                return vec![zip];
            };
            let inside = match depth {
                MOST_NESTING => Err(format!("it is inside {MOST_NESTING} other zips").into()),
                _ => of_zip(path, store, &mut allowance),
            };
            let within = |item: Item| Item {
                name: format!("{}/{}", zip.name, item.name),
                own_name: format!(
                    "{}/{}",
                    &zip.own_name[..zip.own_name.len().saturating_sub(4)],
                    item.name
                ),
                content: item.content,
            };
            match inside {
                Ok(inside) => inside.into_iter().map(within).collect(),
                Err(error) => vec![Item { content: Content::Withheld(error.to_string()), ..zip }],
            }
        };
        items = items.into_iter().flat_map(&mut open).collect();
    }
    items
}

/// The source file that was typed into Moodle's or Canvas's form, if `item` is that form's text.
pub(crate) fn typed_in(item: &Item, store: &Path) -> Option<Item> {
    let Content::File(path) = &item.content else { return None };
    let mut bytes = Vec::new();
    let is_text = item.name.ends_with("onlinetext.html") || item.own_name == "text.html";
    let file = is_text.then(|| File::open(path).ok())??;
    file.take(MOST_TEXT_BYTES).read_to_end(&mut bytes).ok()?;
    let html = encoding_rs::UTF_8.decode(&bytes).0;

    let blocks = regex(r"(?is)<pre\b.*?</pre>");
    let blocks = String::from_iter(blocks.find_iter(&html).map(|it| it.as_str()));
    let code = if blocks.is_empty() { &*html } else { &blocks };
    let code = regex(r"(?is)<head\b.*?</head>|<h1\b.*?</h1>").replace_all(code, "");
    let code = regex(r"(?i)(<br\b[^>]*>|</(p|div|pre|li)>)\r?\n?").replace_all(&code, "\n");
    let code = regex(r"<[/!a-zA-Z][^<>]*>").replace_all(&code, "");
    let code = html_escape::decode_html_entities(&code).replace('\u{A0}', " ");

    let own_name = format!("online_text.{}", dicesum_check::extension_of_pasted(&code)?);
    let (_, stored) = tempfile::NamedTempFile::new_in(store).ok()?.keep().ok()?;
    fs::write(&stored, code.trim_start()).ok()?;
    Some(Item { name: item.name.clone(), own_name, content: Content::File(stored) })
}
