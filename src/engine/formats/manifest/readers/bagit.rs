//! Reads a BagIt manifest (RFC 8493, sections 2.1.3 and 2.2.1), whose lines are a digest, blanks
//! and a path. A payload manifest lists the bag's data. A "tag manifest", in BagIt's own term,
//! lists its metadata files.
//!
//! It is detected by the file's name, which also names the algorithm: `tagmanifest-ALGORITHM.txt`,
//! or `manifest-ALGORITHM.txt` if that is in a bag or its first path is under `data/`. Lines may
//! end in CR alone.
//!
//! A payload manifest's paths must be under `data/`, and a tag manifest's must be elsewhere in the
//! bag. Any other path is damage, and is never opened (section 5.1).
//!
//! `%0A`, `%0D` and `%25` in a path stand for LF, CR and `%`. Many writers do not escape `%`, so
//! `%25` is decoded only if every `%` in the manifest starts one of these escapes. If no file has
//! the decoded name, the name as written is tried.

use std::path::Path;

use bstr::ByteSlice;

use super::list::ListReader;
use super::{FormatReader, ManifestFormat, first_text};
use crate::engine::formats::manifest::builder::Builder;
use crate::engine::formats::manifest::checksum::decode_hex;
use crate::engine::formats::manifest::damage::Damage;
use crate::engine::formats::manifest::entry::{Claim, Draft, NameOrigin};
use crate::engine::formats::manifest::envelope::Body;
use crate::engine::formats::manifest::syntax::{escapes_its_directory, split_word, trim_start};
use crate::engine::hash::Algorithm;

pub const READER: FormatReader = FormatReader {
    format: ManifestFormat::BagIt,
    allows_nul_terminator: false,
    detect,
    read,
};

/// What the file name of a BagIt manifest says.
#[derive(Clone, Copy)]
pub struct ManifestName {
    /// `None` for one that hashkit does not know.
    pub algorithm: Option<Algorithm>,
    pub is_tag_manifest: bool,
}

impl ManifestName {
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.as_encoded_bytes();
        let after_tag_prefix = name.strip_prefix(b"tag");
        let rest = after_tag_prefix
            .unwrap_or(name)
            .strip_prefix(b"manifest-")?;
        Some(Self {
            algorithm: Algorithm::from_label(rest.strip_suffix(b".txt")?),
            is_tag_manifest: after_tag_prefix.is_some(),
        })
    }

    fn with_known_algorithm(path: &Path) -> Option<(Self, Algorithm)> {
        Self::of(path).and_then(|name| Some((name, name.algorithm?)))
    }
}

/// Whether `path` has the file name of a BagIt manifest, with an algorithm that hashkit knows.
pub fn is_named(path: &Path) -> bool {
    ManifestName::with_known_algorithm(path).is_some()
}

fn detect(body: Body<'_>, builder: &Builder<'_>) -> bool {
    let starts_with_payload = || split(first_text(body)).is_some_and(|(_, path)| is_payload(path));
    (builder
        .options
        .path
        .and_then(ManifestName::with_known_algorithm))
    .is_some_and(|(name, _)| {
        name.is_tag_manifest || builder.options.is_in_bag || starts_with_payload()
    })
}

fn is_payload(path: &[u8]) -> bool {
    matches!(
        path.strip_prefix(b"./")
            .unwrap_or(path)
            .strip_prefix(b"data"),
        Some([b'/' | b'\\', ..])
    )
}

/// Splits a line into its hex digest and its path. In bags made with `md5sum -b`, a `*` comes
/// before the path.
fn split(text: &[u8]) -> Option<(&[u8], &[u8])> {
    Damage::check_controls(text).ok()?;
    let (hex, rest) = split_word(trim_start(text))?;
    let path = rest.strip_prefix(b"*").unwrap_or_else(|| trim_start(rest));
    decode_hex(hex)
        .filter(|_| !path.is_empty())
        .map(|_| (hex, path))
}

fn read(body: Body<'_>, builder: &mut Builder<'_>) {
    let (name, algorithm) = builder
        .options
        .path
        .and_then(ManifestName::with_known_algorithm)
        .expect("the name is the mark");
    let label = algorithm.label().as_bytes();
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
    // Without a `bagit.txt`, this may be a plain list that happens to have such a name, so the rule
    // about `data/` does not apply.
    let is_in_bag = builder.options.is_in_bag;
    builder.retain(|entry| {
        let is_misplaced = is_in_bag && is_payload(entry.name) == name.is_tag_manifest;
        match (
            escapes_its_directory(entry.name) || is_misplaced,
            name.is_tag_manifest,
        ) {
            (false, _) => Ok(()),
            (true, true) => Err(Damage::Expected("a path within the bag, and outside data/")),
            (true, false) => Err(Damage::Expected("a path under the bag's data/ folder")),
        }
    });
}

/// Returns the byte that an escape stands for, given the text after its `%`.
fn escaped_byte(after: &[u8]) -> Option<u8> {
    let byte = *decode_hex(after.get(..2)?)?.first()?;
    b"\n\r%".contains(&byte).then_some(byte)
}

/// Decodes the escapes in `path`. Returns `None` if it has none.
pub fn decode(path: &[u8], encodes_percent: bool) -> Option<Vec<u8>> {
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
