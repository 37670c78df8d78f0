//! The folder that `grade` writes to.
//!
//! It keeps a copy of each file as it was written. A file that differs from its copy is the user's
//! work, and is never replaced. When marks are replaced, the copies move to `earlier/`.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::Error;
use crate::gradebook::{self, GRADEBOOK};
use crate::marking::{Finding, Marker, Row};
use crate::pages::{self, OVERVIEW};
use crate::roster::Student;

const COPIES: &str = ".dicesum/written";
const FINDINGS: &str = ".dicesum/findings";
const EARLIER: &str = "earlier";

/// The folder for the marks.
pub struct Out(PathBuf);

impl Out {
    /// Makes the `folder`, and makes sure that the marks of `students` can go in it.
    ///
    /// # Errors
    ///
    /// If it cannot be written, or a file that the user has edited would be overwritten.
    pub fn open(folder: &Path, students: &[Student]) -> Result<Self, Error> {
        fs::create_dir_all(folder.join(FINDINGS)).map_err(|error| failure(folder, &error))?;
        let (out, pages) = (Self(folder.into()), students.iter().map(Student::page));
        out.refuse_edited(pages.chain([GRADEBOOK, OVERVIEW].map(String::from)))?;
        Ok(out)
    }

    /// Writes the gradebook and the pages. If they replace others, gives the folder of those.
    ///
    /// # Errors
    ///
    /// As for [`open`](Self::open).
    pub fn write(&self, rows: &[Row], marker: &Marker) -> Result<Option<PathBuf>, Error> {
        let mut files = pages::all(rows, marker);
        files.push((GRADEBOOK.into(), gradebook::csv(rows)));
        self.refuse_edited(files.iter().map(|(name, _)| name.clone()))?;
        let earlier = self.set_aside(&files).map_err(|error| failure(&self.0, &error))?;
        for (name, text) in &files {
            // The copy goes first, so that a crash leaves no file that looks edited.
            replace(&self.0.join(COPIES).join(name), text)?;
            replace(&self.0.join(name), text)?;
        }
        Ok(earlier)
    }

    /// Fails if any of the files with these `names` is there, and is not as we left it.
    fn refuse_edited(&self, names: impl Iterator<Item = String>) -> Result<(), Error> {
        for name in names {
            let path = self.0.join(&name);
            if let Ok(now) = fs::read(&path)
                && fs::read(self.0.join(COPIES).join(&name)).ok() != Some(now)
            {
                return Err(Error::Refused(format!(
                    "{} has been edited, or is not ours, so it will not be overwritten\n\
                     Rename it and run this again. Checks that have finished are kept.",
                    path.display()
                )));
            }
        }
        Ok(())
    }

    /// Moves all that we wrote before to a new folder, unless the `new` files repeat it.
    fn set_aside(&self, new: &[(String, String)]) -> io::Result<Option<PathBuf>> {
        let copies = self.0.join(COPIES);
        let mut old = Vec::new();
        for entry in
            WalkDir::new(&copies).into_iter().flatten().filter(|it| it.file_type().is_file())
        {
            let name = entry.path().strip_prefix(&copies).unwrap_or(entry.path()).to_owned();
            old.push((name, fs::read(entry.path())?));
        }
        let is_repeated = |(name, bytes): &(PathBuf, Vec<u8>)| {
            new.iter().any(|(other, text)| name == Path::new(other) && bytes == text.as_bytes())
        };
        if old.iter().all(is_repeated) {
            return Ok(None);
        }
        let mut numbered = (1..).map(|number| self.0.join(EARLIER).join(number.to_string()));
        let folder = numbered.find(|folder| !folder.exists()).expect("the numbers have no end");
        fs::create_dir_all(self.0.join(EARLIER))?;
        for (name, bytes) in old {
            if fs::read(self.0.join(&name)).is_ok_and(|now| now == bytes) {
                fs::remove_file(self.0.join(name))?;
            }
        }
        fs::rename(copies, &folder)?;
        Ok(Some(folder))
    }

    /// What was found of `student`, if it was for the same `fingerprint`.
    pub(crate) fn saved(&self, student: &Student, fingerprint: u64) -> Option<Finding> {
        let (saved_for, finding): (u64, _) =
            serde_json::from_slice(&fs::read(self.finding(student)).ok()?).ok()?;
        (saved_for == fingerprint).then_some(finding)
    }

    pub(crate) fn save(
        &self,
        student: &Student,
        fingerprint: u64,
        finding: &Finding,
    ) -> Result<(), Error> {
        let json = serde_json::to_string(&(fingerprint, finding)).expect("a finding is plain data");
        replace(&self.finding(student), &json)
    }

    fn finding(&self, student: &Student) -> PathBuf {
        self.0.join(FINDINGS).join(format!("{}-finding.json", student.label))
    }
}

/// Writes a file whole or not at all.
fn replace(path: &Path, text: &str) -> Result<(), Error> {
    fs::create_dir_all(path.parent().unwrap_or(path))
        .and_then(|()| dicesum_report::write_file(path, text))
        .map_err(|error| failure(path, &error))
}

fn failure(path: &Path, error: &io::Error) -> Error {
    Error::Failed(format!("cannot write {}: {error}", path.display()))
}
