//! Reads a Git LFS pointer, which names no file. It is detected by its first line, in the current
//! version or either of the two before it.
//!
//! ```text
//! version https://git-lfs.github.com/spec/v1
//! oid sha256:eed2…
//! size 14
//! ```
//!
//! `oid` and `size` must each appear once. Other keys are skipped, except for `ext-N-NAME`, which
//! names an extension. `oid` is then the digest of the extension's output and not of the file, so
//! it cannot be checked.

use bstr::ByteSlice;

use super::{FormatReader, ManifestFormat, first_text, read_lines, size};
use crate::engine::formats::manifest::builder::Builder;
use crate::engine::formats::manifest::damage::Damage;
use crate::engine::formats::manifest::entry::{Claim, Draft};
use crate::engine::formats::manifest::envelope::Body;
use crate::engine::formats::manifest::syntax::{split_word, trim};

const MARKS: [&[u8]; 3] = [
    b"version https://git-lfs.github.com/spec/v1",
    b"version https://hawser.github.com/spec/v1",
    b"version http://git-media.io/v/2",
];
const POINTER: Damage =
    Damage::Expected("a Git LFS pointer, with one `oid METHOD:DIGEST` and one `size`");
const EXTENDED: Claim = Claim::Unsupported(
    "the pointer names a Git LFS extension, so its digest is of the file as that encoded it",
);

pub const READER: FormatReader = FormatReader {
    format: ManifestFormat::LfsPointer,
    allows_nul_terminator: false,
    detect: |body, _| MARKS.contains(&trim(first_text(body))),
    read,
};

/// Whether a file that starts with `head` is a pointer.
pub fn is_pointer(head: &[u8]) -> bool {
    head.lines()
        .next()
        .is_some_and(|line| MARKS.contains(&line))
}

fn read(body: Body<'_>, builder: &mut Builder<'_>) {
    let (mut oid, mut len, mut last) = (None, None, 1);
    let mut is_extended = false;
    read_lines(body, builder, |builder, line| {
        last = line.number;
        let (key, value) = split_word(trim(line.text)).ok_or(POINTER)?;
        match key {
            b"oid" if oid.is_none() => {
                let (method, digest) = trim(value).split_once_str(":").ok_or(POINTER)?;
                oid = Some((line, Claim::labelled(method, digest)?));
            }
            b"size" if len.is_none() => len = Some(size(trim(value))?),
            b"oid" | b"size" => return Err(POINTER),
            _ if key.starts_with(b"ext-") => is_extended = true,
            _ if is_key(key) => builder.skipped_lines.push(line.number),
            _ => return Err(POINTER),
        }
        Ok(())
    });
    match (oid, len) {
        (Some((line, _)), Some(_)) if is_extended => builder.push(line, Draft::unnamed(EXTENDED)),
        (Some((line, claim)), Some(_)) => builder.push(line, Draft::unnamed(claim).sized(len)),
        _ => builder.push_damage(last, POINTER),
    }
}

/// Whether `word` is a valid key. A word of only hex digits is not: it is more likely a digest from
/// some other manifest.
fn is_key(word: &[u8]) -> bool {
    let is_allowed = |byte: &u8| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'.' | b'-');
    word.iter().all(is_allowed) && !word.iter().all(u8::is_ascii_hexdigit)
}
