//! Splits and decodes the fields of a CSV record that contains quotes or escapes.
//!
//! The grammar is RFC 4180, with three extensions: spaces may precede an opening quote, a quote in
//! the middle of a field is plain text, and there may be an escape character.

use std::ops::Range;

use memchr::{memchr, memchr2};

use super::positions::Positions;
use crate::engine::hash::kernel::count::match_bitmap;

/// Returns the range of each field, including its quotes.
#[inline(always)]
pub fn fields(
    text: &[u8],
    delimiter: u8,
    escape: Option<u8>,
) -> impl Iterator<Item = Range<usize>> {
    let specials = [b'"', delimiter, escape.unwrap_or(b'"')];
    let mut specials = Positions::new(text, move |block: &[u8]| match_bitmap(block, specials));
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next.take()?;
        // A quote opens quoting at the start of the field, after any spaces. It also does so
        // directly after a closing quote, which is how `""` works.
        let is_blank = |&&byte: &&u8| byte == b' ' && byte != delimiter;
        let mut opens_at = start + text[start..].iter().take_while(is_blank).count();
        let (mut in_quotes, mut escaped_at) = (false, None);
        while let Some(at) = specials.next() {
            match text[at] {
                _ if escaped_at == Some(at) => {}
                b'"' if in_quotes => (in_quotes, opens_at) = (false, at + 1),
                b'"' => in_quotes = at == opens_at,
                byte if byte != delimiter => escaped_at = Some(at + 1),
                _ if in_quotes => {}
                _ => {
                    next = Some(at + 1);
                    return Some(start..at);
                }
            }
        }
        Some(start..text.len())
    })
}

/// Returns a quoted field without the spaces before its opening quote, or `None` if it is not
/// quoted.
#[inline]
pub fn from_quote(written: &[u8]) -> Option<&[u8]> {
    let first = written.iter().position(|&byte| byte != b' ')?;
    (written[first] == b'"').then(|| &written[first..])
}

/// Returns the decoded value of a field. It borrows from `written` if possible, and is otherwise
/// built in `scratch`.
#[inline]
pub fn decode<'a>(written: &'a [u8], escape: Option<u8>, scratch: &'a mut Vec<u8>) -> &'a [u8] {
    let written = from_quote(written).unwrap_or(written);
    if escape.is_none_or(|escape| memchr(escape, written).is_none()) {
        match written {
            [b'"', inside @ .., b'"'] if memchr(b'"', inside).is_none() => return inside,
            [b'"', ..] => {}
            _ => return written,
        }
    }
    scratch.clear();
    let mut at = 0;
    while written.get(at) == Some(&b'"') {
        let close = find_unescaped(written, at + 1, b'"', escape).unwrap_or(written.len());
        unescape(&written[at + 1..close], escape, scratch);
        at = written.len().min(close + 1);
        if written.get(at) == Some(&b'"') {
            scratch.push(b'"');
        }
    }
    unescape(&written[at..], escape, scratch);
    scratch
}

/// Returns the offset of the first `wanted` byte, at or after `at`, that is not escaped.
#[inline]
pub(super) fn find_unescaped(
    text: &[u8],
    mut at: usize,
    wanted: u8,
    escape: Option<u8>,
) -> Option<usize> {
    let Some(escape) = escape else {
        return Some(at + memchr(wanted, &text[at..])?);
    };
    loop {
        at += memchr2(wanted, escape, text.get(at..)?)?;
        if text[at] == wanted {
            return Some(at);
        }
        at += 2;
    }
}

fn unescape(mut part: &[u8], escape: Option<u8>, decoded: &mut Vec<u8>) {
    while let Some(at) = escape.and_then(|escape| memchr(escape, part))
        && let Some(&escaped) = part.get(at + 1)
    {
        decoded.extend_from_slice(&part[..at]);
        decoded.push(escaped);
        part = &part[at + 2..];
    }
    decoded.extend_from_slice(part);
}
