//! Reads what `--format raw` writes for one file: the bytes of the digest, with no name.
//!
//! It is detected as a file that has the length of a digest and cannot be text: it is not printable
//! UTF-8, has too few NULs to be UTF-16, and has no printable sequence as long as the shortest
//! digest in base64.

use super::{FormatReader, ManifestFormat};
use crate::engine::formats::manifest::builder::Builder;
use crate::engine::formats::manifest::checksum::Checksum;
use crate::engine::formats::manifest::entry::{Claim, Draft};
use crate::engine::formats::manifest::envelope::Body;
use crate::engine::formats::manifest::text::Line;
use crate::engine::hash::Algorithm;

const SHORTEST_BASE64_DIGEST: usize = 22;

pub const READER: FormatReader = FormatReader {
    format: ManifestFormat::Raw,
    allows_nul_terminator: true,
    detect,
    read,
};

fn detect(_: Body<'_>, builder: &Builder<'_>) -> bool {
    let bytes = builder.text.head();
    let is_printable = |c: char| !c.is_control() || c.is_ascii_whitespace();
    let mut runs = bytes.split(|byte| !matches!(byte, b' '..=b'~'));
    Algorithm::from_digest_len(bytes.len()).is_some()
        && !str::from_utf8(bytes).is_ok_and(|text| text.chars().all(is_printable))
        && bytes.iter().filter(|&&byte| byte == 0).count() < bytes.len() / 4
        && runs.all(|run| run.len() < SHORTEST_BASE64_DIGEST)
}

fn read(_: Body<'_>, builder: &mut Builder<'_>) {
    let hex = base16ct::lower::encode_string(builder.text.head());
    match Checksum::parse(hex.as_bytes(), builder.options.assumed) {
        Ok(checksum) => builder.push(Line::numbered(1), Draft::unnamed(Claim::Digest(checksum))),
        Err(damage) => builder.push_damage(1, damage),
    }
}
