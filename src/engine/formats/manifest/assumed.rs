//! Decides which algorithm a *bare* digest is by: one with no label or prefix.
//!
//! `-a` decides first, then the manifest's own name, and then the digest's length. A name applies
//! only to digests of a length that its algorithm has, so SHA-512 digests in a file called
//! `SHA256SUMS` are still SHA-512.

use std::path::Path;

use bstr::ByteSlice;

use crate::engine::hash::{Algorithm, Computable};

/// Extensions that say how a manifest is stored or signed, as in `B2SUMS.txt.asc`.
const WRAPPERS: [&[u8]; 5] = [b"txt", b"asc", b"sig", b"gpg", b"signed"];

/// What is known about the algorithm of bare digests. Here [`Algorithm::Blake2b`] stands for
/// BLAKE2b of any length if it is given, as it does for `b2sum -c`, and otherwise of a usual one.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Assumed {
    /// Nothing: they are MD5, SHA-1 or SHA-2, as their length says.
    #[default]
    ByLength,
    /// The value of `-a`. A digest of another length is damage, unless that length means an
    /// algorithm of another strength, since a list may mix MD5 with SHA-2.
    Given(Algorithm),
    /// Digests that have this algorithm's length are by it.
    Preferred(Algorithm),
    /// The same, for several algorithms of different lengths.
    Family(&'static [Algorithm]),
}

impl From<Option<Computable>> for Assumed {
    fn from(given: Option<Computable>) -> Self {
        given.map_or(Self::ByLength, |algorithm| Self::Given(*algorithm))
    }
}

impl Assumed {
    /// What `xxhsum -c` takes a bare digest for.
    pub(super) const XXHASH: Self =
        Self::Family(&[Algorithm::Xxh32, Algorithm::Xxh64, Algorithm::Xxh128]);

    /// Returns what the file name of the manifest at `path` says.
    ///
    /// The end of the name counts first, so `libb2.b2.sha256` is about SHA-256. That end is an
    /// extension such as `.b2`, a last word such as `B2SUMS`, or a label that is the whole name.
    /// Failing that, a first word such as `B2SUMS` counts. `b2sum` does not, being a program's name.
    pub fn of_name(path: &Path) -> Self {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        let lower = name.to_ascii_lowercase();
        let mut name = &lower[..];
        while let Some((stem, extension)) = name.rsplit_once_str(".")
            && WRAPPERS.contains(&extension)
        {
            name = stem;
        }
        let extension = name.rsplit_once_str(".").map(|(_, extension)| extension);
        let named = match (strip_sums(extension.unwrap_or(name)), extension) {
            (Some(words), _) => {
                let starts = (1..words.len()).filter(|&at| b"-_ ".contains(&words[at - 1]));
                (std::iter::once(0).chain(starts)).find_map(|at| Self::of_word(&words[at..]))
            }
            (None, Some(extension)) => Self::of_word(extension),
            // A short form is too weak a sign here: `b2.txt` may be the second batch.
            (None, None) => Algorithm::from_label(name).map(Self::Preferred),
        };
        let first_word = || match name.split_once_str("sums")? {
            (word, [b'-' | b'_' | b'.' | b' ', ..]) => Self::of_word(word),
            _ => None,
        };
        named.or_else(first_word).unwrap_or_default()
    }

    /// Reads a lower-case label, or a short form that only file names use.
    pub fn of_word(word: &[u8]) -> Option<Self> {
        use Algorithm::{Sha3_224, Sha3_256, Sha3_384, Sha3_512, Xxh3, Xxh128};
        Some(match word {
            b"b2" | b"blake2" => Self::Preferred(Algorithm::Blake2b),
            b"b3" => Self::Preferred(Algorithm::Blake3),
            b"sfv" => Self::Preferred(Algorithm::Crc32),
            b"sha3" => Self::Family(&[Sha3_224, Sha3_256, Sha3_384, Sha3_512]),
            b"xxh" | b"xxhash" => Self::XXHASH,
            b"xxh3" => Self::Family(&[Xxh3, Xxh128]),
            _ => Self::Preferred(Algorithm::from_label(word)?),
        })
    }

    /// Returns the algorithm of a bare digest of `len` bytes. It has another length if the digest
    /// contradicts `-a`.
    pub fn algorithm(self, len: usize) -> Option<Algorithm> {
        let fits = |algorithm: &Algorithm| algorithm.digest_len() == len;
        let named = match self {
            Self::Family(members) => members.iter().copied().find(fits),
            _ if self.has_any_len() => Algorithm::blake2b(len),
            _ => self.single().and_then(|it| fit_to_len(it, len)),
        };
        named.or_else(|| match (Algorithm::from_digest_len(len)?, self) {
            (usual, Self::Given(given)) if usual.strength() == given.strength() => Some(given),
            (usual, _) => Some(usual),
        })
    }

    /// Whether a bare digest by `algorithm` would be read as one.
    pub fn covers(self, algorithm: Algorithm) -> bool {
        self.algorithm(algorithm.digest_len()) == Some(algorithm)
    }

    /// Returns the algorithm that was named, if there is just one.
    pub fn single(self) -> Option<Algorithm> {
        match self {
            Self::Given(algorithm) | Self::Preferred(algorithm) => Some(algorithm),
            Self::ByLength | Self::Family(_) => None,
        }
    }

    pub(super) fn has_any_len(self) -> bool {
        self == Self::Given(Algorithm::Blake2b)
    }
}

/// Returns what the name `algorithm` means for a digest of `len` bytes, or `None` if it has no such
/// length. Many tools say BLAKE2b whatever the length, so that name takes any of the usual ones.
pub(super) fn fit_to_len(algorithm: Algorithm, len: usize) -> Option<Algorithm> {
    match algorithm {
        Algorithm::Blake2b => Algorithm::from_digest_len(len).and(Algorithm::blake2b(len)),
        _ => Some(algorithm).filter(|_| len == algorithm.digest_len()),
    }
}

/// Returns the other algorithms that a bare digest which was taken for `algorithm` could be by.
pub fn others_of_same_len(algorithm: Algorithm) -> impl Iterator<Item = Computable> {
    Computable::usual().filter(move |other| {
        **other != algorithm && other.has_label() && other.digest_len() == algorithm.digest_len()
    })
}

/// Removes the `sums` of `b2sums`, or the `_sum` of `sha3_256_sum`.
fn strip_sums(name: &[u8]) -> Option<&[u8]> {
    let singular = name.strip_suffix(b"s").unwrap_or(name);
    let words = singular.strip_suffix(b"sum")?;
    let words = words.strip_suffix(b"check").unwrap_or(words);
    Some(words.trim_end_with(|c| matches!(c, '-' | '_' | ' ')))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_says_what_its_digests_are() {
        for (name, len, expected) in [
            ("B2SUMS", 64, "blake2b"),
            ("dist/b2sums.txt.asc", 48, "blake2b-384"),
            ("BLAKE2SUMS", 64, "blake2b"),
            ("app_1.0_SHA3-256SUMS", 32, "sha3-256"),
            ("sha3_512_checksums.txt", 64, "sha3-512"),
            ("SHA3SUMS", 28, "sha3-224"),
            ("SM3.txt", 32, "sm3"),
            ("app.zip.B2", 32, "blake2b-256"),
            ("app.zip.b2sum", 64, "blake2b"),
            ("app.zip.sha512-256", 32, "sha512-256"),
            ("app.zip.xxh128", 16, "xxh128"),
            ("app.zip.xxh3", 8, "xxh3"),
            ("all.xxh", 8, "xxh64"),
            ("B3SUMS", 32, "blake3"),
            ("b2sums-x86_64.txt", 64, "blake2b"),
            ("SHA3-256SUMS-1.0", 32, "sha3-256"),
            ("B2SUMS.sha512", 64, "sha512"),
            ("b3sum-1.5.txt", 32, "sha256"),
            ("SHA256SUMS", 64, "sha512"),
            ("SHA3-256SUMS", 64, "sha512"),
            ("app.b2.sha512", 64, "sha512"),
            ("b3sum.sha256", 32, "sha256"),
            ("app.sm3.checksum", 32, "sha256"),
            ("blake3-1.5.tar.gz.txt", 32, "sha256"),
            ("app-1.0-b2.txt", 64, "sha512"),
            ("libb2sums", 64, "sha512"),
            ("b2.txt", 64, "sha512"),
            ("B2SUMS/list", 64, "sha512"),
            ("", 16, "md5"),
        ] {
            let algorithm = Assumed::of_name(Path::new(name)).algorithm(len);
            assert_eq!(algorithm.map(Algorithm::name), Some(expected), "{name}");
        }
    }
}
