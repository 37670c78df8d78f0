//! Writing files so that a failure leaves what was there before.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Why a report could not be written. What was in its folder is still there.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The system refused.
    #[error("cannot write {}: {cause}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        cause: io::Error,
    },
    /// A file that something else made has the name of one of the report's.
    #[error(
        "{} is not part of this kind of dicesum report and would be overwritten; move it, or \
         choose another folder",
        .0.display()
    )]
    InTheWay(PathBuf),
}

/// Names the path in an error from the system.
pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> WriteError {
    move |cause| WriteError::Io { path: path.to_owned(), cause }
}

/// Writes `contents` to `path`. If this fails, a file that was there is left whole.
///
/// # Errors
///
/// If the folder is missing or cannot be written, the file is read-only, or the disk is full.
pub fn write_file(path: &Path, contents: &str) -> io::Result<()> {
    // Follow a link, so that it is the file behind it that changes.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe has nothing to keep, and must not be replaced.
        return fs::write(path, contents);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    // tempfile's own way to create a file would make it private to its owner.
    let create = |draft: &Path| fs::File::create_new(draft);
    let mut draft = tempfile::Builder::new().prefix(DRAFT).make_in(folder, create)?;
    draft.write_all(contents.as_bytes())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(path)?;
    Ok(())
}

/// How the name of an unfinished file or folder starts.
const DRAFT: &str = ".dicesum-draft-";

/// An empty folder inside `folder`, which is made if need be. It goes when it is dropped.
pub(crate) fn draft_in(folder: &Path) -> Result<tempfile::TempDir, WriteError> {
    fs::create_dir_all(folder).map_err(at(folder))?;
    tempfile::Builder::new().prefix(DRAFT).tempdir_in(folder).map_err(at(folder))
}

/// Removes the drafts of runs that were killed while writing. A recent one may still be in use.
fn remove_abandoned_drafts(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = entry.metadata().ok().and_then(|draft| draft.modified().ok()?.elapsed().ok());
        let is_draft = entry.file_name().to_string_lossy().starts_with(DRAFT);
        if is_draft && age.is_some_and(|age| age > Duration::from_secs(600)) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// Writes every `(name, contents)` into `folder`, or none of them.
///
/// All are first written in full to a draft folder, and then renamed into place in the order given.
pub(crate) fn write_all(folder: &Path, files: &[(PathBuf, String)]) -> Result<(), WriteError> {
    remove_abandoned_drafts(folder);
    let draft = draft_in(folder)?;
    let new = |index: usize| draft.path().join(format!("new-{index}"));
    let old = |index: usize| draft.path().join(format!("old-{index}"));
    for (index, (name, contents)) in files.iter().enumerate() {
        let path = folder.join(name);
        write_file(&new(index), contents).map_err(at(&path))?;
        if path.is_file() {
            fs::copy(&path, old(index)).map_err(at(&path))?;
        }
    }
    for (index, (name, _)) in files.iter().enumerate() {
        let path = folder.join(name);
        let parent = path.parent().unwrap_or(folder);
        if let Err(cause) = fs::create_dir_all(parent).and_then(|()| fs::rename(new(index), &path))
        {
            for (index, (name, _)) in files[..index].iter().enumerate() {
                let done = folder.join(name);
                // The first error is the one to report, so undo as much as can be undone.
                let _ = match old(index) {
                    old if old.exists() => fs::rename(old, done),
                    _ => fs::remove_file(done),
                };
            }
            return Err(at(&path)(cause));
        }
    }
    Ok(())
}

/// Whether the file at `path` has `mark` in it.
pub(crate) fn is_marked(path: &Path, mark: &str) -> bool {
    let mut start = Vec::new();
    path.is_file()
        && fs::File::open(path).and_then(|file| file.take(1 << 20).read_to_end(&mut start)).is_ok()
        && String::from_utf8_lossy(&start).contains(mark)
}

/// Fails if something is at `path` that does not have our `mark`.
pub(crate) fn claim(path: &Path, mark: &str) -> Result<(), WriteError> {
    if path.exists() && !is_marked(path, mark) {
        return Err(WriteError::InTheWay(path.to_owned()));
    }
    Ok(())
}

/// The comment that marks a chart as ours. It holds the file name, so a renamed copy is the user's.
pub(crate) fn chart_mark(path: &Path) -> String {
    format!("<!-- dicesum chart: {} -->", path.file_name().unwrap_or_default().display())
}

/// The path and the marked contents of the file for `svg`.
pub(crate) fn chart_file(path: &str, svg: &str) -> (PathBuf, String) {
    (path.split('/').collect(), format!("{svg}{}\n", chart_mark(path.as_ref())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failure_part_of_the_way_through_puts_the_old_files_back() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("kept"), "old").unwrap();
        fs::create_dir(folder.path().join("blocked")).unwrap();
        let files = ["kept", "added", "blocked"].map(|name| (name.into(), "new".to_owned()));

        let error = write_all(folder.path(), &files).unwrap_err();

        assert!(error.to_string().contains("blocked"), "{error}");
        assert_eq!(fs::read_to_string(folder.path().join("kept")).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_file_is_replaced_and_no_draft_is_left() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("plot.svg");
        write_file(&path, "first").unwrap();
        write_file(&path, "second").unwrap();
        assert_eq!(fs::read_to_string(&path).unwrap(), "second");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
