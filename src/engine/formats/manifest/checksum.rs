//! Parses a digest as people write it: hex, hex in groups, or base64, with or without a prefix such
//! as `sha256:`, and with or without the `-COUNT` of a part digest. For text that is not a digest,
//! it returns the [`Damage`] that best explains why.

use std::num::NonZeroU64;

use base64ct::{Base64, Base64Unpadded, Base64UrlUnpadded, Encoding};

use super::assumed::{Assumed, fit_to_len};
use super::damage::Damage;
use crate::engine::formats::part_digest;
use crate::engine::hash::{Algorithm, Digest};

/// The length of MD5 in base64 without padding. A shorter word could be anything.
pub const SHORTEST_BASE64_DIGEST: usize = 22;

/// Decodes hex in either case.
pub fn decode_hex(text: &[u8]) -> Option<Digest> {
    let mut buffer = [0; Digest::MAX_LEN];
    let digest = buffer.get_mut(..text.len() / 2)?;
    // const-hex skips a leading `0x`, but then fails because `digest` is one byte too long.
    const_hex::decode_to_slice(text, digest).ok()?;
    Digest::from_bytes(digest)
}

/// Decodes hex, or else standard padded base64. Text that consists only of hex digits is never read
/// as base64.
pub fn decode_hex_or_base64(text: &[u8]) -> Option<Digest> {
    if is_hex(text) {
        return decode_hex(text);
    }
    decode_base64(text)
}

/// Decodes standard padded base64.
pub(super) fn decode_base64(text: &[u8]) -> Option<Digest> {
    let mut buffer = [0; Digest::MAX_LEN];
    Digest::from_bytes(Base64::decode(text, &mut buffer).ok()?)
}

pub(super) fn without_padding(base64: &[u8]) -> &[u8] {
    (base64.strip_suffix(b"==").or(base64.strip_suffix(b"="))).unwrap_or(base64)
}

/// Whether `text` has only the characters of base64, in either alphabet.
pub fn is_any_base64(text: &[u8]) -> bool {
    text.iter()
        .all(|byte| byte.is_ascii_alphanumeric() || b"+/=-_".contains(byte))
}

pub(super) fn is_hex(text: &[u8]) -> bool {
    text.iter().all(u8::is_ascii_hexdigit)
}

/// A digest together with the algorithm that made it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Checksum {
    pub algorithm: Algorithm,
    pub digest: Digest,
    /// The COUNT of a part digest, `DIGEST-COUNT`.
    pub part_count: Option<NonZeroU64>,
}

impl Checksum {
    /// Returns the checksum of a whole input.
    pub fn new(algorithm: Algorithm, digest: Digest) -> Self {
        Self {
            algorithm,
            digest,
            part_count: None,
        }
    }

    /// Parses all of `text` as a digest. A prefix such as `sha256:` selects the algorithm. Without
    /// one, `assumed` selects it from the digest's length.
    pub fn parse(text: &[u8], assumed: Assumed) -> Result<Self, Damage> {
        match Self::parse_prefixed(text) {
            Some(Self { algorithm, .. }) if algorithm.computable().is_none() => {
                Err(Damage::UnknownAlgorithm(algorithm.to_string()))
            }
            Some(checksum) => Ok(checksum),
            None => Self::parse_strictly(text, assumed),
        }
    }

    /// Parses a digest in any encoding after the prefix of any known algorithm, even one that
    /// hashkit cannot compute.
    pub(super) fn parse_prefixed(text: &[u8]) -> Option<Self> {
        let mut splits = split_prefix(text, Algorithm::from_label);
        splits.find_map(|(algorithm, text)| Self::parse_as(algorithm, text).ok())
    }

    /// A stricter [`Checksum::parse`], for a word that could also be a file name, such as
    /// `sha256-7tJX…` in a blob store. Base64 must be standard and padded.
    pub(super) fn parse_strictly(text: &[u8], assumed: Assumed) -> Result<Self, Damage> {
        Self::with_any_count(text, &|text| {
            let digest = match decode_hex(text) {
                // Plain hex is the common case, and cannot contain a prefix.
                Some(digest) if !digest.is_empty() => digest,
                _ => match split_prefix(text, computable_label).next() {
                    Some((algorithm, text)) => return Self::checked(algorithm, decode(text)?),
                    None => decode(text)?,
                },
            };
            let algorithm = assumed.algorithm(digest.len());
            Self::checked(algorithm.ok_or_else(|| diagnose(text))?, digest)
        })
    }

    /// Parses the bare digests that [`Checksum::parse_strictly`] refuses, since a file name could
    /// well look the same: base64url without padding, and an ETag in its quotes.
    pub(super) fn parse_loosely(text: &[u8], assumed: Assumed) -> Option<Self> {
        let unquoted = part_digest::unquote(text);
        if unquoted.len() < text.len() {
            return Self::parse_strictly(unquoted, assumed).ok();
        }
        let parse = |text: &[u8]| {
            let has = |class: fn(&u8) -> bool| text.iter().any(class);
            let has_both_cases = has(u8::is_ascii_lowercase) && has(u8::is_ascii_uppercase);
            let digest = match text.len() {
                // A short word is a digest only if an algorithm of just that length was named.
                ..SHORTEST_BASE64_DIGEST if assumed.has_any_len() => None,
                ..SHORTEST_BASE64_DIGEST => decode_any_base64(text),
                // The letters of a shorter digest are too often of one case by chance.
                32.. if !has_both_cases => None,
                _ => decode_base64url(text).filter(|_| !is_like_hex(text)),
            }?;
            Self::checked(assumed.algorithm(digest.len())?, digest).ok()
        };
        Self::with_any_count(text, &|text| parse(text).ok_or(Damage::NoDigest)).ok()
    }

    /// Parses all of `text` as a digest by `algorithm`. Since the length is known, base64 may use
    /// the URL-safe alphabet, and may lack its padding.
    pub fn parse_as(algorithm: Algorithm, text: &[u8]) -> Result<Self, Damage> {
        Self::with_any_count(text, &|text| {
            let checked = |digest| Self::checked(algorithm, digest);
            let any_base64 = || checked(decode_any_base64(text)?).ok();
            (decode(text).and_then(checked)).or_else(|damage| any_base64().ok_or(damage))
        })
    }

    /// Parses `text` with `parse`, or else as `DIGEST-COUNT`. The whole text is tried first, since
    /// base64url can end in a hyphen and digits.
    fn with_any_count(
        text: &[u8],
        parse: &dyn Fn(&[u8]) -> Result<Self, Damage>,
    ) -> Result<Self, Damage> {
        let counted = || {
            let (digest, count) = part_digest::split_count(text)?;
            Some(Self {
                part_count: Some(count),
                ..parse(digest).ok()?
            })
        };
        parse(text).or_else(|damage| counted().ok_or(damage))
    }

    /// Fails unless `digest` has a length that `algorithm` allows.
    fn checked(algorithm: Algorithm, digest: Digest) -> Result<Self, Damage> {
        let (fitting, bits) = (fit_to_len(algorithm, digest.len()), 8 * digest.len());
        let fitting = fitting.ok_or(Damage::WrongLengthForAlgorithm { algorithm, bits })?;
        Ok(Self::new(fitting, digest))
    }
}

/// Returns the algorithm that `label` names, if hashkit can compute it. Where a word could be a
/// label or a file name, only these labels count, since `blake3` and `tiger` are names of files
/// too.
pub fn computable_label(label: &[u8]) -> Option<Algorithm> {
    Algorithm::from_label(label).filter(|algorithm| algorithm.computable().is_some())
}

/// Returns each way to split `sha256:...`, `sha256=...`, `sha384-...` or xxhsum's `XXH3_...` into
/// an algorithm and the rest. The longest label comes first, so that `sha512-256-` is not read as
/// `sha512-`.
fn split_prefix(
    text: &[u8],
    read_label: fn(&[u8]) -> Option<Algorithm>,
) -> impl Iterator<Item = (Algorithm, &[u8])> {
    let ends = 0..text.len().min(Algorithm::MAX_LABEL_LEN + 1);
    ends.rev()
        .filter(|&end| matches!(text[end], b':' | b'=' | b'-') || &text[..=end] == b"XXH3_")
        .filter_map(move |end| Some((read_label(&text[..end])?, &text[end + 1..])))
}

/// Decodes hex, grouped hex, or text that is unmistakably standard base64.
fn decode(text: &[u8]) -> Result<Digest, Damage> {
    let digest = decode_hex(text).or_else(|| {
        if grouped_hex_len(text) == Some(text.len()) {
            let digits = text.iter().copied().filter(u8::is_ascii_hexdigit);
            decode_hex(&digits.collect::<Vec<_>>())
        } else {
            decode_hex_or_base64(text).filter(|_| is_surely_base64(text))
        }
    });
    digest
        .filter(|digest| !digest.is_empty())
        .ok_or_else(|| diagnose(text))
}

/// Decodes base64 in either alphabet, padded or not, unless `text` looks like damaged hex.
fn decode_any_base64(text: &[u8]) -> Option<Digest> {
    let unpadded = without_padding(text);
    let mut buffer = [0; Digest::MAX_LEN];
    let standard = Base64Unpadded::decode(unpadded, &mut buffer)
        .ok()
        .and_then(Digest::from_bytes);
    standard
        .or_else(|| decode_base64url(unpadded))
        .filter(|_| !is_like_hex(text))
}

fn decode_base64url(text: &[u8]) -> Option<Digest> {
    Digest::from_bytes(Base64UrlUnpadded::decode(text, &mut [0; Digest::MAX_LEN]).ok()?)
}

/// Whether `text` has too few characters other than hex digits to be the base64 of a digest. That
/// of a CRC is so short that it may have none.
fn is_like_hex(text: &[u8]) -> bool {
    text.iter().filter(|c| !c.is_ascii_hexdigit()).count() < text.len() / 16
}

/// Whether `text` is base64 and not mistyped hex, which can be valid base64 too. Real base64 has
/// padding, or letters beyond `f` in both cases. A SHA-384 digest, which has no padding, lacks
/// those letters once in ten billion times.
fn is_surely_base64(text: &[u8]) -> bool {
    let has = |letters: std::ops::RangeInclusive<u8>| text.iter().any(|c| letters.contains(c));
    text.ends_with(b"=")
        || (text.len() >= SHORTEST_BASE64_DIGEST && has(b'g'..=b'z') && has(b'G'..=b'Z'))
}

/// Returns what is wrong with `text`, or [`Damage::NoDigest`] if it does not resemble a digest.
fn diagnose(text: &[u8]) -> Damage {
    let digits = text.iter().filter(|c| c.is_ascii_hexdigit()).count();
    let others = text.iter().filter(|c| !b" :".contains(c)).count() - digits;
    match others {
        _ if digits < 16 => Damage::NoDigest,
        0 => Damage::UnknownLength { digits },
        1..=3 => Damage::NotHex,
        _ => Damage::NoDigest,
    }
}

/// Returns the length of the grouped hex at the start of `text`: groups of equal width, separated
/// by single spaces or colons, as in `34 12 10 48`. Returns `None` if there are fewer than two
/// groups.
pub fn grouped_hex_len(text: &[u8]) -> Option<usize> {
    let is_width = |&width: &usize| matches!(text.get(width), Some(b' ' | b':'));
    let width = [2, 4, 8, 16].into_iter().find(is_width)?;
    if !is_hex(&text[..width]) {
        return None;
    }
    let (separator, mut len) = (text[width], width);
    while text.get(len) == Some(&separator)
        && text.get(len + 1..len + 1 + width).is_some_and(is_hex)
        && matches!(text.get(len + 1 + width), None | Some(b' ' | b'\t' | b':'))
    {
        len += 1 + width;
    }
    (len > width).then_some(len)
}
