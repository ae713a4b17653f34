//! The escapes under which an address may be written, whatever the format of its record.

use arrayvec::ArrayVec;

use crate::engine::kernel::count::first_of;
use crate::engine::records::read_json_escape;

#[inline]
pub fn find_escape(text: &[u8]) -> Option<usize> {
    first_of(text, *b"%\\#\x1b")
}

/// A URL's `%40`, JSON's `\u0040`, the `\x40` of nginx and Python, or rsyslog's `#011` for a control
/// character. A terminal's colour code counts as a blank, since its last letter would otherwise join
/// the address.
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

/// One UTF-8 character whose bytes are each `prefix` and two hex digits. In `'%dave@x.org'` and
/// `'%192.168.0.1'` the percent sign is SQL's, so broken UTF-8 and rare control characters are not
/// taken for escapes.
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
