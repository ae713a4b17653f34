//! Handles what editors add to text when they save it: a byte-order mark (BOM), UTF-16 and CRLF.
//!
//! [`decoding_reader`] is the one decoder for text that starts with a UTF-16 BOM. Records,
//! manifests, lists of names, keys and signatures all go through it, so they agree on what such a
//! file says. (A BagIt bag declares its own charset, which `formats::manifest::bag` converts.)

use std::io::{self, Cursor, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

/// The BOM of UTF-8.
pub const UTF8_BOM: &[u8] = "\u{feff}".as_bytes();

/// How much UTF-16 the decoder reads at a time.
const DECODER_BUFFER_SIZE: usize = 128 << 10;

/// Returns `text` without its UTF-8 BOM, if it has one.
pub fn strip_utf8_bom(text: &[u8]) -> &[u8] {
    text.strip_prefix(UTF8_BOM).unwrap_or(text)
}

/// Whether `text` starts with a UTF-16 BOM, in either byte order. This is for callers that refuse
/// UTF-16 or warn about it. Decoding needs no such check.
pub fn has_utf16_bom(text: &[u8]) -> bool {
    matches!(text, [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
}

/// Wraps `input` in a reader that drops a leading BOM, and converts the rest to UTF-8 if the BOM is
/// that of UTF-16. Invalid UTF-16 becomes U+FFFD, and a doubled UTF-16 BOM is dropped whole. Any
/// other input passes through unchanged, even if it is not valid UTF-8, since a file name may be
/// any bytes.
///
/// The reader looks for the BOM in the first three bytes. It returns nothing until it has all three
/// or reaches EOF, and it loses them if `input` fails in between, even with `WouldBlock`.
pub fn decoding_reader(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build_with_buffer(input, vec![0; DECODER_BUFFER_SIZE])
        .expect("the buffer has room for a character")
}

/// Returns what [`decoding_reader`] makes of `text`.
pub fn decode_text(text: &[u8]) -> Vec<u8> {
    // Writing to a bare `Vec` would read straight into its spare capacity, and the decoder cuts a
    // final U+FFFD short if it is given fewer than three bytes of room.
    let mut decoded = Cursor::new(Vec::with_capacity(text.len()));
    io::copy(&mut decoding_reader(text), &mut decoded).expect("copying in memory cannot fail");
    decoded.into_inner()
}

/// Returns `text` without one trailing LF or CRLF.
pub fn strip_line_end(text: &[u8]) -> &[u8] {
    match text {
        [line @ .., b'\r', b'\n'] | [line @ .., b'\n'] | line => line,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_that_are_not_utf16_lose_only_a_utf8_mark() {
        let texts: [&[u8]; 7] = [
            b"",
            b"a",
            b"\xff",
            b"\xef\xbb",
            b"a\0b\0",
            b"caf\xe9\xff\xfe\n",
            b" \xef\xbb\xbf",
        ];
        for text in texts {
            assert_eq!(decode_text(text), text);
            assert_eq!(decode_text(&[UTF8_BOM, text].concat()), text);
        }
    }

    #[test]
    fn utf16_of_any_length_is_decoded_even_if_its_last_character_is_cut() {
        for unit_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            for count in (0..100).chain([DECODER_BUFFER_SIZE]) {
                let text = "語".repeat(count) + &"😀".repeat(count % 2);
                let units = [0xfeff].into_iter().chain(text.encode_utf16());
                let mut bytes: Vec<u8> = units.flat_map(unit_bytes).collect();
                assert!(decode_text(&bytes) == text.as_bytes());
                bytes.push(b'a');
                assert!(decode_text(&bytes) == format!("{text}\u{fffd}").as_bytes());
            }
        }
    }
}
