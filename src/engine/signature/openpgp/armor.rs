//! ASCII armour (RFC 9580, section 6), which `gpgv` does not read in keyrings.

use std::ops::Range;

use base64ct::{Base64, Encoding};
use bstr::ByteSlice;

use super::packets::Malformed;

/// The first line that is `marker` and perhaps white space, with its line end.
pub fn find_line(text: &[u8], marker: &[u8]) -> Option<Range<usize>> {
    let starts = text.find_iter(marker);
    let mut starts = starts.filter(|&start| start == 0 || text[start - 1] == b'\n');
    starts.find_map(|start| {
        let line = text[start..].lines_with_terminator().next()?;
        (line.trim_ascii_end() == marker).then_some(start..start + line.len())
    })
}

/// The bytes of every block with this `label`, joined, or `None` if there is no such block. Text
/// between blocks is passed over, as in a project's `KEYS` file, and so is indentation.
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
