//! The labels and digests that `cksum -c` and `b2sum -c` accept. Unlike the other sum commands,
//! they can take the algorithm, or its length, from each line.
//!
//! A label is a *tag* and perhaps a number of bits: `SM3`, `SHA3-256`, `BLAKE2b-384`. The tag names
//! a [`Family`]. After the tag of a single algorithm, the number means that the digest is truncated.

use bstr::ByteSlice;

use super::checksum::{decode_base64, decode_hex, without_padding};
use super::gnu::{DigestSyntax, ListedDigest};
use super::near_miss;
use super::syntax::Escapes;
use crate::engine::hash::{Algorithm, Computable, Digest};

/// The digest lengths of SHA-2 and of SHA-3, which are also the usual ones of BLAKE2b.
const USUAL_LENS: [usize; 4] = [28, 32, 48, 64];

/// What `cksum -a` names: several algorithms that differ in length, or a single one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Sha2,
    Sha3,
    Blake2b,
    Single(Computable),
}

impl Family {
    pub fn tag(self) -> &'static str {
        match self {
            Self::Sha2 => "SHA2",
            Self::Sha3 => "SHA3",
            Self::Blake2b => "BLAKE2b",
            Self::Single(algorithm) => algorithm.label(),
        }
    }

    fn from_tag(tag: &[u8]) -> Option<Self> {
        let is_tag = |family: &Self| family.tag().as_bytes() == tag;
        let single = || Algorithm::from_label(tag)?.computable().map(Self::Single);
        let with_lengths = [Self::Sha2, Self::Sha3, Self::Blake2b];
        with_lengths
            .into_iter()
            .find(is_tag)
            .or_else(|| single().filter(is_tag))
    }

    /// Returns the member whose digests have `len` bytes.
    pub fn with_len(self, len: usize) -> Option<Computable> {
        use Algorithm::*;
        let members: &[Algorithm] = match self {
            Self::Sha2 => &[Sha224, Sha256, Sha384, Sha512],
            Self::Sha3 => &[Sha3_224, Sha3_256, Sha3_384, Sha3_512],
            Self::Blake2b => &[Algorithm::blake2b(len)?],
            Self::Single(algorithm) => &[*algorithm],
        };
        members
            .iter()
            .find(|it| it.digest_len() == len)?
            .computable()
    }

    /// Returns the length of the family's longest digest.
    pub fn full_len(self) -> usize {
        match self {
            Self::Single(algorithm) => algorithm.digest_len(),
            _ => Digest::MAX_LEN,
        }
    }

    fn contains(self, algorithm: Computable) -> bool {
        self.with_len(algorithm.digest_len()) == Some(algorithm)
    }
}

pub struct CksumSyntax {
    /// The families of `-a`. If there are none, a line may name any algorithm. A line with no label
    /// is read only if there is exactly one.
    families: Vec<Family>,
    reads_base64: bool,
    /// The last tag that a line was accepted with. As in GNU, a message about any later line uses it.
    current_tag: &'static str,
}

impl CksumSyntax {
    pub fn for_cksum(families: Vec<Family>) -> Self {
        Self {
            current_tag: families
                .first()
                .map_or(Algorithm::PosixCrc.label(), |it| it.tag()),
            families,
            reads_base64: true,
        }
    }

    pub fn for_b2sum() -> Self {
        Self {
            reads_base64: false,
            ..Self::for_cksum(vec![Family::Blake2b])
        }
    }

    fn allows(&self, algorithm: Computable) -> bool {
        self.families.is_empty() || self.families.iter().any(|it| it.contains(algorithm))
    }

    /// Returns the algorithm that `label` names, if it is allowed, and how many bytes of its digest
    /// the line must have.
    fn read_label(&self, label: &[u8]) -> Option<(Computable, usize)> {
        let (family, len) = match label.split_once_str("-") {
            Some((tag, bits)) => {
                let bits = parse_c_integer(bits).filter(|bits| bits.is_multiple_of(8))?;
                (Family::from_tag(tag)?, bits / 8)
            }
            None => Family::from_tag(label).map(|family| (family, family.full_len()))?,
        };
        let algorithm = match family {
            Family::Single(algorithm) if (1..algorithm.digest_len()).contains(&len) => algorithm,
            _ => family.with_len(len)?,
        };
        self.allows(algorithm).then_some((algorithm, len))
    }

    /// Parses `text` as `len` bytes of a digest by `algorithm`.
    fn read_digest(&self, algorithm: Computable, len: usize, text: &[u8]) -> Option<ListedDigest> {
        let digest = match decode_hex(text).filter(|digest| digest.len() == len) {
            // This fails if the unused bits of the last character are not zero. GNU then reports a
            // mismatch, and not a malformed line.
            None if self.reads_base64 && base64_len(text) == Some(len) => decode_base64(text),
            hex => Some(hex?),
        };
        let algorithm = Some(algorithm);
        Some(ListedDigest { algorithm, digest })
    }
}

impl DigestSyntax for CksumSyntax {
    fn untagged(&self, text: &[u8]) -> Option<ListedDigest> {
        let [family] = self.families[..] else {
            return None;
        };
        // xxhsum marks XXH3 like this, since its digests are as long as those of XXH64.
        let unmarked = text
            .strip_prefix(b"XXH3_")
            .filter(|_| family.tag() == Algorithm::Xxh3.label());
        let text = unmarked.unwrap_or(text);
        let with_len = |len| self.read_digest(family.with_len(len)?, len, text);
        with_len(text.len() / 2).or_else(|| with_len(base64_len(text)?))
    }

    fn tagged(&self, label: &[u8], text: &[u8]) -> Option<ListedDigest> {
        let (algorithm, len) = self.read_label(label)?;
        self.read_digest(algorithm, len, text)
    }

    fn is_damaged_entry(&self, line: &[u8]) -> bool {
        let is_meant_for = |(algorithm, len): (Computable, usize)| {
            near_miss::is_damaged_entry(line, algorithm.label(), 2 * len)
        };
        let named = self.read_label(first_word(Escapes::split(line).1));
        let expected = self.families.iter().flat_map(|family| {
            let lens = USUAL_LENS.into_iter().chain([family.full_len()]);
            lens.filter_map(|len| Some((family.with_len(len)?, len)))
        });
        named.into_iter().chain(expected).any(is_meant_for)
    }

    fn start_line(&mut self, line: &[u8]) {
        let label = first_word(line);
        let tag = label.split_once_str("-").map_or(label, |(tag, _)| tag);
        let is_accepted = |family: &Family| match family {
            Family::Single(algorithm) => self.allows(*algorithm),
            _ => self.families.is_empty() || self.families.contains(family),
        };
        if let Some(family) = Family::from_tag(tag).filter(is_accepted) {
            self.current_tag = family.tag();
        }
    }

    fn current_label(&self) -> Option<&'static str> {
        Some(self.current_tag)
    }
}

/// Returns the text before the first blank or `(`.
fn first_word(line: &[u8]) -> &[u8] {
    &line[..line.find_byteset(" \t(").unwrap_or(line.len())]
}

/// Returns how many bytes `text` encodes, if it has the form of standard, padded base64.
fn base64_len(text: &[u8]) -> Option<usize> {
    let digits = without_padding(text);
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/".contains(byte);
    (text.len().is_multiple_of(4) && digits.iter().all(is_digit)).then_some(digits.len() * 3 / 4)
}

/// Parses an unsigned integer as C does: hex after `0x`, octal after `0`, and otherwise decimal.
fn parse_c_integer(text: &[u8]) -> Option<usize> {
    let (digits, radix) = match text {
        [b'0', b'x' | b'X', digits @ ..] => (digits, 16),
        [b'0', ..] => (text, 8),
        _ => (text, 10),
    };
    let digits = digits
        .to_str()
        .ok()
        .filter(|digits| !digits.starts_with('+'))?;
    usize::from_str_radix(digits, radix).ok()
}
