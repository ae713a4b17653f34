//! Reads the traditional lines of `cksum`: a CRC in decimal, a size in bytes, and a name.
//!
//! ```text
//! 2765918431 12 app.zip
//! ```
//!
//! A document is detected if its first lines include one of these, and no entry of a plain list.
//! The CRC is POSIX's, unless `-a` or the manifest's name gives another checksum of 32 bits.
//!
//! The lines of `sum` look the same, but have 16-bit sums and count blocks. Read as CRCs, they would
//! make intact files fail. So if no checksum exceeds 16 bits, the entries cannot be checked.

use super::list::forms;
use super::{FormatReader, ManifestFormat, is_comment, read_lines, size};
use crate::engine::formats::manifest::assumed::Assumed;
use crate::engine::formats::manifest::builder::Builder;
use crate::engine::formats::manifest::checksum::Checksum;
use crate::engine::formats::manifest::damage::Damage;
use crate::engine::formats::manifest::entry::Claim;
use crate::engine::formats::manifest::envelope::Body;
use crate::engine::formats::manifest::syntax::{Escapes, split_word, trim_start};
use crate::engine::hash::{Algorithm, Digest};

const DETECTION_LINES: usize = 100;
const LINE: Damage = Damage::Expected("a line of cksum: a checksum, a size and a name");
const ONLY_16_BITS: &str = "its checksum looks like the 16 bits of `sum`, which prove too little";

pub const READER: FormatReader = FormatReader {
    format: ManifestFormat::Cksum,
    allows_nul_terminator: true,
    detect,
    read,
};

struct Fields<'a> {
    checksum: u32,
    size: u64,
    escapes: Escapes,
    name: &'a [u8],
}

impl<'a> Fields<'a> {
    fn parse(line: &'a [u8]) -> Option<Self> {
        let (escapes, text) = Escapes::split(line);
        let (checksum, rest) = split_word(text)?;
        let rest = trim_start(rest);
        let (len, name) = split_word(rest).unwrap_or((rest, b""));
        Some(Self {
            checksum: size(checksum).ok()?.try_into().ok()?,
            size: size(len).ok()?,
            escapes,
            name,
        })
    }
}

/// Whether `line` has this format's form. An indented line does not, since that is how gpg continues
/// a digest, whose groups may be all decimal digits.
pub fn fits(line: &[u8]) -> bool {
    trim_start(line) == line && Fields::parse(line).is_some()
}

fn detect(body: Body<'_>, builder: &Builder<'_>) -> bool {
    let lines = body.significant().filter(|line| !is_comment(line));
    let mut is_found = false;
    for line in lines.take(DETECTION_LINES) {
        let is_of_list = |assumed| forms::parse_any(line.text, assumed).is_ok();
        match fits(line.text) {
            // With `-a crc32`, a list would take eight decimal digits for a digest in hex.
            true => is_found |= !is_of_list(Assumed::ByLength),
            false if is_of_list(builder.options.assumed) => return false,
            false => {}
        }
    }
    is_found
}

fn read(body: Body<'_>, builder: &mut Builder<'_>) {
    let mut all_fields = body.clone().filter_map(|line| Fields::parse(line.text));
    let exceeds_16_bits = all_fields.any(|it| it.checksum > u16::MAX.into());
    let named = builder.options.assumed.algorithm(size_of::<u32>());
    let algorithm = named.or(exceeds_16_bits.then_some(Algorithm::PosixCrc));
    read_lines(body, builder, |builder, line| {
        let fields = Fields::parse(line.text).ok_or(LINE)?;
        let (claim, size) = match algorithm {
            Some(algorithm) => {
                let digest = Digest::from_bytes(&fields.checksum.to_be_bytes());
                let checksum = Checksum::new(algorithm, digest.expect("it has only four bytes"));
                (Claim::Digest(checksum), Some(fields.size))
            }
            None => (Claim::Unsupported(ONLY_16_BITS), None),
        };
        let draft = forms::draft(fields.escapes, fields.name, claim)?;
        builder.push(line, draft.sized(size));
        Ok(())
    });
}
