//! Lines of standard input, however an editor or a shell encoded them.

use std::io::{self, BufRead, Read};

use dicesum::Pool;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// No character takes more than 4 bytes, so a line this long is already too long for a pool.
const LONGEST_LINE: usize = 4 * (Pool::LONGEST_TEXT + 1);

const LINE_FEED: u16 = 10;
const CARRIAGE_RETURN: u16 = 13;

/// The lines that hold something, with their numbers. Each is given as soon as it ends.
pub(super) struct Lines<R> {
    bytes: io::Bytes<io::Chain<io::Cursor<Vec<u8>>, R>>,
    encoding: &'static Encoding,
    number: usize,
    after_carriage_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(mut reader: R) -> io::Result<Self> {
        let mut start = Vec::new();
        reader.by_ref().take(2).read_to_end(&mut start)?;
        // Without a byte order mark, UTF-16 still shows in the zero beside an ASCII character.
        let encoding = match start[..] {
            [0xff, 0xfe] | [1..=255, 0] => UTF_16LE,
            [0xfe, 0xff] | [0, 1..=255] => UTF_16BE,
            _ => UTF_8,
        };
        let bytes = io::Cursor::new(start).chain(reader).bytes();
        Ok(Self { bytes, encoding, number: 0, after_carriage_return: false })
    }

    /// The bytes up to the next LF, CR or CRLF, or nothing at the end of the input.
    fn raw_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let width = if self.encoding == UTF_8 { 1 } else { 2 };
        let mut line = Vec::new();
        while line.len() < LONGEST_LINE {
            let Some(byte) = self.bytes.next().transpose()? else {
                return Ok((!line.is_empty()).then_some(line));
            };
            line.push(byte);
            if line.len() % width != 0 {
                continue;
            }
            let start = line.len() - width;
            let unit = match line[start..] {
                [high, low] if self.encoding == UTF_16BE => u16::from_be_bytes([high, low]),
                [low, high] => u16::from_le_bytes([low, high]),
                _ => byte.into(),
            };
            let ends_a_pair = self.after_carriage_return && unit == LINE_FEED;
            self.after_carriage_return = unit == CARRIAGE_RETURN;
            if self.after_carriage_return || unit == LINE_FEED {
                line.truncate(start);
                if !ends_a_pair {
                    break;
                }
            }
        }
        Ok(Some(line))
    }

    /// The line as text, without a comment or what an editor left around it.
    fn decode(&self, line: &[u8]) -> String {
        let is_legacy = self.encoding == UTF_8 && str::from_utf8(line).is_err();
        let encoding = if is_legacy { WINDOWS_1252 } else { self.encoding };
        let text = encoding.decode_without_bom_handling(line).0;
        // The rest of a line that was cut short must not be read as another pool.
        if line.len() >= LONGEST_LINE {
            return text.into_owned();
        }
        let is_padding = |c: char| c.is_whitespace() || "\u{feff}\u{200b}\u{1a}\0".contains(c);
        text.split('#').next().unwrap_or_default().trim_matches(is_padding).to_owned()
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<(usize, String)>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.number += 1;
            match self.raw_line().transpose()?.map(|line| self.decode(&line)) {
                Ok(text) if text.is_empty() => {}
                line => return Some(line.map(|text| (self.number, text))),
            }
        }
    }
}
