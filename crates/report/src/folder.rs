//! The report's folder: the page, the results in two forms, and a file for each chart.

use std::fs;
use std::path::{Path, PathBuf};

use crate::files::{self, WriteError};
use crate::page::{self, CHARTS};
use crate::results::{self, Results};

const PAGE: &str = "index.html";
const JSON: &str = "results.json";
const CSV: &str = "results.csv";
const EARLIER: &str = "earlier";
const PAGE_MARK: &str = "<meta name=\"generator\" content=\"dicesum report\">";

/// Makes `folder`, and finds out whether [`write_folder`] could use it. Call this before long work.
///
/// # Errors
///
/// If the folder cannot be written, or the report would overwrite a file that something else made.
pub fn check_folder(folder: &Path) -> Result<(), WriteError> {
    files::claim(&folder.join(PAGE), PAGE_MARK)?;
    if !folder.join(PAGE).exists() {
        if Results::read(&folder.join(JSON)).is_err() {
            files::claim(&folder.join(JSON), "\"format_version\"")?;
        }
        files::claim(&folder.join(CSV), "algorithm,numbers,")?;
    }
    let charts = folder.join(CHARTS);
    if charts.exists() {
        files::draft_in(&charts)?;
    }
    files::draft_in(folder).map(drop)
}

/// What [`write_folder`] did.
#[derive(Clone, Debug)]
pub struct Written {
    /// The report's page.
    pub page: PathBuf,
    /// The copies that were made of CSV files that had been edited.
    pub edited: Vec<PathBuf>,
}

impl Written {
    /// What the user should be told, if anything.
    pub fn notice(&self) -> Option<String> {
        let told = |kept: &PathBuf| {
            format!("A CSV file did not match its {JSON}, so it is kept as {}.", kept.display())
        };
        self.edited.iter().map(told).reduce(|first, second| format!("{first}\n{second}"))
    }
}

/// Writes `index.html`, `results.json`, the CSV files and `charts/*.svg` into `folder`.
///
/// `json` is the text of `results`. It is written as it is, so keys that this release does not know
/// are kept. Every file is complete before the first one replaces its forerunner. The results that are
/// replaced are kept in `earlier/`, and a CSV file that has been edited as `results-edited-1.csv`,
/// say. The earlier report's other files are removed, and any that are the user's are left alone.
///
/// # Errors
///
/// As [`check_folder`], or if the disk is full. An earlier report is then left whole.
pub fn write_folder(folder: &Path, results: &Results, json: &str) -> Result<Written, WriteError> {
    check_folder(folder)?;
    let criterion = results.run.criterion_pages.as_deref();
    let page = page::draw(results, criterion.filter(|link| folder.join(link).is_file()));
    let mut written = page.charts;
    for (path, _) in &written {
        files::claim(&folder.join(path), &files::chart_mark(path))?;
    }

    let saved_json = results::read_text(&folder.join(JSON)).ok();
    let saved = saved_json.as_deref().and_then(|json| Results::from_json(json).ok());
    // When a report is drawn again in place, the saved file is the input, and is left as it is.
    if saved_json.as_deref() != Some(json) {
        written.push((JSON.into(), json.to_owned()));
        let run =
            saved.as_ref().map(|saved| format!("{} {}", saved.run.date, saved.run.kind.name()));
        let name =
            run.as_deref().unwrap_or("unread").replace(|it: char| !it.is_ascii_alphanumeric(), "-");
        keep(&folder.join(JSON), &folder.join(EARLIER), &format!("{name:.60}"))?;
    }
    let (old_tables, new_tables) =
        (saved.as_ref().map(page::tables).unwrap_or_default(), page::tables(results));
    // A CSV file is ours if it is just what the old or the new results give, and otherwise was edited.
    let is_ours = |name: &str| {
        let found = fs::read(folder.join(name)).unwrap_or_default();
        old_tables.iter().chain(&new_tables).any(|it| it.0 == name && it.1.as_bytes() == found)
    };
    let mut edited = Vec::new();
    for (name, contents) in &new_tables {
        if !is_ours(name) {
            edited.extend(keep(&folder.join(name), folder, &name.replace(".csv", "-edited"))?);
        }
        written.push((name.into(), contents.clone()));
    }
    let old_tables = old_tables.iter().filter(|it| is_ours(it.0)).map(|it| folder.join(it.0));
    let old_charts = fs::read_dir(folder.join(CHARTS)).into_iter().flatten().flatten();
    let old_charts =
        old_charts.map(|it| it.path()).filter(|it| files::is_marked(it, &files::chart_mark(it)));
    let mut stale: Vec<PathBuf> = old_tables.chain(old_charts).collect();
    written.push((PAGE.into(), page.html));
    stale.retain(|path| written.iter().all(|(name, _)| folder.join(name) != *path));

    files::write_all(folder, &written)?;
    // The new report is whole by now, and a file that will not go does it no harm.
    stale.into_iter().for_each(|path| drop(fs::remove_file(path)));
    Ok(Written { page: folder.join(PAGE), edited })
}

/// Copies `file`, if it is there, into `folder` as `STEM-1`, or with the next number that does not
/// hold something else.
fn keep(file: &Path, folder: &Path, stem: &str) -> Result<Option<PathBuf>, WriteError> {
    if !file.is_file() {
        return Ok(None);
    }
    let contents = fs::read(file).map_err(files::at(file))?;
    let extension = file.extension().unwrap_or_default().display();
    let mut names = (1..).map(|number| folder.join(format!("{stem}-{number}.{extension}")));
    let is_free = |name: &PathBuf| !name.exists() || fs::read(name).is_ok_and(|it| it == contents);
    let copy = names.find(is_free).expect("the numbers do not run out");
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(&copy, contents))
        .map_err(files::at(&copy))?;
    Ok(Some(copy))
}
