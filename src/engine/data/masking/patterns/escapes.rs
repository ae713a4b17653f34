//! Decodes the escapes that can hide an address in text, such as `%40` for `@`. They are recognised
//! in every record format, since a log line can quote a URL or JSON.

use arrayvec::ArrayVec;

use crate::engine::data::records::read_json_escape;
use crate::engine::hash::kernel::count::first_of;

/// Returns the offset of the first byte that may start an escape.
#[inline]
pub fn find_escape(text: &[u8]) -> Option<usize> {
    first_of(text, *b"%\\#\x1b")
}

/// Decodes the escape at the start of `written` into `out`, and returns its written length, or
/// `None` if there is no valid escape.
///
/// The escapes are a URL's `%40`, JSON's `\u0040`, the `\x40` of nginx and Python, and rsyslog's
/// `#011` for a control character. A terminal's colour code is decoded as a space, since its last
/// letter would otherwise become part of the address after it.
pub fn read_escape(written: &[u8], out: &mut Vec<u8>) -> Option<usize> {
    let (byte, length) = match *written {
        [b'%', ..] => return read_hex_character(written, b"%", out),
        [b'\\', b'x', ..] => return read_hex_character(written, br"\x", out),
        [b'#', b'0', eights @ b'0'..=b'3', ones @ b'0'..=b'7', ..] => {
            ((eights - b'0') * 8 + ones - b'0', 4)
        }
        [0x1b, b'(', b'B', ..] => (b' ', 3),
        [0x1b, b'[', ref rest @ ..] => {
            let parameters = rest
                .iter()
                .take_while(|byte| matches!(byte, b'0'..=b';'))
                .count();
            rest.get(parameters)
                .filter(|byte| byte.is_ascii_alphabetic())?;
            (b' ', parameters + 3)
        }
        _ => return read_json_escape(written, out),
    };
    out.push(byte);
    Some(length)
}

/// Decodes one UTF-8 character whose bytes are each written as `prefix` and two hex digits. Invalid
/// UTF-8 and rare control characters are not taken for escapes, because in `'%dave@x.org'` and
/// `'%192.168.0.1'` the percent sign is SQL's wildcard.
fn read_hex_character(written: &[u8], prefix: &[u8], out: &mut Vec<u8>) -> Option<usize> {
    let byte = |escape: &[u8]| {
        const_hex::decode_to_array(escape.strip_prefix(prefix)?)
            .ok()
            .map(|[byte]| byte)
    };
    let escapes = written.chunks_exact(prefix.len() + 2);
    let bytes: ArrayVec<u8, 4> = escapes.map_while(byte).take(4).collect();
    let (Some(..='\x0f' | '\x1b' | ' '..), length) = bstr::decode_utf8(&bytes) else {
        return None;
    };
    out.extend_from_slice(&bytes[..length]);
    Some(length * (prefix.len() + 2))
}
