//! The page.

use std::path::PathBuf;

use crate::results::Results;

pub(crate) struct Drawn {
    pub(crate) html: String,
    pub(crate) charts: Vec<(PathBuf, String)>,
}

pub(crate) fn draw(_: &Results, _: Option<&str>) -> Drawn {
    let html = "<!DOCTYPE html><meta name=\"generator\" content=\"dicesum report\">".to_owned();
    Drawn { html, charts: Vec::new() }
}
