//! The fields of a CSV record that has quotes or escapes somewhere.

use std::ops::Range;

use memchr::{memchr, memchr2};

/// The bounds of each field, quotes included.
pub fn fields(
    text: &[u8],
    delimiter: u8,
    escape: Option<u8>,
) -> impl Iterator<Item = Range<usize>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let mut at = start;
        // A quote straight after the closing one reopens the field.
        while text.get(at) == Some(&b'"') {
            at = find_unescaped(text, at + 1, b'"', escape).map_or(text.len(), |close| close + 1);
        }
        let end = find_unescaped(text, at, delimiter, escape);
        next = end.map(|end| end + 1);
        Some(start..end.unwrap_or(text.len()))
    })
}

/// The value of a field, which is built in `scratch` unless it is a part of `written`.
#[inline]
pub fn decode<'a>(written: &'a [u8], escape: Option<u8>, scratch: &'a mut Vec<u8>) -> &'a [u8] {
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
