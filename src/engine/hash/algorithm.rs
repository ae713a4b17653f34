//! The table of every unkeyed algorithm that hashkit knows: its names, its strength, how it is
//! computed, and what it may be used for.
//!
//! An [`Algorithm`] may be one that hashkit can only name, such as BLAKE3 in a manifest. The types
//! in [`super::capability`] are algorithms that are known to support a particular use.

use std::fmt;
use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::crc::CrcModel;
use super::unix_sum::UnixSumKind;
use super::xxhash::XxHashKind;
use super::{crc, initial};
use crate::engine::hash::kernel::{ChainingValue, Compression};

/// Whether a matching digest rules out a file that was crafted to match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// Collisions are known, or the digest is too short to rule them out.
    Weak,
    Strong,
}

/// A use that only some algorithms have, apart from those that follow from their [`Definition`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    /// A digest of this length with no label means this algorithm.
    Bare,
    Checkpoints,
    Hmac,
}

/// The code that computes an algorithm, and its parameters.
#[derive(Clone, Copy)]
pub(super) enum Definition {
    /// A compression function and its initial chaining value.
    MerkleDamgard(Compression, &'static ChainingValue),
    Sha3,
    Blake2b,
    Sm3,
    Crc(&'static CrcModel),
    XxHash(XxHashKind),
    UnixSum(UnixSumKind),
}

struct AlgorithmRow {
    algorithm: Algorithm,
    name: &'static str,
    label: &'static str,
    title: &'static str,
    digest_len: usize,
    strength: Strength,
    /// The labels that other tools write, in lower case and without separators.
    aliases: &'static [&'static str],
    uses: &'static [Use],
    /// `None` if hashkit cannot compute the algorithm.
    definition: Option<Definition>,
}

macro_rules! algorithms {
    ($($variant:ident $name:literal $label:literal $title:literal $len:literal $strength:ident
       [$($alias:literal)*] [$($use:ident)*] $($definition:ident $(($($parameter:expr),+))?)?;)*) => {
        /// An algorithm that a user or a manifest may name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Algorithm {
            $($variant,)*
            /// BLAKE2b with a digest of 1 to 63 bytes. It is not a truncation of the full digest,
            /// since the length is hashed too. [`Algorithm::blake2b`] creates these.
            ShortBlake2b(ShortLen),
        }

        /// The index of each algorithm in [`TABLE`].
        enum RowIndex {
            $($variant,)*
        }

        static TABLE: &[AlgorithmRow] = &[$(AlgorithmRow {
            algorithm: Algorithm::$variant,
            name: $name,
            label: $label,
            title: $title,
            digest_len: $len,
            strength: Strength::$strength,
            aliases: &[$($alias),*],
            uses: &[$(Use::$use),*],
            definition: algorithms!(@optional $(Definition::$definition $(($($parameter),+))?)?),
        },)*];

        impl Algorithm {
            const fn row(self) -> &'static AlgorithmRow {
                &TABLE[match self {
                    $(Self::$variant => RowIndex::$variant,)*
                    Self::ShortBlake2b(_) => RowIndex::Blake2b,
                } as usize]
            }
        }
    };
    (@optional) => { None };
    (@optional $value:expr) => { Some($value) };
}

algorithms! {
    // Columns: variant, name, label, title, digest bytes, strength, aliases, uses, definition.
    Sha224      "sha224"      "SHA224"      "SHA-224"      28 Strong ["sha224" "sha2224"]                    [Bare Checkpoints Hmac] MerkleDamgard(Compression::Sha256, &initial::SHA224);
    Sha256      "sha256"      "SHA256"      "SHA-256"      32 Strong ["sha256" "sha2256"]                    [Bare Checkpoints Hmac] MerkleDamgard(Compression::Sha256, &initial::SHA256);
    Sha384      "sha384"      "SHA384"      "SHA-384"      48 Strong ["sha384" "sha2384"]                    [Bare Checkpoints Hmac] MerkleDamgard(Compression::Sha512, &initial::SHA384);
    Sha512      "sha512"      "SHA512"      "SHA-512"      64 Strong ["sha512" "sha2512"]                    [Bare Checkpoints Hmac] MerkleDamgard(Compression::Sha512, &initial::SHA512);
    Sha512_224  "sha512-224"  "SHA512/224"  "SHA-512/224"  28 Strong ["sha512224" "sha2512224" "sha512t224"] [Checkpoints Hmac]      MerkleDamgard(Compression::Sha512, &initial::SHA512_224);
    Sha512_256  "sha512-256"  "SHA512/256"  "SHA-512/256"  32 Strong ["sha512256" "sha2512256" "sha512t256"] [Checkpoints Hmac]      MerkleDamgard(Compression::Sha512, &initial::SHA512_256);
    Sha1        "sha1"        "SHA1"        "SHA-1"        20 Weak   ["sha1"]                                [Bare Checkpoints Hmac] MerkleDamgard(Compression::Sha1, &initial::SHA1);
    Md5         "md5"         "MD5"         "MD5"          16 Weak   ["md5"]                                 [Bare Checkpoints Hmac] MerkleDamgard(Compression::Md5, &initial::MD5);
    Sha3_224    "sha3-224"    "SHA3-224"    "SHA3-224"     28 Strong ["sha3224"]               [] Sha3;
    Sha3_256    "sha3-256"    "SHA3-256"    "SHA3-256"     32 Strong ["sha3256"]               [] Sha3;
    Sha3_384    "sha3-384"    "SHA3-384"    "SHA3-384"     48 Strong ["sha3384"]               [] Sha3;
    Sha3_512    "sha3-512"    "SHA3-512"    "SHA3-512"     64 Strong ["sha3512"]               [] Sha3;
    Blake2b     "blake2b"     "BLAKE2b"     "BLAKE2b"      64 Strong ["blake2b"]               [] Blake2b;
    Sm3         "sm3"         "SM3"         "SM3"          32 Strong ["sm3"]                   [] Sm3;
    Crc32       "crc32"       "CRC32"       "CRC-32"        4 Weak   ["crc32" "crc32b"]        [] Crc(&crc::CRC32);
    Crc32c      "crc32c"      "CRC32C"      "CRC-32C"       4 Weak   ["crc32c"]                [] Crc(&crc::CRC32C);
    Crc64Nvme   "crc64nvme"   "CRC64NVME"   "CRC-64/NVME"   8 Weak   ["crc64nvme"]             [] Crc(&crc::CRC64_NVME);
    Xxh32       "xxh32"       "XXH32"       "XXH32"         4 Weak   ["xxh32"]                 [] XxHash(XxHashKind::Xxh32);
    Xxh64       "xxh64"       "XXH64"       "XXH64"         8 Weak   ["xxh64"]                 [] XxHash(XxHashKind::Xxh64);
    Xxh3        "xxh3"        "XXH3"        "XXH3"          8 Weak   ["xxh3"]                  [] XxHash(XxHashKind::Xxh3);
    Xxh128      "xxh128"      "XXH128"      "XXH128"       16 Weak   ["xxh128"]                [] XxHash(XxHashKind::Xxh128);
    // These three are only ever printed in decimal, with no label.
    PosixCrc    "crc"         "CRC"         "POSIX CRC"     4 Weak   []                        [] Crc(&crc::POSIX);
    BsdSum      "bsd"         "BSD"         "BSD sum"       2 Weak   []                        [] UnixSum(UnixSumKind::Bsd);
    SysvSum     "sysv"        "SYSV"        "System V sum"  2 Weak   []                        [] UnixSum(UnixSumKind::SystemV);
    Blake2s     "blake2s"     "BLAKE2s"     "BLAKE2s"      32 Strong ["blake2s" "blake2s256"]  [];
    Blake3      "blake3"      "BLAKE3"      "BLAKE3"       32 Strong ["blake3"]                [];
    Whirlpool   "whirlpool"   "WHIRLPOOL"   "Whirlpool"    64 Strong ["whirlpool"]             [];
    Streebog256 "streebog256" "STREEBOG256" "Streebog-256" 32 Strong ["streebog256"]           [];
    Streebog512 "streebog512" "STREEBOG512" "Streebog-512" 64 Strong ["streebog512"]           [];
    Ripemd160   "ripemd160"   "RMD160"      "RIPEMD-160"   20 Weak   ["ripemd160" "rmd160"]    [];
    Tiger       "tiger"       "TIGER"       "Tiger"        24 Weak   ["tiger"]                 [];
    Md4         "md4"         "MD4"         "MD4"          16 Weak   ["md4"]                   [];
    Md2         "md2"         "MD2"         "MD2"          16 Weak   ["md2"]                   [];
}

/// The digest length of [`Algorithm::ShortBlake2b`], in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShortLen(u8);

impl ShortLen {
    /// Returns the algorithm's name and its label, such as `blake2b-256` and `BLAKE2b-256`.
    fn names(self) -> &'static [String; 2] {
        static NAMES: LazyLock<[[String; 2]; 64]> = LazyLock::new(|| {
            std::array::from_fn(|len| ["blake2b", "BLAKE2b"].map(|it| format!("{it}-{}", 8 * len)))
        });
        &NAMES[usize::from(self.0)]
    }
}

impl Algorithm {
    /// No label is longer than OpenSSL's `SHA2-512/256`.
    pub const MAX_LABEL_LEN: usize = 12;

    /// Returns every algorithm, including each length of BLAKE2b.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        let short = (1..Self::Blake2b.digest_len()).filter_map(Self::blake2b);
        TABLE.iter().map(|row| row.algorithm).chain(short)
    }

    /// Returns BLAKE2b with a digest of `len` bytes, or `None` unless `len` is from 1 to 64.
    pub fn blake2b(len: usize) -> Option<Self> {
        match len {
            1..64 => Some(Self::ShortBlake2b(ShortLen(len as u8))),
            64 => Some(Self::Blake2b),
            _ => None,
        }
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
        if let Some(bits @ [b'1'..=b'9', ..]) = folded.strip_prefix(b"blake2b") {
            let bits: usize = str::from_utf8(bits).ok()?.parse().ok()?;
            return Self::blake2b(bits / 8).filter(|_| bits.is_multiple_of(8));
        }
        let is_match = |alias: &&str| alias.as_bytes() == &folded[..];
        let row = TABLE.iter().find(|row| row.aliases.iter().any(is_match))?;
        Some(row.algorithm)
    }

    /// The algorithm that a digest of `len` bytes means if nothing says otherwise.
    pub fn from_digest_len(len: usize) -> Option<Self> {
        let is_meant = |row: &&AlgorithmRow| row.digest_len == len && row.uses.contains(&Use::Bare);
        Some(TABLE.iter().find(is_meant)?.algorithm)
    }

    /// Whether a digest with no label is taken to be by this algorithm, if it has the right length.
    pub fn is_meant_by_bare_digest(self) -> bool {
        self.has_use(Use::Bare)
    }

    /// Whether a manifest can name the algorithm, so that [`Self::from_label`] reads its label.
    pub fn has_label(self) -> bool {
        !self.row().aliases.is_empty()
    }

    /// The name on the command line and in JSON, such as `sha512-256`.
    pub fn name(self) -> &'static str {
        match self {
            Self::ShortBlake2b(len) => &len.names()[0],
            _ => self.row().name,
        }
    }

    /// The label that `--tag` writes: `SHA256` as in GNU and BSD, and `SHA512/256` as in Perl's
    /// `shasum`.
    pub fn label(self) -> &'static str {
        match self {
            Self::ShortBlake2b(len) => &len.names()[1],
            _ => self.row().label,
        }
    }

    pub const fn digest_len(self) -> usize {
        match self {
            Self::ShortBlake2b(ShortLen(len)) => len as usize,
            _ => self.row().digest_len,
        }
    }

    /// A digest that is shorter than SHA-224's is weak, whatever made it.
    pub fn strength(self) -> Strength {
        match self.digest_len() < Self::Sha224.digest_len() {
            true => Strength::Weak,
            false => self.row().strength,
        }
    }

    /// Whether hashkit can compute the algorithm and it is [`Strength::Strong`].
    pub fn is_trusted(self) -> bool {
        self.definition().is_some() && self.strength() == Strength::Strong
    }

    /// Whether this is one of the six algorithms of FIPS 180-4's SHA-2 family.
    pub fn is_sha2(self) -> bool {
        use Compression::{Sha256, Sha512};
        matches!(
            self.definition(),
            Some(Definition::MerkleDamgard(Sha256 | Sha512, _))
        )
    }

    pub(super) const fn definition(self) -> Option<Definition> {
        self.row().definition
    }

    pub(super) fn has_use(self, wanted: Use) -> bool {
        self.row().uses.contains(&wanted)
    }
}

/// Writes the name that the algorithm's standard uses, such as `SHA-512/256`.
impl fmt::Display for Algorithm {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::ShortBlake2b(_) => self.label(),
            _ => self.row().title,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_that_we_write_an_algorithm_reads_back() {
        for algorithm in Algorithm::all() {
            for text in [algorithm.name(), algorithm.label(), &algorithm.to_string()] {
                let expected = Some(algorithm).filter(|it| it.has_label());
                assert_eq!(Algorithm::from_label(text.as_bytes()), expected);
            }
        }
        assert_eq!(
            Algorithm::from_label(b"BLAKE2b512"),
            Some(Algorithm::Blake2b)
        );
        for text in [
            "",
            "sha",
            "sha256-",
            "sha2560",
            "sha-2-5-6-----",
            "crc",
            "blake2b-0",
            "blake2b-12",
            "blake2b-520",
            "blake2b-08",
            "blake2b-8x",
        ] {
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
        assert_eq!(answers(Algorithm::Xxh128), (true, false));
        assert_eq!(answers(Algorithm::blake2b(28).unwrap()), (true, true));
        assert_eq!(answers(Algorithm::blake2b(27).unwrap()), (true, false));
        assert_eq!(answers(Algorithm::Blake3), (false, false));
    }

    #[test]
    fn a_bare_digest_means_the_usual_algorithm() {
        let names = [4, 8, 16, 20, 24, 28, 32, 48, 64]
            .map(|len| Algorithm::from_digest_len(len).map_or("", Algorithm::name));
        assert_eq!(
            names,
            [
                "", "", "md5", "sha1", "", "sha224", "sha256", "sha384", "sha512"
            ]
        );
    }
}
