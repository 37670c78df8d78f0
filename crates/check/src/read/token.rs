//! An output as a sequence of numbers, each with a sketch of the text that leads up to it.

use super::number::{Comma, Number};

/// A number and its place in the output.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) number: Number<'a>,
    /// Its offset in the text, in bytes.
    pub(crate) at: usize,
    /// Whether it is the first number on its line.
    pub(crate) starts_line: bool,
    /// The text since the number before.
    pub(crate) gap: Sketch,
    /// The same, but only the part that is on this number's line.
    pub(crate) label: Sketch,
}

impl Token<'_> {
    pub(crate) fn end(&self) -> usize {
        self.at + self.number.text.len()
    }
}

/// A hash of the brackets, the separators and the first letter of each word in some text.
///
/// The rows of a table have the same sketches, and a title has others. Padding, the bars of a
/// histogram and the difference between "1 way" and "2 ways" do not change the hash.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Sketch {
    hash: u32,
    /// Whether it has a word or a closing bracket, either of which may end a list.
    pub(crate) may_end_list: bool,
}

impl Sketch {
    fn add(&mut self, character: char) {
        self.hash = (self.hash ^ u32::from(character)).wrapping_mul(16_777_619);
        self.may_end_list |= character.is_alphabetic() || character == ']';
    }
}

/// The numbers in `text`, as far as the first `most`.
pub(crate) fn tokens(text: &str, comma: Comma, most: usize) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut plain = String::new();
    let (mut gap, mut label, mut starts_line) = (Sketch::default(), Sketch::default(), true);
    let (mut at, mut previous) = (0, '\n');
    // Digits that follow a letter are part of a name, as in `d6` and `float64`.
    let mut in_name = false;

    while let Some(character) = text[at..].chars().next().filter(|_| tokens.len() < most) {
        let may_start = match character {
            // In `1-100`, `--5` and `3...5` the mark is only punctuation.
            '-' | '.' => previous != character && !previous.is_ascii_alphanumeric(),
            '0'..='9' | '∞' => !in_name,
            'F' | 'n' | 'N' | 'i' | 'I' => !previous.is_alphabetic(),
            _ => false,
        };
        let number = may_start.then(|| Number::starting(&text[at..], comma, &mut plain)).flatten();
        if let Some(number) = number {
            tokens.push(Token { number, at, starts_line, gap, label });
            (gap, label, starts_line) = (Sketch::default(), Sketch::default(), false);
            (at, previous, in_name) = (at + number.text.len(), '0', false);
            continue;
        }

        if character == '\n' {
            (label, starts_line) = (Sketch::default(), true);
        } else if matches!(character, ':' | ',' | ';' | '(' | '[' | ']' | '{')
            || (character.is_alphabetic() && !previous.is_alphabetic())
        {
            gap.add(character);
            label.add(character);
        }
        // In Shift JIS and GBK the second byte of a character can look like a letter.
        let is_letter = character.is_ascii_alphabetic() && previous.is_ascii();
        in_name = is_letter || (in_name && character.is_ascii_digit());
        (at, previous) = (at + character.len_utf8(), character);
    }
    tokens
}
