//! The report's folder: the page, the results in two forms, and a file for each chart.

use std::fs;
use std::path::{Path, PathBuf};

use crate::files::{self, WriteError};
use crate::page::{self, CHARTS};
use crate::results::{self, Results};

const PAGE: &str = "index.html";
const JSON: &str = "results.json";
const CSV: &str = "results.csv";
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
#[non_exhaustive]
pub struct Written {
    /// The report's page.
    pub page: PathBuf,
    /// Where the folder's `results.csv` was kept, if it had been edited.
    pub edited_csv: Option<PathBuf>,
    /// Where the folder's `results.json` was kept, if it was not an earlier report's.
    pub old_json: Option<PathBuf>,
}

impl Written {
    /// What the user should be told, if anything.
    pub fn notice(&self) -> Option<String> {
        let csv = self.edited_csv.iter().map(|kept| {
            format!("The old {CSV} did not match its {JSON}, so it is kept as {}.", kept.display())
        });
        let json = self
            .old_json
            .iter()
            .map(|kept| format!("The old {JSON} is kept as {}.", kept.display()));
        csv.chain(json).reduce(|first, second| format!("{first}\n{second}"))
    }
}

/// Writes `index.html`, `results.json`, `results.csv` and `charts/*.svg` into `folder`.
///
/// `json` is the text of `results`. It is written as it is, so keys that this release does not know
/// are kept.
///
/// Every file is complete before the first one replaces its forerunner. Charts of an earlier report
/// that this one lacks are removed, and any other file is left alone. A `results.csv` that has been
/// edited is first copied to `results-edited-1.csv`, or the next free number. A `results.json` that
/// is not an earlier report's, or cannot be read, is copied to `results-old-1.json`.
///
/// # Errors
///
/// As [`check_folder`], or if the disk is full. An earlier report is then left whole.
pub fn write_folder(folder: &Path, results: &Results, json: &str) -> Result<Written, WriteError> {
    check_folder(folder)?;
    let saved_json = results::read_text(&folder.join(JSON)).ok();
    let saved = saved_json.as_deref().and_then(|json| Results::from_json(json).ok());
    let criterion = results.run.criterion_pages.as_deref();
    let page = page::draw(results, criterion.filter(|link| folder.join(link).is_file()));

    let mut written = page.charts;
    for (path, _) in &written {
        files::claim(&folder.join(path), &files::chart_mark(path))?;
    }
    let mut old_json = None;
    // When a report is drawn again in place, this file is the input.
    if saved_json.as_deref() != Some(json) {
        written.push((JSON.into(), json.to_owned()));
        let is_a_reports = saved.is_some() && folder.join(PAGE).exists();
        if !is_a_reports && folder.join(JSON).is_file() {
            old_json = Some(keep(&folder.join(JSON), "old")?);
        }
    }
    let edited_csv = keep_edited_csv(folder, saved.iter().chain([results]))?;
    written.extend([(CSV.into(), results.to_csv()), (PAGE.into(), page.html)]);
    files::write_all(folder, &written)?;

    for entry in fs::read_dir(folder.join(CHARTS)).into_iter().flatten().flatten() {
        let path = entry.path();
        let is_current = written.iter().any(|(name, _)| folder.join(name) == path);
        if !is_current && files::is_marked(&path, &files::chart_mark(&path)) {
            // The new report is whole by now, and a chart that will not go does it no harm.
            let _ = fs::remove_file(path);
        }
    }
    Ok(Written { page: folder.join(PAGE), edited_csv, old_json })
}

/// Copies `results.csv` to a new name, unless it is just what one of the `known` results gives.
fn keep_edited_csv<'a>(
    folder: &Path,
    mut known: impl Iterator<Item = &'a Results>,
) -> Result<Option<PathBuf>, WriteError> {
    let Ok(found) = fs::read(folder.join(CSV)) else { return Ok(None) };
    if known.any(|results| results.to_csv().as_bytes() == found) {
        return Ok(None);
    }
    keep(&folder.join(CSV), "edited").map(Some)
}

/// Copies `results.csv`, say, to `results-WORD-1.csv` or the next free number.
fn keep(path: &Path, word: &str) -> Result<PathBuf, WriteError> {
    let extension = path.extension().unwrap_or_default().display();
    let name = |number| path.with_file_name(format!("results-{word}-{number}.{extension}"));
    let copy = (1..).map(name).find(|name| !name.exists()).expect("the numbers do not run out");
    fs::copy(path, &copy).map_err(files::at(&copy))?;
    Ok(copy)
}
