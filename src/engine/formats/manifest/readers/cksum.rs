//! Reads the traditional lines of `cksum`: a CRC in decimal, a size in bytes, and a name.
//!
//! ```text
//! 2765918431 12 app.zip
//! ```
//!
//! A document is detected if its first lines include one of these, and no entry of a plain list.
//! The CRC is POSIX's unless `-a` or the manifest's name says CRC-32, which GNU calls `crc32b`.
//!
//! The lines of `sum` look the same, but have 16-bit sums and count blocks. Read as CRCs, they would
//! make intact files fail. So if no checksum exceeds 16 bits, the entries cannot be checked.

use super::list::forms;
use super::{FormatReader, ManifestFormat, is_comment, read_lines, size};
use crate::engine::formats::manifest::builder::Builder;
use crate::engine::formats::manifest::checksum::Checksum;
use crate::engine::formats::manifest::damage::Damage;
use crate::engine::formats::manifest::entry::{Claim, Draft};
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
            name: if name == b"-" { b"" } else { name },
        })
    }
}

fn detect(body: Body<'_>, builder: &Builder<'_>) -> bool {
    let lines = body.significant().filter(|line| !is_comment(line));
    let mut is_found = false;
    for line in lines.take(DETECTION_LINES) {
        let is_of_list = forms::parse_any(line.text, builder.options.assumed).is_ok();
        // gpg continues a digest on an indented line, whose groups may be all decimal digits.
        let fits = trim_start(line.text) == line.text && Fields::parse(line.text).is_some();
        match (fits, is_of_list) {
            (false, true) => return false,
            (true, false) => is_found = true,
            _ => {}
        }
    }
    is_found
}

fn read(body: Body<'_>, builder: &mut Builder<'_>) {
    let mut all_fields = body.clone().filter_map(|line| Fields::parse(line.text));
    let algorithm = match builder.options.assumed.single() {
        Some(Algorithm::Crc32) => Some(Algorithm::Crc32),
        _ => (all_fields.any(|it| it.checksum > u16::MAX.into())).then_some(Algorithm::PosixCrc),
    };
    read_lines(body, builder, |builder, line| {
        let fields = Fields::parse(line.text).ok_or(LINE)?;
        let name = (fields.escapes.decode(fields.name)).ok_or(Damage::UnknownEscape)?;
        let draft = match algorithm {
            Some(algorithm) => {
                let digest = Digest::from_bytes(&fields.checksum.to_be_bytes());
                let checksum = Checksum::new(algorithm, digest.expect("it has only four bytes"));
                Draft::new(name, Claim::Digest(checksum)).sized(Some(fields.size))
            }
            None => Draft::new(name, Claim::Unsupported(ONLY_16_BITS)),
        };
        builder.push(line, draft);
        Ok(())
    });
}
