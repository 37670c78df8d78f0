//! Characters and numbers, as keyboards and word processors really produce them.

use std::ops::Range;

use dicesum_core::BigUint;

use super::error::{ParseError, ParseErrorKind, shortened};
use crate::pool::{LARGEST, Pool};

/// A space that typesetting puts between thousands, and nowhere else in a pool.
const THIN_SPACE: char = '\u{2009}';
const NO_BREAK_SPACE: char = '\u{a0}';

/// A place in some text, which it reads as plain lower-case characters.
pub(super) struct Scanner<'a> {
    text: &'a str,
    /// Each plain character, and where its original is in the text.
    symbols: Vec<(char, Range<usize>)>,
    /// The index of the next symbol.
    pub(super) at: usize,
}

/// The number `digits` / 10^`places`.
pub(super) struct Decimal {
    pub(super) digits: BigUint,
    pub(super) places: u32,
}

impl From<u64> for Decimal {
    fn from(whole: u64) -> Self {
        Self { digits: whole.into(), places: 0 }
    }
}

/// What a typed character stands for, or nothing if it is invisible.
///
/// Unicode's own compatibility forms would go too far: they turn `d6²` into `d62`.
fn plain(character: char) -> Option<char> {
    let shifted =
        |from: char, to: char| char::from(to as u8 + (character as u32 - from as u32) as u8);
    let character = match character {
        '\u{feff}' | '\u{ad}' | '\u{200b}'..='\u{200f}' => return None,
        '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => return None,
        '！'..='～' => shifted('！', '!'),
        '٠'..='٩' => shifted('٠', '0'),
        '۰'..='۹' => shifted('۰', '0'),
        '०'..='९' => shifted('०', '0'),
        '−' | '‐'..='―' | '﹣' | 'ー' => '-',
        '、' => ',',
        '٫' => '.',
        '٪' => '%',
        '⁄' | '∕' => '/',
        '‘' | '’' => '\'',
        '“' | '”' | '„' => '"',
        '\u{202f}' => THIN_SPACE,
        other => other,
    };
    Some(match character.to_ascii_lowercase() {
        // German players write 3W6, and Russian players 3д6.
        'w' | 'д' | 'Д' => 'd',
        other => other,
    })
}

impl<'a> Scanner<'a> {
    /// Starts at the beginning of `text`, inside any quotes that a shell or spreadsheet left on.
    pub(super) fn new(text: &'a str) -> Result<Self, ParseError> {
        if let Some((start, _)) = text.char_indices().nth(Pool::LONGEST_TEXT) {
            let (length, most) = (text.chars().count(), Pool::LONGEST_TEXT);
            let problem =
                format!("this text has {length} characters or more, and the limit is {most}");
            let advice = "Count equal dice together, as in 3d6 for d6+d6+d6.";
            let rest = start..text.len();
            return Err(ParseError::new(ParseErrorKind::TooLarge, text, rest, &problem, advice));
        }
        let symbol = |(start, c): (usize, char)| Some((plain(c)?, start..start + c.len_utf8()));
        let all: Vec<_> = text.char_indices().filter_map(symbol).collect();
        let mut symbols = &all[..];
        loop {
            symbols = match symbols {
                [(space, _), rest @ ..] | [rest @ .., (space, _)] if space.is_whitespace() => rest,
                [(open @ ('"' | '\''), _), rest @ .., (close, _)] if open == close => rest,
                _ => return Ok(Self { text, symbols: symbols.to_vec(), at: 0 }),
            };
        }
    }

    pub(super) fn end(&self) -> usize {
        self.symbols.len()
    }

    pub(super) fn get(&self, index: usize) -> Option<char> {
        self.symbols.get(index).map(|symbol| symbol.0)
    }

    /// The end of the run of wanted symbols that starts at `from`.
    pub(super) fn run(&self, from: usize, wanted: impl Fn(char) -> bool) -> usize {
        (from..).find(|&index| !self.get(index).is_some_and(&wanted)).unwrap_or(from)
    }

    /// Moves past any spaces, and gives the symbol after them.
    pub(super) fn peek(&mut self) -> Option<char> {
        self.at = self.run(self.at, char::is_whitespace);
        self.get(self.at)
    }

    /// Moves past `symbol`, if it is next.
    pub(super) fn take(&mut self, symbol: char) -> bool {
        let found = self.peek() == Some(symbol);
        self.at += usize::from(found);
        found
    }

    /// Reads a [`number`](Self::number) that may have a sign.
    pub(super) fn signed(&mut self, in_list: bool) -> Result<Option<i64>, ParseError> {
        let sign = if !self.take('+') && self.take('-') { -1 } else { 1 };
        Ok(self.number(in_list)?.map(|number| sign * number as i64))
    }

    /// Reads a weight in a list, if one is next: a whole number or a decimal.
    pub(super) fn weight(&mut self) -> Result<Option<Decimal>, ParseError> {
        self.peek();
        match self.get(self.run(self.at, |symbol| symbol.is_ascii_digit())) {
            Some('.') => Ok(self.decimal(&['.'])),
            _ => Ok(self.number(true)?.map(Decimal::from)),
        }
    }

    /// Reads digits, if any are next, which may have one of `points` among or beside them.
    pub(super) fn decimal(&mut self, points: &[char]) -> Option<Decimal> {
        self.peek();
        let digits_end = |from| self.run(from, |symbol| symbol.is_ascii_digit());
        let point = digits_end(self.at);
        let has_point = self.get(point).is_some_and(|symbol| points.contains(&symbol));
        let end = if has_point { digits_end(point + 1) } else { point };
        let digits =
            |place: Range<usize>| place.filter_map(|index| self.get(index)).collect::<String>();
        let (whole, fraction) = (digits(self.at..point), digits(point + 1..end));
        if whole.is_empty() && fraction.is_empty() {
            return None;
        }
        self.at = end;
        let fraction = fraction.trim_end_matches('0');
        Some(Decimal {
            digits: format!("0{whole}{fraction}").parse().ok()?,
            places: fraction.len() as u32,
        })
    }

    /// Reads a number, if one is next. In a list, a comma ends it.
    pub(super) fn number(&mut self, in_list: bool) -> Result<Option<u64>, ParseError> {
        self.peek();
        let start = self.at;
        let digits_end = |from| self.run(from, |symbol| symbol.is_ascii_digit());
        let mut end = digits_end(start);
        if end == start {
            return Ok(None);
        }
        let starts_a_grouping = end - start <= 3 && self.get(start) != Some('0');
        while let length @ 1.. = digits_end(end + 1) - (end + 1) {
            let groups = starts_a_grouping && length == 3;
            let joins = match self.get(end) {
                Some('_') => true,
                Some(',') if in_list => false,
                Some(',' | '\'' | THIN_SPACE) => groups,
                // Only in the first number: in `2d6 100` the space could be a forgotten sign.
                Some(NO_BREAK_SPACE) => groups && start == 0,
                _ => false,
            };
            if !joins {
                break;
            }
            end += 1 + length;
        }
        self.check_whole(start..end, digits_end(end + 1), in_list)?;

        self.at = end;
        let mut digits = (start..end).filter_map(|index| self.get(index)?.to_digit(10));
        let value = digits.try_fold(0, |value: u64, digit| {
            Some(10 * value + u64::from(digit)).filter(|&value| value <= LARGEST)
        });
        value.map(Some).ok_or_else(|| {
            let problem = format!("this number, of {} digits, is too large", end - start);
            self.error(ParseErrorKind::TooLarge, start..end, &problem, "Use one up to 10^18.")
        })
    }

    /// Refuses a number followed by `.`, `,` or `e` and more digits, which end at `further`.
    fn check_whole(
        &self,
        number: Range<usize>,
        further: usize,
        in_list: bool,
    ) -> Result<(), ParseError> {
        let (start, end) = (number.start, number.end);
        let (before, after) = (self.quote(number), self.quote(end + 1..further));
        let (problem, advice) = match self.get(end) {
            _ if further == end + 1 => return Ok(()),
            Some(',') if in_list && after.len() == 3 && after.starts_with('0') => (
                "in a list, a comma separates faces and not thousands",
                format!("Type {before}{after} for one face, or leave out the leading zeros."),
            ),
            Some(',') if in_list => return Ok(()),
            Some('.' | ',') if after.len() == 3 => (
                "this could be a fraction or a whole number",
                format!("Only whole numbers work. For thousands, type {before}{after}."),
            ),
            Some('.' | ',') => (
                "dice, faces and totals are whole numbers",
                format!("Type a whole number, such as {before}."),
            ),
            Some('e') => ("exponents are not read", "Type all the digits, as in 1000d6.".into()),
            _ => return Ok(()),
        };
        Err(self.error(ParseErrorKind::Ambiguous, start..further, problem, &advice))
    }

    /// The symbols at `place`, to be shown in a message.
    pub(super) fn quote(&self, place: Range<usize>) -> String {
        shortened(place.filter_map(|index| self.get(index))).trim().to_owned()
    }

    pub(super) fn error(
        &self,
        kind: ParseErrorKind,
        place: Range<usize>,
        problem: &str,
        advice: &str,
    ) -> ParseError {
        let text_end = self.symbols.last().map_or(0, |symbol| symbol.1.end);
        let start = self.symbols.get(place.start).map_or(text_end, |symbol| symbol.1.start);
        let last = place.rev().find_map(|index| self.symbols.get(index));
        let end = last.map_or(start, |symbol| symbol.1.end);
        ParseError::new(kind, self.text, start..end, problem, advice)
    }

    /// An error at the next symbol.
    pub(super) fn malformed(&self, problem: &str, advice: &str) -> ParseError {
        self.error(ParseErrorKind::Malformed, self.at..self.at + 1, problem, advice)
    }
}
