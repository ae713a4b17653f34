//! The algorithms that a manifest may name, and the many spellings of their labels.

use std::fmt;

use arrayvec::ArrayVec;

use crate::engine::hash::Sha2Variant;

/// All but SHA-2 are known only so that their lines can be passed over or refused by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    Sha2(Sha2Variant),
    Sha1,
    Md5,
    /// Only `gpg --print-mds` writes this, so only its reader knows the label.
    Ripemd160,
}

impl Algorithm {
    /// No label is longer than OpenSSL's `SHA2-512/256`.
    pub const MAX_LABEL_LEN: usize = 12;

    /// Reads a label in either case, with or without `-`, `_` and `/` inside it.
    pub fn from_label(label: &[u8]) -> Option<Self> {
        if label.len() > Self::MAX_LABEL_LEN || !label.last()?.is_ascii_digit() {
            return None;
        }
        let folded: ArrayVec<u8, { Self::MAX_LABEL_LEN }> = label
            .iter()
            .filter(|byte| !matches!(byte, b'-' | b'_' | b'/'))
            .map(u8::to_ascii_lowercase)
            .collect();
        Some(Self::Sha2(match &folded[..] {
            b"sha224" | b"sha2224" => Sha2Variant::Sha224,
            b"sha256" | b"sha2256" => Sha2Variant::Sha256,
            b"sha384" | b"sha2384" => Sha2Variant::Sha384,
            b"sha512" | b"sha2512" => Sha2Variant::Sha512,
            b"sha512224" | b"sha2512224" | b"sha512t224" => Sha2Variant::Sha512_224,
            b"sha512256" | b"sha2512256" | b"sha512t256" => Sha2Variant::Sha512_256,
            b"sha1" => return Some(Self::Sha1),
            b"md5" => return Some(Self::Md5),
            _ => return None,
        }))
    }

    /// The usual algorithm with digests of `len` bytes.
    pub fn from_digest_len(len: usize) -> Option<Self> {
        use Sha2Variant::{Sha224, Sha256, Sha384, Sha512};
        let sha2 = [Sha256, Sha512, Sha384, Sha224].map(Self::Sha2);
        let mut known = sha2.into_iter().chain([Self::Sha1, Self::Md5]);
        known.find(|algorithm| algorithm.digest_len() == len)
    }

    pub fn digest_len(self) -> usize {
        match self {
            Self::Sha2(variant) => variant.output_len(),
            Self::Sha1 | Self::Ripemd160 => 20,
            Self::Md5 => 16,
        }
    }

    pub fn sha2(self) -> Option<Sha2Variant> {
        match self {
            Self::Sha2(variant) => Some(variant),
            Self::Sha1 | Self::Md5 | Self::Ripemd160 => None,
        }
    }

    /// The name in JSON and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sha2(variant) => variant.name(),
            Self::Sha1 => "sha1",
            Self::Md5 => "md5",
            Self::Ripemd160 => "ripemd160",
        }
    }
}

/// The name in the algorithm's standard.
impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = self.name().replace('-', "/").to_uppercase();
        f.write_str(&name.replace("SHA", "SHA-").replace("RIPEMD", "RIPEMD-"))
    }
}
