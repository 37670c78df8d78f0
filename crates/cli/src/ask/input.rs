//! Lines of standard input, however an editor or a shell encoded them.

use std::io::{self, BufRead, Read};

use dicesum::Pool;

/// No character takes more than 4 bytes, so a line this long is already too long for a pool.
const LONGEST_LINE: usize = 4 * (Pool::LONGEST_TEXT + 1);

/// The lines that hold something, with their numbers. Each is given as soon as it ends.
pub(super) struct Lines<R> {
    bytes: io::Bytes<io::Chain<io::Cursor<Vec<u8>>, R>>,
    /// One byte, or two in UTF-16.
    line_feed: &'static [u8],
    number: usize,
    after_carriage_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(mut reader: R) -> io::Result<Self> {
        let mut start = Vec::new();
        reader.by_ref().take(2).read_to_end(&mut start)?;
        let line_feed = dicesum_text::decode(&start).line_feed;
        let bytes = io::Cursor::new(start).chain(reader).bytes();
        Ok(Self { bytes, line_feed, number: 0, after_carriage_return: false })
    }

    /// The bytes up to the next LF, CR or CRLF, or nothing at the end of the input.
    fn raw_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let width = self.line_feed.len();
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
            let is_line_feed = line[start..] == *self.line_feed;
            let ends_a_pair = self.after_carriage_return && is_line_feed;
            let carriage_return = self.line_feed.iter().map(|&it| if it == 0 { 0 } else { b'\r' });
            self.after_carriage_return = carriage_return.eq(line[start..].iter().copied());
            if self.after_carriage_return || is_line_feed {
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
        // Add a byte-order mark, so that every line is decoded in the input's encoding.
        let mark: &[u8] = match self.line_feed {
            [_, 0] => b"\xff\xfe",
            [0, _] => b"\xfe\xff",
            _ => b"\xef\xbb\xbf",
        };
        let marked = [mark, line].concat();
        let text = dicesum_text::decode(&marked).text;
        // Leave an overlong line untrimmed so that it is refused, or its rest would become a pool.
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
