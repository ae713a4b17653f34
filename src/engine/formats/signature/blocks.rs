//! Finds the blocks between `-----BEGIN LABEL-----` and `-----END LABEL-----` in a text. PEM, SSH and
//! OpenPGP all frame their data so, and a file may have several with prose between them.

use std::ops::Range;

use base64ct::{Base64, Encoding};
use bstr::ByteSlice;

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

/// Returns each block with this `label`, with its framing lines but without any indentation. A block
/// that is cut short ends where the next begins.
pub fn find(text: &[u8], label: &str) -> Vec<Vec<u8>> {
    // Files that were joined with `cat` keep their BOMs, and may have had no last newline.
    let text = (text.replace("\u{feff}", "")).replace("----------BEGIN ", "-----\n-----BEGIN ");
    let (begin, mut blocks) = (format!("-----BEGIN {label}-----"), Vec::new());
    let mut lines = text.lines().map(<[u8]>::trim_ascii).peekable();
    while let Some(first) = lines.find(|line| *line == begin.as_bytes()) {
        let mut block = [first, b"\n"].concat();
        while let Some(line) = lines.next_if(|line| !line.starts_with(b"-----BEGIN ")) {
            block.extend(line.iter().chain(b"\n"));
            if line.starts_with(b"-----END ") {
                break;
            }
        }
        blocks.push(block);
    }
    blocks
}

/// Decodes a PEM or SSH block from [`find`], whose lines may have any length.
pub fn decode(block: &[u8]) -> Option<Vec<u8>> {
    let (_, rest) = block.split_once_str("\n")?;
    decode_base64(rest.split_once_str("-----END ")?.0)
}

/// Decodes padded base64, in which white space is ignored.
pub fn decode_base64(text: &[u8]) -> Option<Vec<u8>> {
    let mut digits: Vec<u8> = text
        .fields_with(|it| it.is_ascii_whitespace())
        .flatten()
        .copied()
        .collect();
    Base64::decode_in_place(&mut digits)
        .ok()
        .map(<[u8]>::to_vec)
}
