//! The folder in which criterion keeps this project's baselines, latest samples and pages.

use std::path::{Path, PathBuf};
use std::{fs, io};

use dicesum::registry::Dice;

use crate::options::RESERVED;
use crate::plan::Plan;
use crate::{Error, folders};

pub(crate) struct Home(PathBuf);

impl Home {
    /// criterion's own folder, which other projects may share.
    pub(crate) fn shared(target: &Path) -> PathBuf {
        let asked = folders::folder_from("CRITERION_HOME");
        folders::workspace_root().join(asked.unwrap_or(target.join("criterion")))
    }

    pub(crate) fn new(target: &Path) -> Self {
        Self(Self::shared(target).join("dicesum"))
    }

    pub(crate) fn path(&self) -> &Path {
        &self.0
    }

    pub(crate) fn create(&self) -> Result<(), Error> {
        fs::create_dir_all(&self.0).map_err(|source| Error::Io { path: self.0.clone(), source })
    }

    /// Whether a point was saved in the baseline called `name`.
    pub(crate) fn has(&self, name: &str, plan: &Plan, dice: Dice) -> bool {
        let group = self.0.join(plan.group().replace('/', "_"));
        group.join(plan.parameter(dice).to_string()).join(name).join("sample.json").exists()
    }

    /// Removes the last run's samples and pages, which criterion would list among the new ones.
    /// Baselines stay.
    pub(crate) fn forget_last_run(&self) -> Result<(), Error> {
        // criterion's own folders are at three depths: top level, in each group, and in each size.
        forget(&self.0, 2).map_err(|source| Error::Io { path: self.0.clone(), source })
    }
}

fn forget(folder: &Path, levels_below: u32) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_type()?.is_dir() {
            continue;
        }
        if RESERVED.iter().any(|&name| entry.file_name() == name) {
            fs::remove_dir_all(entry.path())?;
        } else if levels_below > 0 {
            forget(&entry.path(), levels_below - 1)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forgetting_the_last_run_keeps_the_baselines() {
        let cleared = ["memo/4/new/a", "memo/4/report/a", "memo/report/a", "report/a"];
        let kept = ["memo/4/base/a", "memo/4/old/a", "memo/4/branch/new/a"];
        let home = folders::tests::folder_with(&[&cleared[..], &kept].concat());
        Home(home.path().into()).forget_last_run().unwrap();
        assert!(!cleared.iter().any(|file| home.path().join(file).exists()));
        assert!(kept.iter().all(|file| home.path().join(file).exists()));
    }
}
