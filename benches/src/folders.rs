//! Where a run reads and writes, and how it keeps from harming what is there.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use dicesum_report::results::{Record, Results, RunKind};

use crate::Error;

/// Version 0.1.0 copied criterion's pages into the report's folder, and marked them with this file.
const PAGES_MARK: &str = ".dicesum-criterion-pages";

pub(crate) fn workspace_root() -> PathBuf {
    // The variable that cargo sets at run time stays right when a built checkout is moved.
    let package = folder_from("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    package.parent().expect("the package is inside the workspace").to_owned()
}

pub(crate) fn folder_from(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// Where the report of a run of this kind goes.
pub(crate) fn report_folder(root: &Path, kind: RunKind) -> PathBuf {
    // cargo starts a benchmark in its package's folder, which is not where the user is.
    let asked = folder_from("DICESUM_REPORT_DIR");
    aside_if_partial(root.join(asked.unwrap_or(Path::new("reports").join("latest"))), kind)
}

/// `folder`, or a subfolder of it if a filtered run would otherwise replace an unfiltered report.
fn aside_if_partial(folder: PathBuf, kind: RunKind) -> PathBuf {
    let saved = folder.join("results.json");
    let is_taken = saved.exists() || folder.join("index.html").exists();
    let is_partial = || Results::read(&saved).is_ok_and(|old| old.run.kind == RunKind::Filtered);
    if kind == RunKind::Filtered && is_taken && !is_partial() {
        folder.join("filtered")
    } else {
        folder
    }
}

/// Writes the report, and returns the path of its page. If that fails, the measurements are kept
/// in the `spare` folder.
pub(crate) fn publish(record: &Record, folder: &Path, spare: &Path) -> Result<PathBuf, Error> {
    let written = dicesum_report::write_record(folder, record).inspect_err(|_| {
        let spare = spare.join("results.json");
        if fs::write(&spare, record.json()).is_ok() {
            eprintln!("The measurements are kept in {}, for `dicesum report`.", spare.display());
        }
    })?;
    if let Some(notice) = written.notice() {
        eprintln!("{notice}");
    }
    if let Err(error) = remove_copied_pages(folder) {
        eprintln!("warning: an earlier run's criterion pages could not be removed: {error}");
    }
    Ok(written.page)
}

/// Removes the pages that only the replaced report linked to. A renamed copy is the user's.
fn remove_copied_pages(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let has_our_name = entry.file_name().to_string_lossy().starts_with("criterion-2");
        if has_our_name && entry.path().join(PAGES_MARK).exists() {
            fs::remove_dir_all(entry.path())?;
        }
    }
    Ok(())
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub(crate) fn folder_with(files: &[&str]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for file in files.iter().map(|file| folder.path().join(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "kept").unwrap();
        }
        folder
    }

    #[test]
    fn a_filtered_run_steps_aside_for_any_report_that_it_cannot_tell_is_partial() {
        for (files, kind, aside) in [
            (&["notes.txt"], RunKind::Filtered, ""),
            (&["results.json"], RunKind::Filtered, "filtered"),
            (&["index.html"], RunKind::Filtered, "filtered"),
            (&["results.json"], RunKind::Quick, ""),
        ] {
            let folder = folder_with(files);
            assert_eq!(aside_if_partial(folder.path().into(), kind), folder.path().join(aside));
        }
    }

    #[test]
    fn only_our_own_old_copies_of_the_pages_are_removed() {
        let marked =
            ["criterion-2021", "kept-for-class"].map(|copy| format!("{copy}/{PAGES_MARK}"));
        let files = ["criterion-2020/mine.txt", &marked[0], &marked[1]];
        let folder = folder_with(&files);
        remove_copied_pages(folder.path()).unwrap();
        assert_eq!(files.map(|file| folder.path().join(file).exists()), [true, false, true]);
    }
}
