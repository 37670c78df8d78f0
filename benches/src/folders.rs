//! Where a run reads and writes, and how it keeps from harming what is there.

use std::path::{Path, PathBuf};
use std::{env, fs};

use dicesum_report::results::{Results, RunKind};

use crate::Error;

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
pub(crate) fn publish(results: &Results, folder: &Path, spare: &Path) -> Result<PathBuf, Error> {
    let json = results.to_json();
    let written = dicesum_report::write_folder(folder, results, &json).inspect_err(|_| {
        let spare = spare.join("results.json");
        if fs::write(&spare, &json).is_ok() {
            eprintln!("The measurements are kept in {}, for `dicesum report`.", spare.display());
        }
    })?;
    if let Some(notice) = written.notice() {
        eprintln!("{notice}");
    }
    Ok(written.page)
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
}
