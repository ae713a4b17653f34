//! Ranks entries by the strength of their digests, so that a file is checked by its best ones. Also
//! makes the finding for a file that has no entry that can be checked.

use std::num::NonZeroU64;
use std::path::Path;

use super::finding::{Finding, Mismatch, Outcome, Problem};
use crate::engine::formats::manifest::{Claim, Entry};
use crate::engine::hash::Algorithm;
use crate::engine::io::input::NamedPath;

#[derive(Clone, Copy)]
pub struct Rules {
    /// Accept a weak digest, such as MD5 or a CRC, for a file that has no stronger digest.
    pub allow_weak: bool,
    /// Accept a file that is listed with no digest.
    pub allow_unchecked: bool,
    pub ignore_missing: bool,
    /// Check all of a file's digests, and not only its best, as a bag requires.
    pub checks_every_digest: bool,
    /// The part size of part digests. Without it, the likely ones are tried.
    pub part_len: Option<NonZeroU64>,
}

/// How much an entry can prove. Of a file's entries, only those of the highest rank are checked.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Uncheckable,
    /// A CRC, an xxHash or a short BLAKE2b, which is passed over if the file has MD5 or SHA-1.
    Checksum,
    /// MD5 or SHA-1.
    Weak,
    /// SHA-3, BLAKE2b or SM3. They are as strong as SHA-2, but a second digest would prove no more.
    Strong,
    Sha2,
}

impl Rules {
    pub fn accept(self, algorithm: Algorithm) -> bool {
        algorithm.is_trusted() || (self.allow_weak && algorithm.computable().is_some())
    }

    pub(super) fn rank(self, entry: &Entry<'_>) -> Rank {
        match entry.algorithm() {
            Some(algorithm) if self.checks_every_digest && self.accept(algorithm) => Rank::Sha2,
            Some(algorithm) if algorithm.is_sha2() => Rank::Sha2,
            Some(algorithm) if algorithm.is_trusted() => Rank::Strong,
            Some(Algorithm::Md5 | Algorithm::Sha1) if self.allow_weak => Rank::Weak,
            Some(algorithm) if self.accept(algorithm) => Rank::Checksum,
            _ => Rank::Uncheckable,
        }
    }

    /// Returns the finding for `entry`, when none of the entries of `file` can be checked.
    pub(super) fn refuse(self, file: &NamedPath, entry: &Entry<'_>) -> Finding {
        Self::refusal(file.name_bytes(), entry, || {
            self.without_digest(file.path(), entry)
        })
    }

    /// Like [`Self::refuse`], for stdin. Its mere presence proves nothing, so it needs a digest.
    pub(super) fn refuse_stdin(self, entry: &Entry<'_>) -> Finding {
        let (line, why) = (
            entry.line,
            "it has no digest to check standard input against",
        );
        Self::refusal(b"-", entry, || {
            Outcome::Error(Problem::Unsupported { line, why })
        })
    }

    fn refusal(
        name: &[u8],
        entry: &Entry<'_>,
        without_digest: impl FnOnce() -> Outcome,
    ) -> Finding {
        let line = entry.line;
        let foreign = |algorithm| Outcome::Error(Problem::OnlyForeign { line, algorithm });
        let outcome = match entry.claim().into_owned() {
            Claim::Digest(checksum) => match checksum.algorithm {
                lacking if lacking.computable().is_none() => foreign(lacking.to_string()),
                algorithm => Outcome::Error(Problem::OnlyWeak { line, algorithm }),
            },
            Claim::ForeignDigest(algorithm) => foreign(algorithm),
            Claim::Unsupported(why) => Outcome::Error(Problem::Unsupported { line, why }),
            Claim::NoDigest | Claim::Exempt => without_digest(),
            Claim::Link(_) => unreachable!("a link can always be checked"),
        };
        Finding::new(name, entry.checksum(), outcome)
    }

    /// Returns the outcome for a listed symlink to a file that has no digest.
    pub(super) fn only_link(self) -> Outcome {
        match self.allow_unchecked {
            true => Outcome::Unchecked,
            false => Outcome::Error(Problem::OnlyLink),
        }
    }

    fn without_digest(self, path: &Path, entry: &Entry<'_>) -> Outcome {
        // A broken symlink still counts as present.
        let len = match path.metadata().or_else(|_| path.symlink_metadata()) {
            Ok(metadata) => metadata.len(),
            Err(error) => return Outcome::of_error(&error),
        };
        match entry.size {
            _ if !self.allow_unchecked => Outcome::Error(Problem::NoDigest { line: entry.line }),
            Some(size) if size != len => Outcome::Failed(Mismatch {
                damaged_ranges: None,
                actual: None,
                cause: None,
                sizes: Some((size, len)),
            }),
            _ => Outcome::Unchecked,
        }
    }
}
