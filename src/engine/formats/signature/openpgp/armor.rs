//! Decodes ASCII armour (RFC 9580, section 6): base64 between `-----BEGIN PGP ...` and
//! `-----END PGP ...` lines. `gpgv` cannot read an armoured keyring itself.

use std::ops::Range;

use base64ct::{Base64, Encoding};
use bstr::ByteSlice;

use super::packets::Malformed;

/// Returns the range, including the newline, of the first line that is `marker` followed by nothing
/// but white space.
pub fn find_line(text: &[u8], marker: &[u8]) -> Option<Range<usize>> {
    let starts = text.find_iter(marker);
    let mut starts = starts.filter(|&start| start == 0 || text[start - 1] == b'\n');
    starts.find_map(|start| {
        let line = text[start..].lines_with_terminator().next()?;
        (line.trim_ascii_end() == marker).then_some(start..start + line.len())
    })
}

/// Decodes and concatenates every block with this `label`, or returns `None` if there is none.
/// Indentation is ignored, and so is text between blocks, as a project's `KEYS` file has.
pub fn decode(text: &[u8], label: &str) -> Result<Option<Vec<u8>>, Malformed> {
    let [begin, end] = ["BEGIN", "END"].map(|edge| format!("-----{edge} PGP {label}-----"));
    let mut lines = text.lines().map(<[u8]>::trim_ascii);
    let mut decoded: Option<Vec<u8>> = None;
    while lines.any(|line| line == begin.as_bytes()) {
        let mut base64 = Vec::new();
        loop {
            match lines.next().ok_or(Malformed)? {
                line if line == end.as_bytes() => break,
                header if base64.is_empty() && header.contains(&b':') => {}
                // Section 6.1 forbids rejecting a block for its checksum.
                [b'=', _, _, _, _] => {}
                line => base64.extend(line),
            }
        }
        let bytes = Base64::decode_in_place(&mut base64).map_err(|_| Malformed)?;
        decoded.get_or_insert_default().extend(bytes);
    }
    Ok(decoded)
}
