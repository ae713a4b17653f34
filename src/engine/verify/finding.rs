//! What comes of a check, as values. Putting them into words is the observer's business.

use std::io;
use std::num::NonZeroU64;
use std::ops::Range;
use std::path::Path;

use crate::engine::hash::{Algorithm, Digest};
use crate::engine::input::Input;
use crate::engine::manifest::Checksum;
use crate::engine::root::is_absence;
use crate::engine::tree::{Found, path_bytes};

pub struct Finding {
    /// Empty names and standard input are `-`.
    pub name: Vec<u8>,
    pub expected: Option<Checksum>,
    /// The target that a link's entry gives.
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
}

pub enum Outcome {
    Ok(Digest),
    Failed(Mismatch),
    /// A searched document holds the expected digest on this line.
    Mentioned {
        line: u64,
    },
    /// It holds none of these, the file's digests.
    Unmentioned(Vec<Checksum>),
    /// No search can vouch for an empty file.
    Empty,
    LinkOk,
    /// With the target that it has instead, unless it is no link at all.
    LinkFailed(Option<Vec<u8>>),
    Missing,
    Added,
    /// Added, with the content of the missing file of this name.
    Moved(Vec<u8>),
    /// The file is listed with no digest, and the rules allow that.
    Unchecked,
    Error(Problem),
}

/// How a file differs from its entry.
pub struct Mismatch {
    /// `None` if the entry has no digest.
    pub actual: Option<Digest>,
    /// The size that is listed and the size that was found, if they differ.
    pub sizes: Option<(u64, u64)>,
    /// Where it differs, if it had checkpoints. Those are not trusted, so this is only a hint.
    pub damaged_ranges: Option<Vec<Range<u64>>>,
}

/// What a finding about a part digest says beside the digests.
#[derive(Clone, Copy)]
pub struct PartFacts {
    pub expected_count: Option<NonZeroU64>,
    /// These two are known once the input has been hashed.
    pub actual_count: Option<NonZeroU64>,
    pub part_len: Option<NonZeroU64>,
    pub len_was_guessed: bool,
}

/// Why a check could not be made.
pub enum Problem {
    /// The system's own words.
    Unreadable(String),
    OnlyWeak {
        line: u64,
        algorithm: Algorithm,
    },
    OnlyForeign {
        line: u64,
        algorithm: String,
    },
    NoDigest {
        line: u64,
    },
    /// The entry's digest is not that of the file's bytes as they are, for this reason.
    Unsupported {
        line: u64,
        why: &'static str,
    },
    /// The file is a Gentoo sub-Manifest, whose own entries are not read.
    SubManifest {
        line: u64,
    },
    /// The file is listed as a link, and what it leads to is not listed at all.
    OnlyLink,
    /// The file is listed by an absolute name, outside the folder that names were said to start from.
    Outside,
    /// An entry names no file, none was given, and the manifest's own name suggests none.
    NoFileForEntry {
        line: u64,
        manifest: Input,
    },
    /// An entry names no file, and several were given.
    SeveralFilesForEntry {
        line: u64,
    },
    /// Both readings of an entry's name exist.
    TwoReadings {
        line: u64,
        other: Vec<u8>,
    },
    /// A file is not listed by its path, and these two entries both have its base name.
    SharedBaseName(Vec<u8>, Vec<u8>),
    /// A part digest came with no part size, and the input cannot be read more than once.
    PartSizeNeeded,
    NoPartSizeMatched {
        tried: Vec<NonZeroU64>,
    },
    /// With the line and name of an entry that comes close.
    NotListed {
        nearest: Option<(u64, Vec<u8>)>,
    },
}

impl Outcome {
    /// A mismatch of which only the digest is known.
    pub fn differs(actual: Digest) -> Self {
        Self::Failed(Mismatch {
            actual: Some(actual),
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

/// Something worth saying that does not bear on the verdict.
pub enum Note<'a> {
    MatchedByBaseName {
        file: &'a [u8],
        listed: &'a [u8],
    },
    /// The link is broken, leaves the tree and has no digest, so its file may have been deleted.
    BrokenLink(&'a [u8]),
}

/// Receives findings in order, on one thread at a time. An error from it ends the run.
pub trait Observer: Send {
    fn finding(&mut self, finding: &Finding) -> io::Result<()>;

    fn note(&mut self, note: Note<'_>) -> io::Result<()>;

    /// No further finding is ready, so what is buffered should go out now.
    fn flush(&mut self) -> io::Result<()>;
}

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
