//! What the ledger holds for one name.

use jiff::Timestamp;
use smallvec::SmallVec;

use crate::engine::hash::{Computable, Digest};
use crate::engine::sys::identity::Revision;

/// The digests of one content. Most files have one.
pub type Digests = SmallVec<[(Computable, Digest); 1]>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub status: FileStatus,
    /// Why the file has differed since `matched`. It outlasts a later `status`, such as `Missing`.
    pub cause: Option<Cause>,
    /// The file as it was when it last matched its entry.
    pub matched: Option<Sighting>,
    /// When a read last failed, or found other content, if that was after `matched`.
    pub failed: Option<Timestamp>,
    /// A later read, whose content the manifest is not known to list.
    pub latest: Option<Sighting>,
}

/// How the last look at a file ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum FileStatus {
    Ok,
    Failed,
    Missing,
    Error,
    /// An `update` has read the file, and has not yet replaced its manifest.
    Pending,
    /// The file has not been read in this folder.
    #[default]
    Unchecked,
}

impl FileStatus {
    pub const ALL: [Self; 6] = [
        Self::Ok,
        Self::Failed,
        Self::Missing,
        Self::Error,
        Self::Pending,
        Self::Unchecked,
    ];

    pub fn name(self) -> &'static str {
        ["ok", "failed", "missing", "error", "pending", "unchecked"][self as usize]
    }
}

/// Why a file differs from its entry.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Edited,
    Damaged,
    Unknown,
}

impl Cause {
    pub const ALL: [Self; 3] = [Self::Edited, Self::Damaged, Self::Unknown];

    pub fn name(self) -> &'static str {
        ["edited", "damaged", "unknown"][self as usize]
    }
}

/// The result of reading a file once.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    pub digests: Digests,
    pub stamp: Stamp,
    pub time: Timestamp,
    /// The file's ctime. It is kept only for [`Record::latest`].
    pub changed: Option<Timestamp>,
}

/// A file's size and modification time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp {
    pub size: u64,
    pub modified: Timestamp,
}

impl Stamp {
    /// Returns `None` if the file has no modification time, or one outside the years that a date
    /// can have.
    pub fn of(revision: Revision) -> Option<Self> {
        Some(Self {
            size: revision.len(),
            modified: revision.modified()?.try_into().ok()?,
        })
    }
}
