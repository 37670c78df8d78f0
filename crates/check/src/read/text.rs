//! From the bytes that a program wrote to plain text, and back to something safe to show.

/// How many characters of a long line are shown.
const EXCERPT_LENGTH: usize = 120;

/// `bytes` as text without colours, in which lines end in `\n` and numbers are written in ASCII.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let (unicode, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut text = String::with_capacity(unicode.len());
    for piece in anstream::adapter::strip_str(&unicode) {
        if piece.is_ascii() {
            text.push_str(piece);
        } else {
            text.extend(piece.chars().filter_map(plain));
        }
    }
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

/// The ASCII form of a character that may be part of a number, or `None` if it is invisible.
fn plain(character: char) -> Option<char> {
    let shifted = |from: char, to: char| char::from_u32(character as u32 - from as u32 + to as u32);
    match character {
        '！'..='～' => shifted('！', '!'),
        // Java prints these digits in Arabic, Persian and some Indian locales.
        '\u{660}'..='\u{669}' => shifted('\u{660}', '0'),
        '\u{6F0}'..='\u{6F9}' => shifted('\u{6F0}', '0'),
        '\u{966}'..='\u{96F}' => shifted('\u{966}', '0'),
        '\u{66A}' => Some('%'),
        '\u{66B}' => Some('.'),
        '\u{2212}' => Some('-'),
        '\u{2044}' | '\u{2215}' => Some('/'),
        '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{2060}' => None,
        _ => Some(character),
    }
}

/// `text` with a space between each word and any digit that follows it: `ratio 0.5` for `ratio0.5`.
pub(crate) fn with_labels_parted(text: &str) -> String {
    let mut parted = String::with_capacity(text.len());
    for character in text.chars() {
        let joins_a_word = match parted.as_bytes() {
            // The letter in `5e3` belongs to the number.
            [.., b'0'..=b'9', b'e' | b'E'] | [] => false,
            [.., last] => last.is_ascii_alphabetic() && character.is_ascii_digit(),
        };
        parted.extend(joins_a_word.then_some(' ').into_iter().chain([character]));
    }
    parted
}

/// The line of `text` that holds the byte `at`, or the part of it near that byte.
pub(crate) fn line_at(text: &str, at: usize) -> String {
    let before = text[..at].rsplit('\n').next().unwrap_or_default();
    let after = text[at..].split('\n').next().unwrap_or_default();
    match before.char_indices().nth_back(EXCERPT_LENGTH / 2) {
        Some((start, _)) => excerpt(&format!("…{}{}", &before[start..], excerpt(after))),
        None => excerpt(&format!("{before}{}", excerpt(after))),
    }
}

/// The start of `line`, with nothing in it that could steer a terminal.
pub(crate) fn excerpt(line: &str) -> String {
    let harmless = |character: char| match character {
        '\t' => ' ',
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    let mut characters = line.chars().map(harmless);
    let mut shown: String = characters.by_ref().take(EXCERPT_LENGTH).collect();
    shown.extend(characters.next().map(|_| '…'));
    shown
}
