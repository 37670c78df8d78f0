//! All that a `results.json` holds.

use std::path::Path;

use serde::Serialize;

use super::additions::Additions;
use super::{ReadError, Results, file, validate};

/// A run's [`Results`], with every other key of its file.
///
/// A report that is drawn from this loses nothing, not even keys that this release does not know.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub(crate) results: Results,
    pub(crate) additions: Additions,
    json: String,
}

impl Record {
    /// What the benchmark found.
    #[doc(hidden)]
    pub fn new(results: Results, additions: Additions) -> Self {
        #[derive(Serialize)]
        struct Both<'a> {
            #[serde(flatten)]
            results: &'a Results,
            #[serde(flatten)]
            additions: &'a Additions,
        }
        let json = file::to_json(&Both { results: &results, additions: &additions });
        Self { results, additions, json }
    }

    /// Reads the file at `path`, as [`from_bytes`](Self::from_bytes) does.
    ///
    /// # Errors
    ///
    /// If it cannot be read or used. The message does not repeat the path.
    pub fn read(path: &Path) -> Result<Self, ReadError> {
        Self::from_bytes(&file::bytes(path)?)
    }

    /// Parses and checks a file, as [`Results::from_bytes`] does, and its optional keys too.
    ///
    /// # Errors
    ///
    /// If it is damaged, from a newer format, or not results at all.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        let json = file::text(bytes)?;
        let results = file::parse(&json)?;
        let additions = serde_json::from_str(&json).map_err(file::damaged)?;
        validate::additions(&additions).map_err(file::damaged)?;
        Ok(Self { results, additions, json })
    }

    /// The part that every release reads.
    pub fn results(&self) -> &Results {
        &self.results
    }

    /// The contents of `results.json`.
    pub fn json(&self) -> &str {
        &self.json
    }
}

impl From<Results> for Record {
    fn from(results: Results) -> Self {
        Self { json: results.to_json(), results, additions: Additions::default() }
    }
}
