//! Where a run reads and writes, and how it keeps from harming what is there.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use dicesum_report::results::{self, Results, RunKind};

use crate::Error;
use crate::baselines::Store;
use crate::options::Options;

pub(crate) fn workspace_root() -> PathBuf {
    // The variable that cargo sets at run time stays right when a built checkout is moved.
    let package = folder_from("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let benches = package.ancestors().find(|folder| folder.ends_with("benches"));
    benches.and_then(Path::parent).expect("the package is in the workspace's benches/").to_owned()
}

pub(crate) fn folder_from(variable: &str) -> Option<PathBuf> {
    env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from)
}

/// The folders for reports.
pub(crate) struct Reports {
    pub(crate) whole: PathBuf,
    pub(crate) filtered: PathBuf,
    /// The one of those that this run's report goes in.
    pub(crate) chosen: PathBuf,
}

impl Reports {
    pub(crate) fn new(root: &Path, options: &Options) -> Self {
        // cargo starts a benchmark in its package's folder, which is not where the user is.
        let asked = folder_from("DICESUM_REPORT_DIR");
        Self::within(root.join(asked.unwrap_or(Path::new("reports").join("latest"))), options)
    }

    /// An experiment always goes in `filtered/`. A run with only a filter goes there if it would
    /// otherwise replace a whole report.
    fn within(whole: PathBuf, options: &Options) -> Self {
        let (saved, filtered) = (whole.join("results.json"), whole.join("filtered"));
        let is_taken = saved.exists() || whole.join("index.html").exists();
        let is_partial =
            || Results::read(&saved).is_ok_and(|old| old.run.kind == RunKind::Filtered);
        let steps_aside =
            options.is_experiment() || (!options.filters.is_empty() && is_taken && !is_partial());
        Self { chosen: if steps_aside { &filtered } else { &whole }.clone(), whole, filtered }
    }

    /// The link from this run's page to `file`, unless they are on different drives.
    pub(crate) fn link_to(&self, file: &Path) -> Option<String> {
        let path =
            pathdiff::diff_paths(file.canonicalize().ok()?, self.chosen.canonicalize().ok()?)?;
        let steps: Option<Vec<&str>> = path.iter().map(|step| step.to_str()).collect();
        Some(steps?.join("/")).filter(|link| results::is_relative_link(link))
    }
}

/// Writes the report, keeps the run as each of the `baselines`, and returns the path of the page.
pub(crate) fn publish(
    results: &Results,
    folder: &Path,
    store: &Store,
    baselines: &[&str],
) -> Result<PathBuf, Error> {
    // The run is all but done, so from here on Ctrl-C is ignored. It could leave half a report.
    let _ = signal_hook::flag::register(signal_hook::consts::SIGINT, Arc::default());
    let json = results.to_json();
    let written = dicesum_report::write_folder(folder, results, &json).inspect_err(|_| {
        let spare = store.build.with_file_name("results.json");
        if dicesum_report::write_file(&spare, &json).is_ok() {
            eprintln!("The measurements are kept in {}, for `dicesum report`.", spare.display());
        }
    })?;
    if let Some(notice) = written.notice() {
        eprintln!("{notice}");
    }
    baselines.iter().try_for_each(|name| store.save(name, results, &json))?;
    Ok(written.page)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filtered_run_steps_aside_for_any_report_that_it_cannot_tell_is_partial() {
        for (file, flags, aside) in [
            ("notes.txt", "memo", ""),
            ("notes.txt", "--only memo", "filtered"),
            ("results.json", "memo", "filtered"),
            ("index.html", "memo", "filtered"),
            ("results.json", "--quick", ""),
        ] {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write(folder.path().join(file), "kept").unwrap();
            let reports = Reports::within(folder.path().into(), &Options::of(flags).unwrap());
            assert_eq!(reports.chosen, folder.path().join(aside));
        }
    }
}
