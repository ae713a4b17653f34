//! Finds quoted strings, and decides which of them are fixed text.
//!
//! In a line of prose, a quoted string is a variable such as a name. In a structured log everything
//! is quoted, and the keys, the level and the message are what tell one kind of line from another.

use std::borrow::Cow;

use bstr::ByteSlice;

/// A string is fixed text if it is the value of a key that ends in one of these, in any case.
const DESCRIPTIVE_KEYS: &[&str] = &[
    "action",
    "err",
    "error",
    "event",
    "exception",
    "kind",
    "level",
    "log",
    "logger",
    "lvl",
    "message",
    "method",
    "msg",
    "reason",
    "result",
    "severity",
    "state",
    "status",
    "type",
];

/// Pairs up the quotes of one text, from left to right.
#[derive(Default)]
pub struct QuoteFinder {
    /// For `"` and for `'`, whether a search has reached the end of the text. Remembering that keeps
    /// the time linear.
    is_exhausted: [bool; 2],
}

impl QuoteFinder {
    /// If the quote at `start` opens a string, returns the place of the quote that closes it. A
    /// quote within a word, as in `can't`, does neither.
    pub fn closing(&mut self, text: &[u8], start: usize) -> Option<usize> {
        let is_in_word = |at: usize| text.get(at).is_some_and(u8::is_ascii_alphanumeric);
        let (quote, mut at) = (text[start], start + 1);
        let is_exhausted = &mut self.is_exhausted[usize::from(quote == b'\'')];
        if *is_exhausted || is_in_word(start.wrapping_sub(1)) {
            return None;
        }
        while let Some(found) = text
            .get(at..)
            .and_then(|it| memchr::memchr2(quote, b'\\', it))
        {
            at += found + 1;
            match text[at - 1] {
                b'\\' => at += 1,
                b'\'' if is_in_word(at) => {}
                _ => return Some(at - 1),
            }
        }
        *is_exhausted = true;
        None
    }
}

/// Whether a quoted string is fixed text, given what stands `before` and `after` its quotes.
pub fn is_fixed_text(before: &[u8], after: &[u8]) -> bool {
    match before.trim_ascii_end() {
        // A key in JSON.
        [.., b'{' | b','] => after.trim_ascii_start().starts_with(b":"),
        [key @ .., b':' | b'='] => is_descriptive(key.trim_ascii_end()),
        // The message after a bracketed prefix, as in klog, or the request in an access log.
        _ => before.ends_with(b"] "),
    }
}

fn is_descriptive(key: &[u8]) -> bool {
    let ([key @ .., b'"' | b'\''] | key) = key;
    DESCRIPTIVE_KEYS.iter().any(|ending| {
        let start = key.len().saturating_sub(ending.len());
        key[start..].eq_ignore_ascii_case(ending.as_bytes())
    })
}

/// Removes one level of backslashes. An escaped line end or tab becomes a blank.
pub fn unescaped(text: &[u8]) -> Cow<'_, [u8]> {
    if !text.contains(&b'\\') {
        return text.into();
    }
    let (mut plain, mut rest) = (Vec::with_capacity(text.len()), text);
    while let Some((before, after)) = rest.split_once_str("\\") {
        plain.extend_from_slice(before);
        let code = after
            .get(1..5)
            .and_then(|hex| u32::from_str_radix(hex.to_str().ok()?, 16).ok());
        rest = match (after, code) {
            ([b'u', _, _, _, _, later @ ..], Some(code)) => {
                let character = char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER);
                plain.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes());
                later
            }
            ([escaped, later @ ..], _) => {
                plain.push(if b"nrt".contains(escaped) {
                    b' '
                } else {
                    *escaped
                });
                later
            }
            ([], _) => after,
        };
    }
    plain.extend_from_slice(rest);
    plain.into()
}
