//! Reads what `--format raw` writes for one file: the bytes of the digest, with no name.
//!
//! It is detected as a file that has the length of a digest and cannot be text: it is not printable
//! UTF-8, has too few NULs to be UTF-16, and holds nothing as long as a CRC in hex or an MD5 digest
//! in base64. A CRC is so short that it often is printable, so there the length alone decides.

use super::{FormatReader, ManifestFormat};
use crate::engine::formats::manifest::builder::Builder;
use crate::engine::formats::manifest::checksum::{Checksum, SHORTEST_BASE64_DIGEST};
use crate::engine::formats::manifest::entry::{Claim, Draft};
use crate::engine::formats::manifest::envelope::Body;
use crate::engine::formats::manifest::syntax::is_short_hex;
use crate::engine::formats::manifest::text::Line;

pub const READER: FormatReader = FormatReader {
    format: ManifestFormat::Raw,
    allows_nul_terminator: true,
    detect,
    read,
};

fn detect(_: Body<'_>, builder: &Builder<'_>) -> bool {
    let (bytes, assumed) = (builder.text.head(), builder.options.assumed);
    if assumed.algorithm(bytes.len()).is_none() || bytes.windows(8).any(is_short_hex) {
        return false;
    }
    if bytes.len() <= size_of::<u64>() && !assumed.has_any_len() {
        return true;
    }
    // `-z` ends its lines in NUL.
    let is_printable = |c: char| !c.is_control() || c.is_ascii_whitespace() || c == '\0';
    let mut runs = bytes.split(|byte| !matches!(byte, b' '..=b'~'));
    !str::from_utf8(bytes).is_ok_and(|text| text.chars().all(is_printable))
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
