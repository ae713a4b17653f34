//! Decides when two paths are the same name for a file.
//!
//! `a`, `./a`, `$PWD/a` and `dir/../a` are one [`Place`]: a name within a folder, where the system
//! says which folder is meant. Two links to one file are two places, so a link cannot pass for a
//! listed file. It costs one lookup for each way that a folder is spelled.

use std::path::PathBuf;

use bstr::ByteSlice;
use foldhash::HashMap;

use super::{split_folder, without_dots};
use crate::engine::identity::FileId;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Place<'a> {
    folder: usize,
    pub base_name: &'a [u8],
}

#[derive(PartialEq, Eq, Hash)]
enum Folder {
    Present(FileId),
    Absent(PathBuf),
}

/// Numbers the folders. Only places from the same `Places` can be compared.
#[derive(Default)]
pub struct Places {
    by_spelling: HashMap<Vec<u8>, usize>,
    by_identity: HashMap<Folder, usize>,
}

impl Places {
    pub fn of<'a>(&mut self, path: &'a [u8]) -> Place<'a> {
        let (spelling, base_name) = split_folder(path);
        let known = self.by_spelling.get(spelling).copied();
        let folder = known.unwrap_or_else(|| self.learn(spelling));
        Place { folder, base_name }
    }

    fn learn(&mut self, spelling: &[u8]) -> usize {
        let absent = || Folder::Absent(without_dots(&spelling.to_path_lossy()));
        let folder = folder_id(spelling).map_or_else(absent, Folder::Present);
        let next = self.by_identity.len();
        let number = *self.by_identity.entry(folder).or_insert(next);
        self.by_spelling.insert(spelling.to_vec(), number);
        number
    }
}

/// The folder that `spelling` leads to, which if empty is the working folder.
pub fn folder_id(spelling: &[u8]) -> Option<FileId> {
    FileId::of_path(&spelling.to_path_lossy().join("."))
}
