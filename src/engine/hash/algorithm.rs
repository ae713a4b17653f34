//! The table of every unkeyed hash algorithm that hashkit recognises by name.
//!
//! An [`Algorithm`] may be one that hashkit can only name, such as BLAKE3 in a manifest. A
//! [`Computable`] is one that it can also compute.

use std::fmt;
use std::ops::Deref;

use arrayvec::ArrayVec;

use super::initial;
use crate::engine::hash::kernel::{ChainingValue, Compression};

/// Whether a matching digest rules out a file that was crafted to match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// Collisions are known, or the digest is too short to rule them out.
    Weak,
    Strong,
}

struct AlgorithmRow {
    name: &'static str,
    label: &'static str,
    title: &'static str,
    digest_len: usize,
    strength: Strength,
    /// The labels that other tools write, in lower case and without separators.
    aliases: &'static [&'static str],
    /// The compression function and its initial chaining value, if hashkit can compute the
    /// algorithm.
    definition: Option<(Compression, &'static ChainingValue)>,
}

macro_rules! algorithms {
    ($($variant:ident $name:literal $label:literal $title:literal $len:literal $strength:ident
       [$($alias:literal)*] $($compression:ident $initial:ident)?;)*) => {
        /// An algorithm that a user or a manifest may name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Algorithm {
            $($variant,)*
        }

        const TABLE: &[(Algorithm, AlgorithmRow)] = &[$((Algorithm::$variant, AlgorithmRow {
            name: $name,
            label: $label,
            title: $title,
            digest_len: $len,
            strength: Strength::$strength,
            aliases: &[$($alias),*],
            definition: algorithms!(@definition $($compression $initial)?),
        }),)*];
    };
    (@definition) => { None };
    (@definition $compression:ident $initial:ident) => {
        Some((Compression::$compression, &initial::$initial))
    };
}

// Order matters: an unlabelled digest is taken to be from the first computable row of its length.
algorithms! {
    // Columns: variant, name, label, title, digest bytes, strength, aliases, compression, IV.
    Sha224      "sha224"      "SHA224"      "SHA-224"      28 Strong ["sha224" "sha2224"]                       Sha256 SHA224;
    Sha256      "sha256"      "SHA256"      "SHA-256"      32 Strong ["sha256" "sha2256"]                       Sha256 SHA256;
    Sha384      "sha384"      "SHA384"      "SHA-384"      48 Strong ["sha384" "sha2384"]                       Sha512 SHA384;
    Sha512      "sha512"      "SHA512"      "SHA-512"      64 Strong ["sha512" "sha2512"]                       Sha512 SHA512;
    Sha512_224  "sha512-224"  "SHA512/224"  "SHA-512/224"  28 Strong ["sha512224" "sha2512224" "sha512t224"]    Sha512 SHA512_224;
    Sha512_256  "sha512-256"  "SHA512/256"  "SHA-512/256"  32 Strong ["sha512256" "sha2512256" "sha512t256"]    Sha512 SHA512_256;
    Sha1        "sha1"        "SHA1"        "SHA-1"        20 Weak   ["sha1"]                                   Sha1 SHA1;
    Md5         "md5"         "MD5"         "MD5"          16 Weak   ["md5"]                                    Md5 MD5;
    Sha3_224    "sha3-224"    "SHA3-224"    "SHA3-224"     28 Strong ["sha3224"];
    Sha3_256    "sha3-256"    "SHA3-256"    "SHA3-256"     32 Strong ["sha3256"];
    Sha3_384    "sha3-384"    "SHA3-384"    "SHA3-384"     48 Strong ["sha3384"];
    Sha3_512    "sha3-512"    "SHA3-512"    "SHA3-512"     64 Strong ["sha3512"];
    Blake2b     "blake2b"     "BLAKE2b"     "BLAKE2b"      64 Strong ["blake2b" "blake2b512"];
    Blake2b256  "blake2b-256" "BLAKE2b-256" "BLAKE2b-256"  32 Strong ["blake2b256"];
    Blake2s     "blake2s"     "BLAKE2s"     "BLAKE2s"      32 Strong ["blake2s" "blake2s256"];
    Blake3      "blake3"      "BLAKE3"      "BLAKE3"       32 Strong ["blake3"];
    Whirlpool   "whirlpool"   "WHIRLPOOL"   "Whirlpool"    64 Strong ["whirlpool"];
    Sm3         "sm3"         "SM3"         "SM3"          32 Strong ["sm3"];
    Streebog256 "streebog256" "STREEBOG256" "Streebog-256" 32 Strong ["streebog256"];
    Streebog512 "streebog512" "STREEBOG512" "Streebog-512" 64 Strong ["streebog512"];
    Ripemd160   "ripemd160"   "RMD160"      "RIPEMD-160"   20 Weak   ["ripemd160" "rmd160"];
    Tiger       "tiger"       "TIGER"       "Tiger"        24 Weak   ["tiger"];
    Md4         "md4"         "MD4"         "MD4"          16 Weak   ["md4"];
    Md2         "md2"         "MD2"         "MD2"          16 Weak   ["md2"];
    Crc32       "crc32"       "CRC32"       "CRC-32"        4 Weak   ["crc32"];
}

impl Algorithm {
    /// No label is longer than OpenSSL's `SHA2-512/256`.
    pub const MAX_LABEL_LEN: usize = 12;

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        TABLE.iter().map(|(algorithm, _)| *algorithm)
    }

    /// Parses a name or label, ignoring case and any `-`, `_` or `/` before its last character. For
    /// example, `SHA2-512/256` and `sha512_256` are the same algorithm.
    pub fn from_label(label: &[u8]) -> Option<Self> {
        if label.len() > Self::MAX_LABEL_LEN || !label.last()?.is_ascii_alphanumeric() {
            return None;
        }
        let folded: ArrayVec<u8, { Self::MAX_LABEL_LEN }> = label
            .iter()
            .filter(|byte| !matches!(byte, b'-' | b'_' | b'/'))
            .map(u8::to_ascii_lowercase)
            .collect();
        let is_match = |alias: &&str| alias.as_bytes() == &folded[..];
        Self::all().find(|algorithm| algorithm.row().aliases.iter().any(is_match))
    }

    /// The algorithm that an unlabelled digest of `len` bytes usually means.
    pub fn from_digest_len(len: usize) -> Option<Self> {
        Computable::all()
            .map(Computable::algorithm)
            .find(|algorithm| algorithm.digest_len() == len)
    }

    /// The name on the command line and in JSON, such as `sha512-256`.
    pub const fn name(self) -> &'static str {
        self.row().name
    }

    /// The label that `--tag` writes: `SHA256` as in GNU and BSD, and `SHA512/256` as in Perl's
    /// `shasum`.
    pub const fn label(self) -> &'static str {
        self.row().label
    }

    pub const fn digest_len(self) -> usize {
        self.row().digest_len
    }

    pub const fn strength(self) -> Strength {
        self.row().strength
    }

    pub const fn computable(self) -> Option<Computable> {
        match self.row().definition {
            Some(_) => Some(Computable(self)),
            None => None,
        }
    }

    /// Whether hashkit can compute the algorithm and it is [`Strength::Strong`].
    pub fn is_trusted(self) -> bool {
        self.computable().is_some() && self.strength() == Strength::Strong
    }

    const fn row(self) -> &'static AlgorithmRow {
        &TABLE[self as usize].1
    }
}

/// Writes the name that the algorithm's standard uses, such as `SHA-512/256`.
impl fmt::Display for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.row().title)
    }
}

/// An algorithm that hashkit has kernels for. That says nothing of its [`Strength`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Computable(Algorithm);

impl Computable {
    pub const SHA256: Self = Algorithm::Sha256.computable().unwrap();
    pub const SHA512: Self = Algorithm::Sha512.computable().unwrap();

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Algorithm::all().filter_map(Algorithm::computable)
    }

    /// Returns the computable algorithms that are [`Strength::Strong`].
    pub fn trusted() -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(|algorithm| algorithm.is_trusted())
    }

    pub const fn algorithm(self) -> Algorithm {
        self.0
    }

    pub fn compression(self) -> Compression {
        self.definition().0
    }

    /// Returns the length of the chaining value in bytes. The digest may be shorter: SHA-384 keeps
    /// 48 bytes of 64.
    pub fn state_len(self) -> usize {
        self.compression().state_len()
    }

    pub(super) fn initial_value(self) -> ChainingValue {
        *self.definition().1
    }

    fn definition(self) -> (Compression, &'static ChainingValue) {
        self.row().definition.expect("checked on construction")
    }
}

impl Deref for Computable {
    type Target = Algorithm;

    fn deref(&self) -> &Algorithm {
        &self.0
    }
}

impl fmt::Display for Computable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_that_we_write_an_algorithm_reads_back() {
        for algorithm in Algorithm::all() {
            for text in [algorithm.name(), algorithm.label(), &algorithm.to_string()] {
                assert_eq!(Algorithm::from_label(text.as_bytes()), Some(algorithm));
            }
        }
        for text in ["", "sha", "sha256-", "sha2560", "sha-2-5-6-----"] {
            assert_eq!(Algorithm::from_label(text.as_bytes()), None, "{text}");
        }
    }

    #[test]
    fn computable_and_trusted_are_separate_questions() {
        let answers =
            |algorithm: Algorithm| (algorithm.computable().is_some(), algorithm.is_trusted());
        assert_eq!(answers(Algorithm::Sha256), (true, true));
        assert_eq!(answers(Algorithm::Md5), (true, false));
        assert_eq!(answers(Algorithm::Sha1), (true, false));
        assert_eq!(answers(Algorithm::Sha3_256), (false, false));
    }

    #[test]
    fn a_bare_digest_means_the_usual_algorithm() {
        let names = [16, 20, 24, 28, 32, 48, 64]
            .map(|len| Algorithm::from_digest_len(len).map_or("", Algorithm::name));
        assert_eq!(
            names,
            ["md5", "sha1", "", "sha224", "sha256", "sha384", "sha512"]
        );
    }
}
