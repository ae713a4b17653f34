//! Parses an expected digest that the user gives as text. It may be one digest in any form that a
//! manifest allows, or a Subresource Integrity (SRI) list such as `sha256-BASE64 sha384-BASE64`.

use bstr::ByteSlice;

use crate::engine::formats::manifest::{
    Assumed, Checksum, Damage, Manifest, ManifestFormat, ParseOptions, SHORTEST_BASE64_DIGEST,
    is_any_base64,
};
use crate::engine::hash::Algorithm;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadDigest {
    #[error("the digest is empty; was a variable unset?")]
    Empty,
    #[error(
        "this is a line of a manifest, not a digest alone; \
         drop the name, or pass the file of checksums as MANIFEST"
    )]
    Named,
    #[error("there are several digests; in a list each needs its prefix, as in sha256-BASE64")]
    Several,
    #[error("the list has no strong digest, such as SHA-2")]
    NoTrustedItem,
    #[error("so short a value needs its algorithm, as in crc32c:VALUE or crc64nvme:VALUE")]
    Short,
    #[error("{0}")]
    Damaged(Damage),
}

/// Returns the acceptable digests, of which the file must match one. There is at least one, and all
/// have the same algorithm.
pub fn parse(text: &[u8], assumed: Assumed) -> Result<Vec<Checksum>, BadDigest> {
    let text = text.trim_ascii();
    if text.is_empty() {
        return Err(BadDigest::Empty);
    }
    let damage = match Checksum::parse(text, assumed) {
        Ok(checksum) => return Ok(vec![checksum]),
        Err(damage) => damage,
    };
    let any_crc = Assumed::Family(&[Algorithm::Crc32, Algorithm::Crc64Nvme]);
    if Checksum::parse(text, any_crc).is_ok_and(|it| it.digest.len() <= size_of::<u64>()) {
        return Err(BadDigest::Short);
    }
    let items: Option<Vec<_>> = text.fields().map(IntegrityItem::parse).collect();
    match items {
        Some(items) if items.len() > 1 || text.contains(&b'?') => strongest(&items),
        _ => Ok(vec![as_manifest(text, assumed, damage)?]),
    }
}

/// Parses `text` as a manifest, which must have a single entry that names no file. `damage` is the
/// error from parsing it as a bare digest.
fn as_manifest(text: &[u8], assumed: Assumed, damage: Damage) -> Result<Checksum, BadDigest> {
    let options = ParseOptions {
        assumed,
        ..ParseOptions::default()
    };
    let manifest = Manifest::parse(text.to_vec(), options);
    // `sha256sum` on a pipe writes the name `-`, which an entry does not keep.
    let is_piped = text.ends_with(b" -") || text.ends_with(b"*-");
    let has_more = is_piped || manifest.format != ManifestFormat::List;
    if (manifest.entries()).any(|entry| has_more || !entry.name.is_empty()) {
        return Err(BadDigest::Named);
    }
    let checksums: Vec<_> = manifest.entries().map(|entry| entry.checksum()).collect();
    match (&checksums[..], manifest.damage.first()) {
        ([Some(checksum)], None) => Ok(*checksum),
        ([_, _, ..], _) => Err(BadDigest::Several),
        // `damage` treats all the text as one digest, even a label before it. So for several words,
        // the manifest's error is more accurate.
        (_, Some(found)) if text.fields().nth(1).is_some() => {
            Err(BadDigest::Damaged(found.damage.clone()))
        }
        _ => Err(BadDigest::Damaged(damage)),
    }
}

/// One item of an SRI list: `ALGORITHM-BASE64`, perhaps followed by `?OPTIONS`. The standard
/// defines no options, so they are ignored.
struct IntegrityItem<'a> {
    /// `None` if the algorithm is unknown or weak, in which case the standard says to ignore the
    /// item.
    algorithm: Option<Algorithm>,
    value: &'a [u8],
}

impl<'a> IntegrityItem<'a> {
    fn parse(word: &'a [u8]) -> Option<Self> {
        let word = word.split_once_str("?").map_or(word, |(item, _)| item);
        // Try the longest label first, so that `sha512-256-` is not read as `sha512-`.
        let mut splits = word
            .rfind_iter("-")
            .map(|at| (&word[..at], &word[at + 1..]));
        let known = splits.find_map(|(label, value)| Some((Algorithm::from_label(label)?, value)));
        if let Some((algorithm, value)) = known {
            let algorithm = Some(algorithm).filter(|it| it.is_trusted());
            return Some(Self { algorithm, value });
        }
        let (_, value) = word.split_once_str("-")?;
        // A word with an unknown prefix and a short value is more likely a file name with a hyphen.
        (value.len() >= SHORTEST_BASE64_DIGEST && is_any_base64(value)).then_some(Self {
            algorithm: None,
            value,
        })
    }
}

/// Returns the digests by the strongest algorithm in the list, SHA-2 before any other. It is an
/// error if one of them is damaged, so that damage cannot cause a fallback to a weaker algorithm.
fn strongest(items: &[IntegrityItem<'_>]) -> Result<Vec<Checksum>, BadDigest> {
    let algorithms = items.iter().filter_map(|item| item.algorithm);
    let best = algorithms.max_by_key(|&it| (it.is_sha2(), it.digest_len(), it));
    let best = best.ok_or(BadDigest::NoTrustedItem)?;
    let deciding = items.iter().filter(|item| item.algorithm == Some(best));
    let checksums = deciding.map(|item| Checksum::parse_as(best, item.value));
    checksums.map(|it| it.map_err(BadDigest::Damaged)).collect()
}
