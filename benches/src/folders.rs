//! Where a run reads and writes, and how it keeps from harming what is there.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use dicesum::registry::Dice;
use dicesum_report::results::{Results, RunKind};

use crate::Error;
use crate::plan::Plan;

/// A file of this name marks a folder as a copy of criterion's pages, and so as ours to remove.
const PAGES_MARK: &str = ".dicesum-criterion-pages";
const CRITERION_INDEX: &str = "report/index.html";

pub(crate) fn workspace_root() -> PathBuf {
    // The variable that cargo sets at run time stays right when a built checkout is moved.
    let package = folder_from("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    package.parent().expect("the package is inside the workspace").to_owned()
}

fn folder_from(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// Where the report of a run of this kind goes.
pub(crate) fn report_folder(root: &Path, kind: RunKind) -> PathBuf {
    // cargo starts a benchmark in its package's folder, which is not where the user is.
    let asked = folder_from("DICESUM_REPORT_DIR");
    aside_if_partial(root.join(asked.unwrap_or(Path::new("reports").join("latest"))), kind)
}

/// A filtered run replaces nothing but another filtered run.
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

/// Writes the report, and returns the path of its page.
///
/// A full report gets its own copy of criterion's pages, since the next run of any kind redraws
/// them. Each copy has a new name, so the old report's link holds until that report is replaced.
pub(crate) fn publish(
    results: &mut Results,
    folder: &Path,
    home: &CriterionHome,
) -> Result<PathBuf, Error> {
    let pages = format!("criterion-{}", results.run.date.replace(':', ""));
    if results.run.kind == RunKind::Full && home.path().join(CRITERION_INDEX).exists() {
        match copy_pages(home.path(), &folder.join(&pages)) {
            Ok(()) => results.run.criterion_pages = Some(format!("{pages}/{CRITERION_INDEX}")),
            Err(error) => eprintln!("warning: criterion's pages could not be copied: {error}"),
        }
    }
    let page = dicesum_report::write_report(folder, results).inspect_err(|_| {
        let spare = home.path().join("results.json");
        if fs::write(&spare, results.to_json()).is_ok() {
            eprintln!("The measurements are kept in {}, for `dicesum report`.", spare.display());
        }
    })?;
    let in_use = results.run.criterion_pages.is_some().then(|| folder.join(pages));
    if let Err(error) = remove_pages(folder, in_use.as_deref()) {
        eprintln!("warning: an earlier run's criterion pages could not be removed: {error}");
    }
    Ok(page)
}

fn copy_pages(home: &Path, copy: &Path) -> io::Result<()> {
    fs::create_dir(copy)?;
    fs::write(copy.join(PAGES_MARK), "")?;
    for report in folders_named(home, &["report"])? {
        copy_folder(&report, &copy.join(report.strip_prefix(home).map_err(io::Error::other)?))?;
    }
    Ok(())
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()))?;
        } else {
            fs::copy(entry.path(), to.join(entry.file_name()))?;
        }
    }
    Ok(())
}

/// Removes every copy of criterion's pages but the one in use. A renamed copy is the user's.
fn remove_pages(folder: &Path, in_use: Option<&Path>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let (name, path) = (entry.file_name(), entry.path());
        let is_ours =
            name.to_string_lossy().starts_with("criterion-2") && path.join(PAGES_MARK).exists();
        if is_ours && Some(path.as_path()) != in_use {
            fs::remove_dir_all(path)?;
        }
    }
    Ok(())
}

/// The outermost folders under `folder` that have one of `names`.
fn folders_named(folder: &Path, names: &[&str]) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_type()?.is_dir() {
            continue;
        }
        if names.iter().any(|&name| entry.file_name() == name) {
            found.push(entry.path());
        } else {
            found.extend(folders_named(&entry.path(), names)?);
        }
    }
    Ok(found)
}

/// The folder in which criterion keeps this project's baselines, latest samples and pages.
pub(crate) struct CriterionHome(PathBuf);

impl CriterionHome {
    pub(crate) fn new(target: &Path) -> Self {
        // Other projects may share criterion's folder, and each run clears out part of this one.
        let shared = folder_from("CRITERION_HOME").unwrap_or(target.join("criterion"));
        Self(workspace_root().join(shared).join("dicesum"))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    /// Whether a point was saved in the baseline called `name`.
    pub(crate) fn has(&self, name: &str, plan: &Plan, dice: Dice) -> bool {
        let group = self.0.join(plan.group().replace('/', "_"));
        group.join(plan.parameter(dice).to_string()).join(name).join("sample.json").exists()
    }

    /// Removes the last run's samples and pages, which criterion would list among the new ones.
    /// Baselines stay.
    pub(crate) fn forget_last_run(&self) -> Result<(), Error> {
        let forget = || {
            fs::create_dir_all(&self.0)?;
            let stale = folders_named(&self.0, &["new", "change", "report"])?;
            stale.into_iter().try_for_each(fs::remove_dir_all)
        };
        forget().map_err(|source| Error::Io { path: self.0.clone(), source })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_with(files: &[&str]) -> tempfile::TempDir {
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
    fn forgetting_the_last_run_keeps_the_baselines() {
        let files =
            ["memo/4/new/a", "memo/4/report/a", "report/a", "memo/4/base/a", "memo/4/old/a"];
        let home = folder_with(&files);
        CriterionHome(home.path().into()).forget_last_run().unwrap();
        assert_eq!(
            files.map(|file| home.path().join(file).exists()),
            [false, false, false, true, true]
        );
    }

    #[test]
    fn only_our_own_old_copies_of_the_pages_are_removed() {
        let home = folder_with(&["report/index.html", "memo/4/report/both/a", "memo/4/new/a"]);
        let folder = folder_with(&["criterion-2020/mine.txt"]);
        let at = |name| folder.path().join(name);
        for copy in ["criterion-2021", "criterion-2022", "kept-for-class"] {
            copy_pages(home.path(), &at(copy)).unwrap();
        }
        remove_pages(folder.path(), Some(&at("criterion-2022"))).unwrap();
        for kept in
            ["criterion-2020/mine.txt", "criterion-2022/memo/4/report/both/a", "kept-for-class"]
        {
            assert!(at(kept).exists(), "{kept}");
        }
        assert!(!at("criterion-2021").exists() && !at("criterion-2022/memo/4/new").exists());
    }
}
