//! What standard output can show.

use std::env;
use std::io::{self, IsTerminal};

/// Partial blocks, from zero to seven eighths of a character wide.
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

pub(super) struct Screen {
    pub(super) is_terminal: bool,
    pub(super) width: usize,
    has_blocks: bool,
}

impl Screen {
    pub(super) fn of_stdout() -> Self {
        let is_terminal = io::stdout().is_terminal();
        let measured =
            terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
        let declared = env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
        let set = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        let is_unicode = locale.is_none_or(|locale| locale.to_lowercase().contains("utf"));
        let width = measured.or(declared).filter(|&width| width > 0).unwrap_or(80);
        Self { is_terminal, width, has_blocks: is_unicode || !is_terminal }
    }

    /// The length below which a bar would not show.
    pub(super) fn shortest_bar(&self) -> f64 {
        if self.has_blocks { 0.5 / 8.0 } else { 0.5 }
    }

    /// Appends a bar of `length` characters, and gives how many it takes up.
    pub(super) fn bar(&self, length: f64, out: &mut Vec<u8>) -> usize {
        if !self.has_blocks {
            out.resize(out.len() + length.round() as usize, b'#');
            return length.round() as usize;
        }
        let eighths = (8.0 * length).round() as usize;
        (0..eighths / 8).for_each(|_| out.extend_from_slice("█".as_bytes()));
        out.extend_from_slice(EIGHTHS[eighths % 8].as_bytes());
        eighths.div_ceil(8)
    }

    /// Joins `phrases` with spaces, starting a new line where the next one would not fit.
    pub(super) fn wrap(&self, phrases: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        let mut lines: Vec<String> = Vec::new();
        for phrase in phrases {
            match (lines.last_mut(), phrase.as_ref()) {
                (Some(line), phrase) if line.len() + phrase.len() < self.width => {
                    *line += &format!(" {phrase}")
                }
                (_, phrase) => lines.push(phrase.to_owned()),
            }
        }
        lines.join("\n")
    }
}
