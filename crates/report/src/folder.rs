//! The report's folder: the page, the results in two forms, and a file for each chart.

use std::fs;
use std::path::{Path, PathBuf};

use crate::files::{self, WriteError};
use crate::page::{self, CHARTS};
use crate::results::Results;

const PAGE: &str = "index.html";
const JSON: &str = "results.json";
const CSV: &str = "results.csv";
const PAGE_MARK: &str = "<meta name=\"generator\" content=\"dicesum report\">";

/// Makes `folder`, and finds out whether [`write_report`] could use it. Call this before long work.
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

/// Writes `index.html`, `results.json`, `results.csv` and `charts/*.svg` into `folder`, and
/// returns the path of the page.
///
/// Every file is complete before the first one replaces its forerunner. Charts of an earlier report
/// that this one lacks are removed, and any other file is left alone.
///
/// # Errors
///
/// As [`check_folder`], or if the disk is full. An earlier report is then left whole.
pub fn write_report(folder: &Path, results: &Results) -> Result<PathBuf, WriteError> {
    check_folder(folder)?;
    let criterion = results.run.criterion_pages.as_deref();
    let page = page::draw(results, criterion.filter(|link| folder.join(link).is_file()));

    let mut written = page.charts;
    for (path, _) in &written {
        files::claim(&folder.join(path), &files::chart_mark(path))?;
    }
    // When a report is drawn again in place, this file is the input.
    if !Results::read(&folder.join(JSON)).is_ok_and(|saved| saved == *results) {
        written.push((JSON.into(), results.to_json()));
    }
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
    Ok(folder.join(PAGE))
}
