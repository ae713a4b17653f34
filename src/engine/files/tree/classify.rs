//! Decides what each directory entry counts as: a file to hash, a symlink to record, something to
//! leave out, or an error.
//!
//! A [`Walker`] holds the settings for this, which all the walks of a run share. Most of the rules
//! are about symlinks, and depend on the [`LinkPolicy`]. [`super::traversal`] reads the
//! directories, and calls this module for each entry.

use std::cell::RefCell;
use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};

use super::link_tracer::{Context, LinkTracer, TargetStatus};
use super::{Filter, OwnFiles, path_bytes};
use crate::engine::io::input::NamedPath;
use crate::engine::io::root::{Root, is_absence};
use crate::engine::sys::folder::EntryType;

/// What a walk found at a name. Directories themselves are not yielded. A symlink whose target text
/// and content both count is yielded twice: as a `Link`, and then as a `File`.
#[derive(Debug)]
pub enum Found {
    /// A regular file, or a symlink to one whose content is to be hashed.
    File,
    /// A symlink whose target text is to be recorded.
    Link,
    Omitted(Omission),
    /// A symlink that leaves the tree, to content that the policy would not cover.
    Escaping,
    /// A symlink that the policy follows, but that is broken or forms a loop.
    BadLink(io::Error),
    /// A directory that cannot be listed, or a `.gitignore` that cannot be read or parsed.
    Unreadable(io::Error),
}

/// Why an entry is left out of a listing. The user gets a note about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Omission {
    /// A FIFO, socket or device, or a symlink to one.
    Special,
    /// The contents of a symlinked directory, which the walk does not enter.
    LinkedFolder,
    /// Another name for a file that this run writes, whose digest would be stale at once.
    Output,
}

/// How a walk treats symlinks.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum LinkPolicy {
    /// Plain `-r`: a symlink to a file counts as that file, and one to a directory is not entered.
    #[default]
    ToFiles,
    /// `-L`: every symlink counts as its target.
    Follow,
    /// `--links`: the target text is recorded. The file behind the symlink is hashed too, unless it
    /// is listed under its own name.
    Record,
    /// `--links -L`: the target text is recorded, and the symlink is also followed.
    RecordAndFollow,
    /// Only the target text counts, as in `verify --tree` and `--tree-digest --links`.
    Text,
    /// Plain `--tree-digest`: like `Text`, but a symlink that leaves the tree is an error.
    TextWithin,
}

impl LinkPolicy {
    /// Returns the policy of `-r` or `update`. `records` is `--links`, and `follows` is `-L`.
    pub fn of_listing(records: bool, follows: bool) -> Self {
        match (records, follows) {
            (false, false) => Self::ToFiles,
            (false, true) => Self::Follow,
            (true, false) => Self::Record,
            (true, true) => Self::RecordAndFollow,
        }
    }

    pub fn records(self) -> bool {
        !matches!(self, Self::ToFiles | Self::Follow)
    }

    pub fn enters_folders(self) -> bool {
        matches!(self, Self::Follow | Self::RecordAndFollow)
    }
}

/// Whether the filters accept a symlink as a file, and whether they accept it as a directory. Which
/// answer applies depends on its target.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub as_file: bool,
    pub as_folder: bool,
}

/// The settings that all the walks of a run share. [`Walker::walk`] starts one.
#[derive(Default)]
pub struct Walker {
    pub root: Root,
    pub filter: Filter,
    pub links: LinkPolicy,
    pub own_files: OwnFiles,
    /// The directories and files that the run lists. A symlink "leaves the tree" if it leads
    /// outside all of them.
    operands: Vec<PathBuf>,
    /// Created for the first symlink that needs it.
    tracer: RefCell<Option<LinkTracer>>,
}

impl Walker {
    pub fn new(root: Root, filter: Filter, links: LinkPolicy, own_files: OwnFiles) -> Self {
        Self {
            root,
            filter,
            links,
            own_files,
            ..Self::default()
        }
    }

    pub fn with_operands(self, operands: Vec<PathBuf>) -> Self {
        Self { operands, ..self }
    }

    /// Whether an operand is a directory to walk. A symlink to a directory is one too, unless the
    /// policy records symlinks without following them.
    pub fn is_folder(&self, operand: &Path) -> bool {
        let path = self.root.folder_path(path_bytes(operand));
        path.is_dir()
            && (!self.links.records() || self.links.enters_folders() || !path.is_symlink())
    }

    /// Classifies the operand itself, and nothing under it. `metadata` must not follow symlinks.
    pub fn classify_operand(&self, file: &NamedPath, metadata: &Metadata) -> [Option<Found>; 2] {
        let wanted = Wanted {
            as_file: true,
            as_folder: !self.is_folder(file.name()),
        };
        self.classify(file, metadata.file_type().into(), wanted, None)
    }

    /// Returns the items, at most two, that an entry counts as. `top_len` is the length of the
    /// prefix of its name that is the top of the walk, or `None` for an operand.
    pub(super) fn classify(
        &self,
        file: &NamedPath,
        entry_type: EntryType,
        wanted: Wanted,
        top_len: Option<usize>,
    ) -> [Option<Found>; 2] {
        let found = match entry_type {
            EntryType::Directory => None,
            EntryType::Special => Some(Found::Omitted(Omission::Special)),
            _ if self.own_files.has(file.path()) => None,
            EntryType::Symlink => return self.classify_link(file, wanted, top_len),
            EntryType::File if self.own_files.writes(file.path()) => {
                Some(Found::Omitted(Omission::Output))
            }
            EntryType::File => Some(Found::File),
        };
        [found, None]
    }

    /// Returns the item for the symlink's own text, and the item for what lies behind it.
    fn classify_link(
        &self,
        link: &NamedPath,
        wanted: Wanted,
        top_len: Option<usize>,
    ) -> [Option<Found>; 2] {
        use LinkPolicy::{Record, Text, TextWithin, ToFiles};

        let policy = self.links;
        let text = (policy.records() && wanted.as_file).then_some(Found::Link);
        if policy == Text {
            return [text, None];
        }
        let status = || {
            let mut tracer = self.tracer.borrow_mut();
            let tracer = tracer.get_or_insert_with(|| {
                let operands = self.operands.iter();
                LinkTracer::new(&self.root, operands.map(|it| (&**it, self.is_folder(it))))
            });
            let (root, filter) = (&self.root, &self.filter);
            tracer.trace(Context { root, filter }, link.name_bytes(), top_len)
        };
        let target = link.path().metadata();
        let is_folder = target.as_ref().is_ok_and(Metadata::is_dir);
        let is_wanted = match is_folder {
            true => wanted.as_folder,
            false => wanted.as_file,
        };
        let behind = match target {
            _ if !is_wanted => None,
            _ if policy == TextWithin => {
                (status() == TargetStatus::Outside).then_some(Found::Escaping)
            }
            Err(error) if policy.records() && leads_nowhere(&error) => None,
            Err(error) => Some(Found::BadLink(error)),
            Ok(_) if is_folder && policy.enters_folders() => None,
            Ok(_) if is_folder && policy == ToFiles && status() == TargetStatus::Outside => {
                Some(Found::Escaping)
            }
            Ok(_) if policy == Record && status() == TargetStatus::Listed => None,
            Ok(_) if is_folder => Some(Found::Omitted(Omission::LinkedFolder)),
            Ok(file) if !file.is_file() => {
                (!policy.records()).then_some(Found::Omitted(Omission::Special))
            }
            Ok(_) if self.own_files.writes_target_of(link.path()) => {
                Some(Found::Omitted(Omission::Output))
            }
            Ok(_) => Some(Found::File),
        };
        [text, behind]
    }
}

/// Whether `error` means that a symlink has no target, rather than one that cannot be accessed.
fn leads_nowhere(error: &io::Error) -> bool {
    is_absence(error)
        || error.kind() == io::ErrorKind::InvalidFilename
        || (cfg!(unix) && error.raw_os_error() == Some(libc::ELOOP))
}
