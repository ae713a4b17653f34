//! The result of each check, as data. An [`Observer`] receives each [`Finding`] and formats it, so
//! the engine has no wording of its own for them.

use std::io;
use std::num::NonZeroU64;
use std::ops::Range;
use std::path::Path;

use crate::engine::files::tree::{Found, path_bytes};
use crate::engine::formats::ledger::Cause;
use crate::engine::formats::manifest::{BagFault, Checksum};
use crate::engine::formats::signature::{NotAuthentic, Signer};
use crate::engine::hash::{Algorithm, Digest};
use crate::engine::io::input::Input;
use crate::engine::io::root::is_absence;

/// The result of one check, which is usually one line of output.
pub struct Finding {
    /// The file's name. It is `-` for stdin, and for an entry with no name.
    pub name: Vec<u8>,
    pub expected: Option<Checksum>,
    /// The listed target, if the entry is a link line.
    pub link: Option<Vec<u8>>,
    pub parts: Option<PartFacts>,
    pub outcome: Outcome,
}

impl Finding {
    pub fn new(name: &[u8], expected: Option<Checksum>, outcome: Outcome) -> Self {
        Self {
            name: if name.is_empty() { b"-" } else { name }.to_vec(),
            expected,
            link: None,
            parts: None,
            outcome,
        }
    }

    /// Returns the expected and the actual number of parts, for a part digest.
    pub fn part_counts(&self) -> (Option<NonZeroU64>, Option<NonZeroU64>) {
        let expected = self.expected.and_then(|it| it.part_count);
        (expected, self.parts.and_then(|it| it.actual_count))
    }
}

pub enum Outcome {
    Ok(Digest),
    Failed(Mismatch),
    /// The searched document has the file's digest on this line.
    Mentioned {
        line: u64,
    },
    /// The searched document has none of these, which are the file's digests.
    Unmentioned(Vec<Checksum>),
    /// The file is empty, which a search never accepts.
    Empty,
    /// The file's own signature is good, and by these keys.
    Signed(Vec<Signer>),
    /// The file's own signature was checked and refused.
    NotSigned(Box<NotAuthentic>),
    LinkOk,
    /// The symlink has this other target, or `None` if the file is not a symlink.
    LinkFailed(Option<Vec<u8>>),
    Missing,
    Added,
    /// The file is not listed, but has the content of the missing file named `from`.
    Moved {
        from: Vec<u8>,
        /// If a whole directory moved: the lengths of its old name in `from`, and of its new one in
        /// the finding's name.
        folder_lens: Option<(usize, usize)>,
    },
    /// The file breaks a rule of BagIt.
    Invalid(BagFault),
    /// The file is listed with no digest, and the rules allow that.
    Unchecked,
    Error(Problem),
}

/// How a file differs from its entry.
pub struct Mismatch {
    /// `None` if the entry has no digest.
    pub actual: Option<Digest>,
    /// `None` without a ledger.
    pub cause: Option<Cause>,
    /// The size that is listed and the size that was found, if they differ.
    pub sizes: Option<(u64, u64)>,
    /// The byte ranges that differ, if the file had checkpoints. Those are not trusted, so this is
    /// only a hint.
    pub damaged_ranges: Option<Vec<Range<u64>>>,
}

/// The extra details of a finding about a part digest, such as an S3 multipart ETag.
#[derive(Clone, Copy)]
pub struct PartFacts {
    /// This and `part_len` are known once the input has been hashed.
    pub actual_count: Option<NonZeroU64>,
    pub part_len: Option<NonZeroU64>,
    pub len_was_guessed: bool,
}

/// Why a check could not be made.
pub enum Problem {
    /// The file could not be read, with the error's message.
    Unreadable(String),
    /// The file's best digest is weak, such as MD5 or a CRC, and `--allow-weak` was not given.
    OnlyWeak {
        line: u64,
        algorithm: Algorithm,
    },
    /// The file is listed only with an algorithm that hashkit cannot compute.
    OnlyForeign {
        line: u64,
        algorithm: String,
    },
    /// The file is a bag's manifest, by an algorithm that hashkit cannot compute.
    ForeignManifest,
    NoDigest {
        line: u64,
    },
    /// The entry's digest is not a plain digest of the file's bytes, for this reason.
    Unsupported {
        line: u64,
        why: &'static str,
    },
    /// The file is a Gentoo sub-Manifest, whose own entries are not read.
    SubManifest {
        line: u64,
    },
    /// The file is listed as a symlink, and no digest is listed for its content.
    OnlyLink,
    /// The file is listed by an absolute name outside the directory of `-C` or `--beside`.
    Outside,
    /// An entry has no name, no FILE was given, and the manifest's own name implies none.
    NoFileForEntry {
        line: u64,
        manifest: Input,
    },
    /// An entry has no name, and several FILEs were given.
    SeveralFilesForEntry {
        line: u64,
    },
    /// The entry's name can be read in two ways, and both files exist.
    TwoReadings {
        line: u64,
        other: Vec<u8>,
    },
    /// A file is not listed by its path, and these two entries both have its base name.
    SharedBaseName(Vec<u8>, Vec<u8>),
    /// A part digest came with no part size, and the input cannot be read more than once.
    PartSizeNeeded,
    /// A part digest and another digest each need a read, and the input can be read only once.
    SeveralReadsNeeded,
    NoPartSizeMatched {
        tried: Vec<NonZeroU64>,
    },
    /// The file's own signature could not be checked.
    Signature(Box<NotAuthentic>),
    /// A FILE is not listed. `nearest` is the line number and name of a similar entry.
    NotListed {
        nearest: Option<(u64, Vec<u8>)>,
    },
}

impl Outcome {
    /// Returns a mismatch for which only the actual digest is known.
    pub fn differs(actual: Digest) -> Self {
        Self::Failed(Mismatch {
            actual: Some(actual),
            cause: None,
            sizes: None,
            damaged_ranges: None,
        })
    }

    pub fn of_error(error: &io::Error) -> Self {
        match is_absence(error) {
            true => Self::Missing,
            false => Self::Error(Problem::Unreadable(error.to_string())),
        }
    }
}

/// A remark for the user that does not affect the verdict.
pub enum Note<'a> {
    MatchedByBaseName {
        file: &'a [u8],
        listed: &'a [u8],
    },
    /// The symlink is broken, leaves the tree and has no digest, so its file may have been deleted.
    BrokenLink(&'a [u8]),
    /// This many of a bag's missing files are named in its `fetch.txt`.
    Unfetched(usize),
}

/// Receives findings in order, on one thread at a time. An error from it ends the run.
pub trait Observer: Send {
    fn finding(&mut self, finding: &Finding) -> io::Result<()>;

    fn note(&mut self, note: Note<'_>) -> io::Result<()>;

    /// Called when no further finding is ready, so that buffered output can be written.
    fn flush(&mut self) -> io::Result<()>;
}

/// Returns the finding for an unlisted item of a walk: ADDED, or an error if it was unreadable.
pub(super) fn addition(path: &Path, found: &Found) -> Finding {
    let outcome = match found {
        Found::Unreadable(error) => unreadable(error),
        _ => Outcome::Added,
    };
    Finding::new(path_bytes(path), None, outcome)
}

pub(super) fn unreadable(error: &io::Error) -> Outcome {
    Outcome::Error(Problem::Unreadable(error.to_string()))
}
