//! A BagIt payload or tag manifest (RFC 8493, sections 2.1.3 and 2.2.1): a digest, blanks, a path.
//!
//! The mark is the file's name, `manifest-ALGORITHM.txt` with a first path under `data/`, or
//! `tagmanifest-ALGORITHM.txt`. That gives the algorithm. Lines may end in CR alone.
//!
//! `%0A`, `%0D` and `%25` in a path stand for LF, CR and `%`. Many writers leave `%` as it is, so
//! `%25` is decoded only if the manifest has no other kind of `%`, and a path is taken as written
//! if only that file exists.

use bstr::ByteSlice;

use super::list::ListReader;
use super::{FormatReader, ManifestFormat, first_text};
use crate::engine::hash::Algorithm;
use crate::engine::manifest::builder::{Builder, ParseOptions};
use crate::engine::manifest::checksum::decode_hex;
use crate::engine::manifest::damage::Damage;
use crate::engine::manifest::entry::{Claim, Draft, NameOrigin};
use crate::engine::manifest::envelope::Body;
use crate::engine::manifest::syntax::{split_word, trim_start};

pub const READER: FormatReader = FormatReader {
    format: ManifestFormat::BagIt,
    takes_nul: false,
    is_marked,
    read,
};

struct ManifestName {
    algorithm: Algorithm,
    is_for_tags: bool,
}

impl ManifestName {
    fn of(options: ParseOptions<'_>) -> Option<Self> {
        let name = options.path?.file_name()?.as_encoded_bytes();
        let untagged = name.strip_prefix(b"tag");
        let rest = untagged.unwrap_or(name).strip_prefix(b"manifest-")?;
        Some(Self {
            algorithm: Algorithm::from_label(rest.strip_suffix(b".txt")?)?,
            is_for_tags: untagged.is_some(),
        })
    }
}

pub fn is_named(options: ParseOptions<'_>) -> bool {
    ManifestName::of(options).is_some()
}

fn is_marked(body: Body<'_>, builder: &Builder<'_>) -> bool {
    let is_payload =
        |(_, path): (_, &[u8])| path.starts_with(b"data/") || path.starts_with(b"./data/");
    ManifestName::of(builder.options)
        .is_some_and(|name| name.is_for_tags || split(first_text(body)).is_some_and(is_payload))
}

/// The hex and the path. Bags that `md5sum -b` made have a `*` between them.
fn split(text: &[u8]) -> Option<(&[u8], &[u8])> {
    Damage::check_controls(text).ok()?;
    let (hex, rest) = split_word(trim_start(text))?;
    let path = rest.strip_prefix(b"*").unwrap_or_else(|| trim_start(rest));
    decode_hex(hex)
        .filter(|_| !path.is_empty())
        .map(|_| (hex, path))
}

fn read(body: Body<'_>, builder: &mut Builder<'_>) {
    let name = ManifestName::of(builder.options).expect("the name is the mark");
    let label = name.algorithm.label().as_bytes();
    let is_escape = |after: &[u8]| escaped_byte(after).is_some();
    let encodes_percent = body
        .clone()
        .all(|line| line.text.split_str("%").skip(1).all(is_escape));
    let mut list = ListReader::new(body.clone());
    builder.read_each(body, |builder, line| {
        let entry = split(line.text)
            .and_then(|(hex, path)| Some((Claim::labelled(label, hex).ok()?, path)));
        let Some((claim, path)) = entry else {
            return list.line(builder, line);
        };
        let mut draft = Draft::new(path, claim);
        if let Some(decoded) = decode(path, encodes_percent) {
            (draft.name, draft.origin) = (decoded.into(), NameOrigin::PercentDecoded);
        }
        list.push(builder, line, draft);
        Ok(())
    });
    list.finish(builder);
}

/// What the text after a `%` begins with.
fn escaped_byte(after: &[u8]) -> Option<u8> {
    let byte = *decode_hex(after.get(..2)?)?.first()?;
    b"\n\r%".contains(&byte).then_some(byte)
}

/// `None` if nothing in `path` is encoded.
fn decode(path: &[u8], encodes_percent: bool) -> Option<Vec<u8>> {
    let (start, rest) = path.split_once_str("%")?;
    let mut decoded = start.to_vec();
    for after in rest.split_str("%") {
        match escaped_byte(after).filter(|&byte| byte != b'%' || encodes_percent) {
            Some(byte) => decoded.extend([byte].iter().chain(&after[2..])),
            None => decoded.extend(b"%".iter().chain(after)),
        }
    }
    (decoded.len() < path.len()).then_some(decoded)
}
