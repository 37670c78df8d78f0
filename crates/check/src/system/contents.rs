//! Reads a source file, and finds out what it holds without running it.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use crate::error::Error;
use crate::read::text;
use crate::source::{LANGUAGES, Language, MOST_SOURCE_BYTES, Source};

/// What a file is, to someone who is looking for the solution among several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Contents {
    /// It is in no language that [`check_file`](crate::check_file) knows.
    Other,
    /// It is source that neither reads *n* nor has a function that takes it.
    Source,
    /// It has a function that takes *n*.
    Function,
    /// It reads *n*, or has a function with a name that online judges use.
    Solution,
}

/// What the file at `path` is, found without running it.
pub fn contents(path: &Path) -> Contents {
    let Ok(source) = read(path) else {
        return if language(path).is_some() { Contents::Source } else { Contents::Other };
    };
    match source.entry(None) {
        _ if source.has_known_name() => Contents::Solution,
        Ok(None) if source.reads_n() => Contents::Solution,
        Ok(Some(_)) | Err(Error::SeveralEntries(_)) => Contents::Function,
        _ => Contents::Source,
    }
}

fn language(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?.to_str()?.to_lowercase();
    LANGUAGES.into_iter().find(|language| language.extensions.contains(&&*extension))
}

pub(super) fn read(path: &Path) -> Result<Source, Error> {
    let refusal = |reason: &dyn std::fmt::Display| {
        Error::BadSource(format!(
            "cannot check {}: {reason}",
            text::excerpt(&path.to_string_lossy())
        ))
    };
    // Opening a named pipe would wait for ever.
    if !fs::metadata(path).map_err(|error| refusal(&error))?.is_file() {
        return Err(refusal(&"it is not a file"));
    }
    let language = language(path).ok_or_else(|| {
        let known = Vec::from_iter(LANGUAGES.map(|it| format!(".{}", it.extensions[0]))).join(", ");
        refusal(&format_args!("its name ends in none of {known}"))
    })?;
    let mut bytes = Vec::new();
    let most = MOST_SOURCE_BYTES as u64 + 1;
    let read = File::open(path).and_then(|file| file.take(most).read_to_end(&mut bytes));
    if read.map_err(|error| refusal(&error))? > MOST_SOURCE_BYTES {
        return Err(refusal(&"it is over 1 MB"));
    }
    // Text in a legacy encoding is garbled by this, but only in comments and strings.
    Ok(Source::new(&encoding_rs::UTF_8.decode(&bytes).0, language))
}
