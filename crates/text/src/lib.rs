//! Bytes to text, for everything that dicesum reads: pools, programs' output and saved results.

#![forbid(unsafe_code)]

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// What [`decode`] made of some bytes.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decoded<'a> {
    /// The text, without its byte-order mark.
    pub text: Cow<'a, str>,
    /// Whether the bytes were valid UTF-8 or UTF-16. If not, `text` is a guess.
    pub is_unicode: bool,
    /// A line feed as these bytes would write it, for a reader that splits a stream into lines.
    pub line_feed: &'static [u8],
}

/// `bytes` as text: UTF-8, or whatever their byte-order mark says.
///
/// ```
/// assert_eq!(dicesum_text::decode(b"\xff\xfed\x006\x00").text, "d6");
/// ```
pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (mut text, encoding, malformed) = unmarked_utf_16(bytes).unwrap_or(UTF_8).decode(bytes);
    // Fall back to Windows-1252, which release 0.1 accepted. encoding_rs has no such fallback.
    if malformed && encoding == UTF_8 {
        let unmarked = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        text = WINDOWS_1252.decode_without_bom_handling(unmarked).0;
    }
    let line_feed: &[u8] = match encoding {
        _ if encoding == UTF_16LE => b"\n\0",
        _ if encoding == UTF_16BE => b"\0\n",
        _ => b"\n",
    };
    Decoded { text, is_unicode: !malformed, line_feed }
}

/// Detects UTF-16 with no byte-order mark, which release 0.1 accepted and encoding_rs does not look
/// for. In such text, most of the first characters have one zero byte.
fn unmarked_utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    let pairs = bytes[..bytes.len().min(400)].as_chunks::<2>().0;
    let mostly_zero = |half: usize| {
        2 * pairs.iter().filter(|pair| pair[half] == 0 && pair[1 - half] != 0).count() > pairs.len()
    };
    mostly_zero(1).then_some(UTF_16LE).or(mostly_zero(0).then_some(UTF_16BE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unicode_is_read_with_or_without_a_mark() {
        let plain = "请 2d6 − 1\n";
        for text in [plain.to_owned(), format!("\u{feff}{plain}")] {
            let little = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [text.into_bytes(), little, big] {
                let decoded = decode(&bytes);
                assert_eq!((&*decoded.text, decoded.is_unicode), (plain, true));
                assert!(bytes.ends_with(decoded.line_feed));
            }
        }
    }

    #[test]
    fn other_bytes_are_read_but_flagged() {
        for (bytes, text) in [
            (&b"6 \x96 1"[..], "6 – 1"),
            (b"\xef\xbb\xbf6 \x96 1", "6 – 1"),
            (b"\xff\xfe6\x001", "6\u{fffd}"),
        ] {
            let decoded = decode(bytes);
            assert_eq!((&*decoded.text, decoded.is_unicode), (text, false));
        }
    }
}
