//! Lines of standard input, in UTF-8 or whatever its byte-order mark says.

use std::io::BufRead;

use dicesum::Pool;
use encoding_rs::UTF_8;

use crate::failure::Failure;

/// No character takes more than 4 bytes, so a line this long is already too long for a pool.
const LONGEST_LINE: usize = 4 * (Pool::LONGEST_TEXT + 1);

/// Calls `visit` with the number and text of each line that holds more than a comment, as soon as
/// that line ends. A line ends with LF, CR, or CR and LF together.
pub(super) fn each_line(
    mut reader: impl BufRead,
    mut visit: impl FnMut(usize, &str) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let unreadable = |error| Failure::runtime(format_args!("cannot read standard input: {error}"));
    let is_padding = |c: char| c.is_whitespace() || "\u{feff}\u{200b}\u{1a}\0".contains(c);
    let (mut decoder, mut has_ended) = (UTF_8.new_decoder(), false);
    let (mut number, mut line, mut previous) = (1, String::new(), '\n');
    while !has_ended {
        let bytes = reader.fill_buf().map_err(unreadable)?;
        has_ended = bytes.is_empty();
        let room = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
        let mut decoded = String::with_capacity(room);
        let (_, read, _) = decoder.decode_to_string(bytes, &mut decoded, has_ended);
        reader.consume(read);

        for character in decoded.chars().chain(has_ended.then_some('\n')) {
            if line.len() >= LONGEST_LINE {
                // The parser will refuse this. Trimming it could leave a piece that is a pool.
                visit(number, &std::mem::take(&mut line))?;
            }
            if !matches!(character, '\r' | '\n') {
                line.push(character);
            } else if (previous, character) != ('\r', '\n') {
                let text = line.split('#').next().unwrap_or_default().trim_matches(is_padding);
                if !text.is_empty() {
                    visit(number, text)?;
                }
                (number, line) = (number + 1, String::new());
            }
            previous = character;
        }
    }
    Ok(())
}
