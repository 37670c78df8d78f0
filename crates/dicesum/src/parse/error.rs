//! What is wrong with some text, where, and what to type instead.

use std::ops::Range;

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// How many characters of a long text are shown on each side of a fault's start.
const CONTEXT: usize = 32;

/// Why some text is not a pool, or not a number.
///
/// It prints as what is wrong, the text with the place marked, and what to type.
///
/// ```
/// let error = "2d6 1d8".parse::<dicesum::Pool>().unwrap_err();
/// assert_eq!(error.kind(), dicesum::ParseErrorKind::Ambiguous);
/// assert_eq!(error.span(), 4..7);
/// assert!(error.to_string().contains("2d6 + 1d8"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ParseError {
    kind: ParseErrorKind,
    span: Range<usize>,
    message: String,
}

/// The broad cause of a [`ParseError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// Something is missing or out of place, as in `3d` or `d{}`.
    Malformed,
    /// It could mean more than one thing, as `1 2d6` or `d00` could.
    Ambiguous,
    /// It is dice notation, but not for a sum, as in `4d6kh3` or `3d6!`.
    Unsupported,
    /// A number, a total or the text itself is past a limit.
    TooLarge,
}

impl ParseError {
    pub(super) fn new(
        kind: ParseErrorKind,
        text: &str,
        span: Range<usize>,
        problem: &str,
        advice: &str,
    ) -> Self {
        let before: Vec<char> = text[..span.start].chars().rev().take(CONTEXT + 1).collect();
        let before: String = shortened(before.into_iter()).chars().rev().collect();
        let marks = shortened(text[span.clone()].chars()).width().max(1);
        let rest = shortened(text[span.start..].chars());
        let pointer = " ".repeat(before.width()) + &"^".repeat(marks);
        let message = match text.trim() {
            "" => format!("{problem}\n{advice}"),
            _ => format!("{problem}\n  {before}{rest}\n  {pointer}\n{advice}"),
        };
        Self { kind, span, message }
    }

    /// The broad cause.
    pub fn kind(&self) -> ParseErrorKind {
        self.kind
    }

    /// The bytes of the text that are at fault. It is empty where something is missing.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

/// The first few characters, with nothing in them that a terminal would act on.
pub(super) fn shortened(mut characters: impl Iterator<Item = char>) -> String {
    let visible = |character: char| match character.width() {
        _ if character.is_whitespace() => Some(' '),
        None => Some(char::REPLACEMENT_CHARACTER),
        Some(0) => None,
        Some(_) => Some(character),
    };
    let start: String = characters.by_ref().take(CONTEXT).filter_map(visible).collect();
    if characters.next().is_some() { start + "…" } else { start }
}
