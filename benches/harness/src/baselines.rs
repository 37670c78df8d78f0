//! The runs that later ones are compared with: each one's results, and the build that measured them.
//!
//! A baseline is a folder under `target/dicesum/baselines`, with a `results.json` and a *build*: a
//! copy of the benchmark's executable. The build is named after the date in those results, and is
//! saved before they are. So an interrupted run never leaves results beside another run's build.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{cmp, env};

use dicesum_report::results::{ReadError, Results};

use crate::Error;

/// The baseline that every run is saved as. criterion calls its own the same.
pub(crate) const LAST: &str = "base";

/// Only this many baselines keep their builds, those that were saved or used most lately.
const BUILDS_KEPT: usize = 5;

const RESULTS: &str = "results.json";

/// An earlier run.
pub(crate) struct Baseline {
    /// `None` for the last run.
    pub(crate) name: Option<String>,
    pub(crate) results: Results,
    /// Its executable, if that is still kept.
    pub(crate) build: Option<PathBuf>,
}

/// The benchmark's own folder in `target`. Only one run can have it open.
pub(crate) struct Store {
    folder: PathBuf,
    /// A copy of this executable, which cargo cannot replace while the run goes on.
    pub(crate) build: PathBuf,
    _lock: File,
}

impl Store {
    pub(crate) fn open(target: &Path) -> Result<Self, Error> {
        let own = target.join("dicesum");
        let open = || {
            let folder = own.join("baselines");
            fs::create_dir_all(&folder)?;
            let lock = File::create(own.join("lock"))?;
            if let Err(TryLockError::WouldBlock) = lock.try_lock() {
                eprintln!("Waiting for another run of the benchmark to end.");
                lock.lock()?;
            }
            let build = own.join("running.exe");
            copy_afresh(&env::current_exe()?, &build)?;
            Ok(Self { folder, build, _lock: lock })
        };
        open().map_err(|source| Error::Io { path: own.clone(), source })
    }

    /// The baseline called `name`, or an error that lists those that exist.
    pub(crate) fn named(&self, name: &str) -> Result<Baseline, Error> {
        let folder = self.folder_of(name);
        let path = folder.join(RESULTS);
        let results = Results::read(&path).map_err(|cause| match cause {
            ReadError::Io(error) if error.kind() == ErrorKind::NotFound => self.lacks(name),
            cause => Error::Baseline { path, cause },
        })?;
        let build = Some(folder.join(build_name(&results))).filter(|build| build.is_file());
        // This marks it as used lately. If it fails, the build is only dropped sooner.
        let _ = fs::write(folder.join("used"), "");
        Ok(Baseline { name: (name != LAST).then(|| name.to_owned()), results, build })
    }

    /// The last run. If `target` has been cleaned since, that is the newest of the `reports`.
    pub(crate) fn last(&self, reports: &[&Path]) -> Option<Baseline> {
        self.named(LAST).ok().or_else(|| {
            let saved =
                reports.iter().filter_map(|folder| Results::read(&folder.join(RESULTS)).ok());
            let results = saved.max_by(|left, right| left.run.date.cmp(&right.run.date))?;
            Some(Baseline { name: None, results, build: None })
        })
    }

    /// Keeps this run as the baseline `name`. `json` is the text of its `results`.
    pub(crate) fn save(&self, name: &str, results: &Results, json: &str) -> Result<(), Error> {
        let folder = self.folder_of(name);
        let save = || {
            fs::create_dir_all(&folder)?;
            let build = folder.join(build_name(results));
            copy_afresh(&self.build, &build)?;
            dicesum_report::write_file(&folder.join(RESULTS), json)?;
            fs::write(folder.join("used"), "")?;
            remove_builds(&folder, Some(&build))?;

            let mut all = list(&self.folder);
            let used = |folder: &PathBuf| fs::metadata(folder.join("used")).ok()?.modified().ok();
            all.sort_by_cached_key(|folder| cmp::Reverse(used(folder)));
            all.iter().skip(BUILDS_KEPT).try_for_each(|folder| remove_builds(folder, None))
        };
        save().map_err(|source| Error::Io { path: folder.clone(), source })
    }

    fn lacks(&self, name: &str) -> Error {
        let saved = list(&self.folder).into_iter().filter(|folder| folder.join(RESULTS).is_file());
        let names =
            saved.filter_map(|it| Some(it.file_name()?.to_string_lossy().replace("%2F", "/")));
        let mut message = format!("there is no baseline {name:?}; make one with --save-baseline");
        if let Some(names) = names.reduce(|first, second| format!("{first}, {second}")) {
            message += &format!(". These exist: {names}");
        }
        Error::Refused(message)
    }

    /// A name may have slashes in it, as that of a git branch may.
    fn folder_of(&self, name: &str) -> PathBuf {
        self.folder.join(name.replace(['/', '\\'], "%2F"))
    }
}

/// Windows needs the extension, and other systems do not mind it.
fn build_name(results: &Results) -> String {
    format!("{}.exe", results.run.date.replace(|it: char| !it.is_ascii_alphanumeric(), "-"))
}

/// Makes a new file, since a worker of a run that was just killed may still be running the old one.
fn copy_afresh(from: &Path, to: &Path) -> io::Result<()> {
    if to.exists() {
        fs::remove_file(to)?;
    }
    fs::copy(from, to).map(drop)
}

fn remove_builds(folder: &Path, but: Option<&Path>) -> io::Result<()> {
    let is_build = |file: &PathBuf| file.extension().is_some_and(|extension| extension == "exe");
    let mut builds = list(folder).into_iter().filter(is_build);
    builds.try_for_each(|build| if Some(&*build) == but { Ok(()) } else { fs::remove_file(build) })
}

/// What is in `folder`, in order of name.
pub(crate) fn list(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path()).collect();
    paths.sort();
    paths
}
