//! Lines of standard input, in UTF-8 or whatever its byte-order mark says.

use std::io::{self, BufRead};

use dicesum::Pool;
use encoding_rs::{Decoder, UTF_8};

/// No character takes more than 4 bytes, so a line this long is already too long for a pool.
const LONGEST_LINE: usize = 4 * (Pool::LONGEST_TEXT + 1);

/// The lines that hold something, with their numbers. Each is given as soon as it ends.
pub(super) struct Lines<R> {
    reader: R,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    /// What has been decoded, and not yet given.
    text: String,
    number: usize,
    after_carriage_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(reader: R) -> Self {
        let (decoder, text) = (Some(UTF_8.new_decoder()), String::new());
        Self { reader, decoder, text, number: 0, after_carriage_return: false }
    }

    /// The text up to and with the next LF or CR. It is empty at the end of the input.
    fn raw_line(&mut self) -> io::Result<String> {
        while let Some(decoder) = &mut self.decoder
            && !self.text.contains(['\r', '\n'])
            && self.text.len() < LONGEST_LINE
        {
            let bytes = self.reader.fill_buf()?;
            self.text.reserve(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
            let (_, read, _) = decoder.decode_to_string(bytes, &mut self.text, bytes.is_empty());
            if bytes.is_empty() {
                self.decoder = None;
            }
            self.reader.consume(read);
        }
        let length = self.text.find(['\r', '\n']).map_or(self.text.len(), |end| end + 1);
        Ok(self.text.drain(..length).collect())
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<(usize, String)>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_padding = |c: char| c.is_whitespace() || "\u{feff}\u{200b}\u{1a}\0".contains(c);
        loop {
            let line = match self.raw_line() {
                Ok(line) if line.is_empty() => return None,
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            // CR and LF together end one line.
            self.number += usize::from(!(self.after_carriage_return && line == "\n"));
            self.after_carriage_return = line.ends_with('\r');
            // Leave an overlong line whole so that it is refused, or its rest would become a pool.
            let text = match line.len() {
                LONGEST_LINE.. => &line,
                _ => line.split('#').next().unwrap_or_default().trim_matches(is_padding),
            };
            if !text.is_empty() {
                return Some(Ok((self.number, text.to_owned())));
            }
        }
    }
}
