//! The folder that `grade` writes to.
//!
//! It keeps a copy of each file as it was written. A file that differs from its copy is the user's
//! work, and is never replaced.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::failure::Failure;

const COPIES: &str = ".dicesum/written";
const CHECKS: &str = ".dicesum/checks";

pub(super) struct Out(PathBuf);

impl Out {
    pub(super) fn open(folder: &Path) -> Result<Self, Failure> {
        fs::create_dir_all(folder.join(CHECKS)).map_err(|error| failure(folder, &error))?;
        Ok(Self(folder.into()))
    }

    /// Fails if any of the files with these `names` is there, and is not as we left it.
    pub(super) fn refuse_edited(&self, names: impl Iterator<Item = String>) -> Result<(), Failure> {
        for name in names {
            let path = self.0.join(&name);
            if let Ok(now) = fs::read(&path)
                && fs::read(self.0.join(COPIES).join(&name)).ok() != Some(now)
            {
                return Err(Failure::usage(format_args!(
                    "{} has been edited, or is not ours, so it will not be overwritten\n\
                     Rename it and run this again. Checks that have finished are kept.",
                    path.display()
                )));
            }
        }
        Ok(())
    }

    /// Writes `files`, which are names and contents, unless one of them has been edited.
    pub(super) fn write(&self, files: &[(String, String)]) -> Result<(), Failure> {
        self.refuse_edited(files.iter().map(|(name, _)| name.clone()))?;
        files.iter().try_for_each(|(name, text)| {
            replace(&self.0.join(name), text)?;
            replace(&self.0.join(COPIES).join(name), text)
        })
    }

    pub(super) fn saved_check(&self, label: &str) -> Option<Vec<u8>> {
        fs::read(self.check_path(label)).ok()
    }

    pub(super) fn save_check(&self, label: &str, json: &str) -> Result<(), Failure> {
        replace(&self.check_path(label), json)
    }

    fn check_path(&self, label: &str) -> PathBuf {
        self.0.join(CHECKS).join(format!("{label}-check.json"))
    }
}

/// Writes a file whole or not at all.
fn replace(path: &Path, text: &str) -> Result<(), Failure> {
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| dicesum_report::write_file(path, text))
        .map_err(|error| failure(path, &error))
}

fn failure(path: &Path, error: &io::Error) -> Failure {
    Failure::runtime(format_args!("cannot write {}: {error}", path.display()))
}
