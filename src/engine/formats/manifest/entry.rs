//! An entry of a manifest: a file's name, a [`Claim`] about that file, and perhaps its size. A
//! format's reader produces a [`Draft`], and users of the parsed manifest see an [`Entry`].

use std::borrow::Cow;
use std::num::NonZeroU64;

use bstr::ByteSlice;

use super::checksum::{Checksum, computable_label, decode_hex, is_any_base64};
use super::damage::Damage;
use super::syntax::{is_label, trim};
use crate::engine::hash::Algorithm;

/// What a manifest says about a file's content.
#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    Digest(Checksum),
    /// A digest by an algorithm that hashkit cannot compute. The string names that algorithm.
    ForeignDigest(String),
    /// A digest that cannot be checked against the file's bytes. The string says why.
    Unsupported(&'static str),
    /// The file is listed with no digest.
    NoDigest,
    /// The manifest itself or its signature, which needs no digest because the manifest cannot
    /// contain one.
    Exempt,
    /// A symlink, with this target.
    Link(Vec<u8>),
}

impl Claim {
    /// Parses `text` as a digest by the algorithm that the manifest calls `label`. If hashkit
    /// cannot compute that algorithm, the result is a [`Claim::ForeignDigest`].
    pub(super) fn labelled(label: &[u8], text: &[u8]) -> Result<Self, Damage> {
        // xxhsum's `--little-endian` writes `XXH64_LE`, and the bytes in reverse.
        let reversed = (label.strip_suffix(b"_LE")).filter(|label| label.starts_with(b"XXH"));
        let is_number = !text.is_empty() && text.iter().all(u8::is_ascii_digit);
        let could_be_digest = is_number || (text.len() >= 8 && is_any_base64(text));
        if let Some(algorithm) = computable_label(reversed.unwrap_or(label)) {
            // No standard says how to write a CRC or an xxHash. Tools use decimal, `0x` and more.
            let has_other_forms = !algorithm.is_trusted() && !algorithm.is_meant_by_bare_digest();
            return match Checksum::parse_as(algorithm, text) {
                Ok(mut checksum) if reversed.is_some() => {
                    checksum.digest.reverse();
                    Ok(Self::Digest(checksum))
                }
                Err(_) if could_be_digest && has_other_forms => Ok(Self::Unsupported(
                    "its checksum is in decimal, or is not hex or base64 of the right length",
                )),
                parsed => parsed.map(Self::Digest),
            };
        }
        if !is_label(label) || !could_be_digest {
            return Err(Damage::NoDigest);
        }
        let known = Algorithm::from_label(label);
        let title = known.map_or_else(|| label.as_bstr().to_string(), |known| known.to_string());
        Ok(Self::ForeignDigest(title))
    }
}

/// A line of a Gentoo Manifest that is about the tree, and not about one file's content.
#[derive(Debug, PartialEq)]
pub enum Directive {
    /// This path, and everything under it, may exist without being listed.
    Ignore(Vec<u8>),
    /// This file is another manifest, which lists more files.
    SubManifest { line: u64, name: Vec<u8> },
}

impl Directive {
    pub fn renamed(&self, rename: impl FnOnce(&[u8]) -> Vec<u8>) -> Self {
        match self {
            Self::Ignore(name) => Self::Ignore(rename(name)),
            Self::SubManifest { line, name } => Self::SubManifest {
                line: *line,
                name: rename(name),
            },
        }
    }
}

/// Where an entry's name came from. This decides which other name [`Entry::loose_name`] tries.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NameOrigin {
    Line,
    /// The certutil heading `hash of file NAME:`. Some versions write `hash of NAME:`, so the word
    /// `file` may or may not be part of the name.
    UnclearHeading,
    /// A BagIt path whose percent escapes were decoded. Not every writer escapes, so the path may
    /// have been meant literally.
    PercentDecoded,
}

/// An entry as a format's reader produces it, before it is stored.
#[derive(Clone, Debug)]
pub struct Draft<'a> {
    /// Empty if the entry names no file, or names stdin.
    pub name: Cow<'a, [u8]>,
    pub claim: Claim,
    pub size: Option<u64>,
    pub origin: NameOrigin,
}

impl<'a> Draft<'a> {
    pub fn new(name: impl Into<Cow<'a, [u8]>>, claim: Claim) -> Self {
        Self {
            name: name.into(),
            claim,
            size: None,
            origin: NameOrigin::Line,
        }
    }

    pub fn unnamed(claim: Claim) -> Self {
        Self::new(Vec::new(), claim)
    }

    pub fn sized(self, size: Option<u64>) -> Self {
        Self { size, ..self }
    }

    pub fn into_owned(self) -> Draft<'static> {
        Draft {
            name: self.name.into_owned().into(),
            ..self
        }
    }
}

/// A view of one entry of a [`super::Manifest`].
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    /// The number of the line on which the entry begins. Several entries may share a line.
    pub line: u64,
    /// Empty if the entry names no file, or names stdin.
    pub name: &'a [u8],
    pub size: Option<u64>,
    pub origin: NameOrigin,
    pub(super) claim: StoredClaim<'a>,
}

/// A claim as it is stored. Hex in the manifest's text is decoded only on demand.
#[derive(Clone, Copy, Debug)]
pub enum StoredClaim<'a> {
    Hex(Algorithm, &'a [u8]),
    Whole(&'a Claim),
}

impl<'a> Entry<'a> {
    pub fn claim(&self) -> Cow<'a, Claim> {
        match self.claim {
            StoredClaim::Whole(claim) => Cow::Borrowed(claim),
            StoredClaim::Hex(algorithm, hex) => {
                let digest = decode_hex(hex).expect("it was decoded when it was read");
                Cow::Owned(Claim::Digest(Checksum::new(algorithm, digest)))
            }
        }
    }

    pub fn checksum(&self) -> Option<Checksum> {
        match *self.claim() {
            Claim::Digest(checksum) => Some(checksum),
            _ => None,
        }
    }

    pub fn link_target(&self) -> Option<&'a [u8]> {
        match self.claim {
            StoredClaim::Whole(Claim::Link(target)) => Some(target),
            _ => None,
        }
    }

    /// The algorithm of [`Entry::checksum`], without decoding the digest.
    pub fn algorithm(&self) -> Option<Algorithm> {
        match self.claim {
            StoredClaim::Hex(algorithm, _) => Some(algorithm),
            StoredClaim::Whole(_) => self.checksum().map(|checksum| checksum.algorithm),
        }
    }

    /// The number of parts, if the entry has a part digest.
    pub fn part_count(&self) -> Option<NonZeroU64> {
        match self.claim {
            StoredClaim::Whole(Claim::Digest(checksum)) => checksum.part_count,
            _ => None,
        }
    }

    /// Returns the name to try if no file has the literal one, or `None` if there is no other.
    ///
    /// That is the name with `/` for each `\`, and without surrounding blanks if `trim_blanks` is
    /// set. See [`NameOrigin`] for the names from certutil and BagIt.
    pub fn loose_name(&self, trim_blanks: bool) -> Option<Vec<u8>> {
        let name = match self.origin {
            _ if self.link_target().is_some() => return None,
            NameOrigin::Line => self.name,
            NameOrigin::UnclearHeading => self.name.strip_prefix(b"file ")?,
            NameOrigin::PercentDecoded => {
                let name = self.name.replace("%", "%25");
                return Some(name.replace("\n", "%0A").replace("\r", "%0D"));
            }
        };
        let name = if trim_blanks { trim(name) } else { name };
        let differs = name.len() < self.name.len() || memchr::memchr(b'\\', name).is_some();
        (differs && !name.is_empty()).then(|| name.replace("\\", "/"))
    }
}
