//! What `--format raw` writes for one file: the digest's bytes, with no name.
//!
//! The mark is a file as long as a digest that cannot be text: it is not printable UTF-8, has too
//! few NULs for UTF-16, and has no printable run as long as the shortest digest in base64.

use super::{FormatReader, ManifestFormat};
use crate::engine::hash::Algorithm;
use crate::engine::manifest::builder::Builder;
use crate::engine::manifest::checksum::Checksum;
use crate::engine::manifest::entry::{Claim, Draft};
use crate::engine::manifest::envelope::Body;
use crate::engine::manifest::text::Line;

const SHORTEST_SPELLING: usize = 22;

pub const READER: FormatReader = FormatReader {
    format: ManifestFormat::Raw,
    takes_nul: true,
    is_marked,
    read,
};

fn is_marked(_: Body<'_>, builder: &Builder<'_>) -> bool {
    let bytes = builder.text.bytes();
    let is_printable = |c: char| !c.is_control() || c.is_ascii_whitespace();
    let mut runs = bytes.split(|byte| !matches!(byte, b' '..=b'~'));
    Algorithm::from_digest_len(bytes.len()).is_some()
        && !str::from_utf8(bytes).is_ok_and(|text| text.chars().all(is_printable))
        && bytes.iter().filter(|&&byte| byte == 0).count() < bytes.len() / 4
        && runs.all(|run| run.len() < SHORTEST_SPELLING)
}

fn read(_: Body<'_>, builder: &mut Builder<'_>) {
    let hex = base16ct::lower::encode_string(builder.text.bytes());
    match Checksum::parse(hex.as_bytes(), builder.options.assumed) {
        Ok(checksum) => builder.push(Line::numbered(1), Draft::unnamed(Claim::Digest(checksum))),
        Err(damage) => builder.push_damage(1, damage),
    }
}
