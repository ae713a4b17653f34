//! Decides when two paths are the same name for a file.
//!
//! `a`, `./a`, `$PWD/a` and `dir/../a` are one [`Place`]: a name within a folder, where the system
//! says which folder is meant. Two links to one file are two places, so a link cannot pass for a
//! listed file. It costs one lookup for each way that a folder is spelled.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use foldhash::HashMap;

use super::{MAY_IGNORE_CASE, split_folder, without_dots};
use crate::engine::identity::FileId;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place<'a> {
    folder: usize,
    pub base_name: &'a [u8],
}

#[derive(PartialEq, Eq, Hash)]
enum FolderKey {
    Present(FileId),
    Absent(PathBuf),
}

/// Numbers the folders. Only places from the same `Places` can be compared.
#[derive(Default)]
pub struct Places {
    by_spelling: HashMap<Vec<u8>, usize>,
    by_identity: HashMap<FolderKey, usize>,
}

impl Places {
    pub fn of<'a>(&mut self, path: &'a [u8]) -> Place<'a> {
        let (spelling, base_name) = split_folder(path);
        let known = self.by_spelling.get(spelling).copied();
        let folder = known.unwrap_or_else(|| self.learn(spelling));
        Place { folder, base_name }
    }

    fn learn(&mut self, spelling: &[u8]) -> usize {
        let absent = || FolderKey::Absent(without_dots(&spelling.to_path_lossy()));
        let folder = folder_id(spelling).map_or_else(absent, FolderKey::Present);
        let next = self.by_identity.len();
        let number = *self.by_identity.entry(folder).or_insert(next);
        self.by_spelling.insert(spelling.to_vec(), number);
        number
    }
}

/// Listed paths by their places in lower case, where file systems may ignore case.
pub struct OtherCases<'a>(HashMap<(usize, Vec<u8>), &'a [u8]>);

impl<'a> OtherCases<'a> {
    pub fn new(paths: impl Iterator<Item = &'a [u8]>, places: &mut Places) -> Self {
        let entries = paths.map(|path| (Self::key(places.of(path)), path));
        Self(if MAY_IGNORE_CASE {
            entries.collect()
        } else {
            HashMap::default()
        })
    }

    /// Whether `path`, which is at `place`, is listed in another case. The file system has the
    /// last word, and a link cannot pass for its target.
    pub fn has(&self, place: Place, path: &Path) -> bool {
        let listed = (!self.0.is_empty()).then(|| self.0.get(&Self::key(place)));
        listed.flatten().is_some_and(|listed| {
            let listed = listed.to_path_lossy();
            listed.is_symlink() == path.is_symlink()
                && FileId::of_path(&listed).is_some_and(|id| id.is_at(path))
        })
    }

    fn key(place: Place) -> (usize, Vec<u8>) {
        (place.folder, place.base_name.to_lowercase())
    }
}

/// The folder that `spelling` leads to, which if empty is the working folder.
pub fn folder_id(spelling: &[u8]) -> Option<FileId> {
    FileId::of_path(&spelling.to_path_lossy().join("."))
}
