//! Decides whether two names refer to the same directory entry.
//!
//! A [`PathId`] is a base name plus the identity of its parent directory, as the OS reports it. So
//! `a`, `./a`, `$PWD/a` and `dir/../a` all have the same id. Unlike a [`FileId`], it differs
//! between a file and a symlink or hard link to it, so a link cannot pass for a listed file. It
//! also works for a file that does not exist. The cost is one `stat` for each distinct spelling of
//! a directory.

use std::path::PathBuf;

use bstr::ByteSlice;
use foldhash::HashMap;

use super::{Containment, MAY_IGNORE_CASE, Subtrees, ancestors, split_folder, split_parent};
use crate::engine::io::input::NamedPath;
use crate::engine::io::root::{Root, without_dots};
use crate::engine::sys::identity::FileId;

/// Identifies a directory entry, however its name is spelled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PathId<'a> {
    /// The number that [`PathIds`] assigned to the parent directory.
    folder: usize,
    pub base_name: &'a [u8],
}

impl PathId<'_> {
    /// Returns the same id with its base name borrowed from `name`, which must end in that base
    /// name. This lets the id outlive the string that it was made from.
    pub fn with_base_name_of(self, name: &[u8]) -> PathId<'_> {
        PathId {
            folder: self.folder,
            base_name: split_folder(name).1,
        }
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum FolderKey {
    Present(FileId),
    /// A directory that cannot be looked up, identified by its name without `.` components.
    Absent(PathBuf),
    /// A directory at or below a symlink that the walk follows: its parent's number, and its own
    /// base name.
    Linked(usize, Vec<u8>),
}

/// Assigns ids by numbering directories. Only ids from the same `PathIds` can be compared.
#[derive(Clone)]
pub struct PathIds<'r> {
    root: &'r Root,
    /// The trees in which symlinks to directories are followed.
    followed: Option<Subtrees<'r>>,
    by_spelling: HashMap<Vec<u8>, usize>,
    by_identity: HashMap<FolderKey, usize>,
}

impl<'r> PathIds<'r> {
    pub fn new(root: &'r Root) -> Self {
        Self {
            root,
            followed: None,
            by_spelling: HashMap::default(),
            by_identity: HashMap::default(),
        }
    }

    /// Adapts the ids to a walk that follows the symlinks in `trees`, as with `-L`. Such a walk
    /// lists a directory once for each symlink to it, so each of those names needs a different id.
    pub fn following_links_in(self, trees: Subtrees<'r>) -> Self {
        Self {
            followed: Some(trees),
            ..self
        }
    }

    pub fn of<'a>(&mut self, path: &'a [u8]) -> PathId<'a> {
        let (spelling, base_name) = split_folder(path);
        let known = self.by_spelling.get(spelling).copied();
        let folder = known.unwrap_or_else(|| self.learn(spelling));
        PathId { folder, base_name }
    }

    /// Returns the number of a directory, whose name is empty or ends in a separator.
    pub fn of_folder(&mut self, folder: &[u8]) -> usize {
        self.of(folder).folder
    }

    /// Returns the number of a directory whose spelling has not been seen before.
    fn learn(&mut self, spelling: &[u8]) -> usize {
        let mut is_linked = |folder: &&[u8]| {
            (self.followed.as_mut())
                .is_some_and(|trees| trees.containment(folder) == Containment::BehindLink)
                && !self.by_spelling.contains_key(*folder)
        };
        let linked: Vec<&[u8]> = ancestors(spelling).take_while(&mut is_linked).collect();
        let Some(outermost) = linked.last() else {
            let absent = || FolderKey::Absent(without_dots(&spelling.to_path_lossy()));
            return self.number(
                spelling,
                self.root
                    .folder_id(spelling)
                    .map_or_else(absent, FolderKey::Present),
            );
        };
        let above = self.of(split_parent(outermost).0).folder;
        linked.into_iter().rev().fold(above, |above, folder| {
            self.number(
                folder,
                FolderKey::Linked(above, split_parent(folder).1.to_vec()),
            )
        })
    }

    fn number(&mut self, spelling: &[u8], folder: FolderKey) -> usize {
        let next = self.by_identity.len();
        let number = *self.by_identity.entry(folder).or_insert(next);
        self.by_spelling.insert(spelling.to_vec(), number);
        number
    }
}

/// The listed names, indexed by directory and lower-case base name. It is empty on platforms whose
/// file systems are usually case-sensitive.
pub struct CaseVariants<'a>(HashMap<(usize, Vec<u8>), &'a [u8]>);

impl<'a> CaseVariants<'a> {
    pub fn new(paths: impl Iterator<Item = &'a [u8]>, path_ids: &mut PathIds<'_>) -> Self {
        let entries = paths.map(|path| (Self::key(path_ids.of(path)), path));
        Self(if MAY_IGNORE_CASE {
            entries.collect()
        } else {
            HashMap::default()
        })
    }

    /// Whether `file`, whose id is `path_id`, is listed under a name that differs only in case. The
    /// file system must confirm that both names are one file, and a symlink cannot pass for its
    /// target.
    pub fn has(&self, path_id: PathId, file: &NamedPath, root: &Root) -> bool {
        let listed = (!self.0.is_empty()).then(|| self.0.get(&Self::key(path_id)));
        listed.flatten().is_some_and(|listed| {
            let (listed, path) = (root.path(listed), file.path());
            listed.is_symlink() == path.is_symlink()
                && FileId::of_path(&listed).is_some_and(|id| id.is_at(path))
        })
    }

    fn key(path_id: PathId) -> (usize, Vec<u8>) {
        (path_id.folder, path_id.base_name.to_lowercase())
    }
}
