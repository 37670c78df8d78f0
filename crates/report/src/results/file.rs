//! Reading and writing `results.json`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde_json::Value;

use super::{Before, FORMAT_VERSION, Results, older, validate};

/// The largest file that is read. A full run's is under a tenth of this, even in UTF-16.
const LARGEST_FILE_MEGABYTES: usize = 32;

/// Why some saved results cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The file cannot be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is far larger than any run's results.
    #[error("this is not a dicesum results file: it is over {LARGEST_FILE_MEGABYTES} MB")]
    TooLarge,
    /// It is JSON of some other kind.
    #[error("this is not a dicesum results file: it has no \"format_version\" number")]
    NotResults,
    /// A later release wrote it.
    #[error(
        "these results are in format version {0}, which is newer than this dicesum can read \
         (version {FORMAT_VERSION}); install a later release"
    )]
    Newer(u64),
    /// It is cut short or malformed, or holds a value that no run could produce.
    #[error("the results are damaged: {0}")]
    Damaged(String),
}

/// The text of the file at `path`, which is UTF-8 unless its byte-order mark says UTF-16.
///
/// # Errors
///
/// If it cannot be read, or is too large or not text. The message does not repeat the path.
pub fn read_text(path: &Path) -> Result<String, ReadError> {
    let (mut bytes, most) = (Vec::new(), LARGEST_FILE_MEGABYTES << 20);
    File::open(path)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > most {
        return Err(ReadError::TooLarge);
    }
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        _ => Err(damaged("they are not UTF-8 or UTF-16 text")),
    }
}

impl Results {
    /// Reads the file at `path`.
    ///
    /// # Errors
    ///
    /// As [`read_text`] and [`from_json`](Self::from_json).
    pub fn read(path: &Path) -> Result<Self, ReadError> {
        Self::from_json(&read_text(path)?)
    }

    /// Parses and checks the results of any release up to this one.
    ///
    /// # Errors
    ///
    /// If they are damaged, from a newer format, or not results at all.
    pub fn from_json(text: &str) -> Result<Self, ReadError> {
        if text.trim().is_empty() {
            return Err(damaged("the file is empty"));
        }
        // The version comes first, since a newer format may differ in any other way.
        let mut json: Value = serde_json::from_str(text).map_err(damaged)?;
        let written =
            json.get("format_version").and_then(Value::as_f64).ok_or(ReadError::NotResults)?;
        if written < 1.0 {
            return Err(ReadError::NotResults);
        } else if written.fract() != 0.0 {
            return Err(damaged(format_args!(
                "\"format_version\" is {written}, not a whole number"
            )));
        } else if written > FORMAT_VERSION.into() {
            return Err(ReadError::Newer(written as u64));
        }
        validate::sizes(&json).map_err(damaged)?;
        let results = if json["format_version"].is_u64() {
            // Parsing the text again, and not `json`, puts a line number in the error.
            serde_json::from_str(text)
        } else {
            json["format_version"] = FORMAT_VERSION.into();
            serde_json::from_value(json)
        };
        let mut results = results.map_err(damaged)?;
        validate::results(&results).map_err(damaged)?;
        older::complete(&mut results);
        Ok(results)
    }

    /// Makes these results a comparison with the `old` ones, in their text `json` as well. Every
    /// other key of that text is kept.
    pub fn set_against(&mut self, old: &Self, json: &mut String) {
        self.before = Some(Before { is_chosen: true, ..Before::stored(old) });
        let mut whole: Value = serde_json::from_str(json).expect("these results were read from it");
        whole["before"] = serde_json::json!(self.before);
        *json = format!("{whole:#}\n");
    }

    /// The contents of `results.json`.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is a string") + "\n"
    }
}

/// The message may quote the file, so it is kept short and safe for a terminal.
fn damaged(reason: impl ToString) -> ReadError {
    const KEPT_AT_EACH_END: usize = 150;
    let mut letters: Vec<char> =
        reason.to_string().replace(char::is_control, "?").chars().collect();
    if letters.len() > 2 * KEPT_AT_EACH_END {
        letters.splice(KEPT_AT_EACH_END..letters.len() - KEPT_AT_EACH_END, ['…']);
    }
    ReadError::Damaged(letters.into_iter().collect())
}
