//! What editors add to text when they save it: byte-order marks and line ends.

use std::borrow::Cow;

pub const UTF8_MARK: &[u8] = "\u{feff}".as_bytes();

pub fn strip_utf8_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix(UTF8_MARK).unwrap_or(text)
}

pub fn has_utf16_mark(text: &[u8]) -> bool {
    matches!(text, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

/// Drops a byte-order mark, and turns UTF-16 into UTF-8. All other bytes stay as they are.
pub fn decode_marked(text: &[u8]) -> Cow<'_, [u8]> {
    match has_utf16_mark(text) {
        true => encoding_rs::UTF_8.decode(text).0.as_bytes().to_vec().into(),
        false => strip_utf8_mark(text).into(),
    }
}

/// Removes one LF or CRLF.
pub fn strip_line_end(text: &[u8]) -> &[u8] {
    match text {
        [line @ .., b'\r', b'\n'] | [line @ .., b'\n'] | line => line,
    }
}
