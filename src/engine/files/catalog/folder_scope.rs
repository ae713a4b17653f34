//! Finds the FILE operands that are directories, and the entries that lie under them.
//!
//! Directories are compared as [`PathIds`] does, so any spelling works, and so does the name of a
//! directory that has been deleted.

use std::path::PathBuf;

use foldhash::{HashMap, HashSet};

use super::Catalog;
use crate::engine::files::tree::{
    MAX_PATH_LEN, PathId, PathIds, ancestors, as_folder, split_folder,
};
use crate::engine::io::input::Input;

impl Catalog<'_> {
    /// Removes from `files` those that have listed names under them, and returns their names. One
    /// that is listed itself, such as a symlink to a directory, stays.
    pub fn take_folders(&self, files: &mut Vec<Input>) -> Vec<PathBuf> {
        let may_be_folder =
            |file: &Input| matches!(file, Input::Path(file) if !file.path().is_file());
        if !files.iter().any(may_be_folder) {
            return Vec::new();
        }
        let mut path_ids = PathIds::new(self.root);
        let listed: HashSet<PathId<'_>> = self.names().map(|name| path_ids.of(name)).collect();
        let spellings: HashSet<&[u8]> = self.names().map(parent_of).collect();
        let above = spellings.into_iter().flat_map(ancestors);
        let occupied: HashSet<usize> = above.map(|folder| path_ids.of_folder(folder)).collect();
        let is_folder = |file: &mut Input| {
            may_be_folder(file)
                && !file.name_bytes().is_empty()
                && !listed.contains(&path_ids.of(file.name_bytes()))
                && occupied.contains(&path_ids.of_folder(&as_folder(file.name())))
        };
        let folders = files.extract_if(.., is_folder);
        folders.map(|folder| folder.name().to_owned()).collect()
    }

    /// Returns, for each entry, whether it lies under one of `folders`.
    pub fn entries_under(&self, folders: &[PathBuf]) -> Vec<bool> {
        let mut path_ids = PathIds::new(self.root);
        let wanted = folders.iter().map(|it| path_ids.of_folder(&as_folder(it)));
        let wanted: HashSet<usize> = wanted.collect();
        let mut by_parent: HashMap<&[u8], bool> = HashMap::default();
        let is_under = |(name, _)| {
            *by_parent
                .entry(parent_of(name))
                .or_insert_with_key(|parent| {
                    ancestors(parent).any(|folder| wanted.contains(&path_ids.of_folder(folder)))
                })
        };
        self.entries().map(is_under).collect()
    }
}

fn parent_of(name: &[u8]) -> &[u8] {
    split_folder(&name[..name.len().min(MAX_PATH_LEN)]).0
}
