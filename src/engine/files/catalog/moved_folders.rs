//! Finds the directories that moved whole, so that a report can give one line to each.
//!
//! A directory moved whole if every name that is listed under it has moved to the same place under
//! one other directory. Of nested ones, the outermost counts.

use foldhash::{HashMap, HashSet};

use crate::engine::files::tree::{ancestors, split_folder, split_parent};

/// The old and the new name of a directory, each with a trailing separator.
pub type FolderMove<'a> = (&'a [u8], &'a [u8]);

/// Returns, for each old and new name in `moves`, the directory that it moved with, if any. A
/// directory with a single file does not count, since that file's own line says more.
pub fn whole_folders<'a, 'n>(
    moves: &[(&'a [u8], &'a [u8])],
    listed: impl Iterator<Item = &'n [u8]>,
) -> Vec<Option<FolderMove<'a>>> {
    let mut moved_counts: HashMap<FolderMove<'a>, usize> = HashMap::default();
    for folders in moves.iter().flat_map(|&(old, new)| folder_moves(old, new)) {
        *moved_counts.entry(folders).or_default() += 1;
    }
    let mut listed_counts: HashMap<&[u8], usize> =
        moved_counts.keys().map(|it| (it.0, 0)).collect();
    if !listed_counts.is_empty() {
        for name in HashSet::from_iter(listed) {
            for folder in ancestors(split_folder(name).0) {
                listed_counts
                    .get_mut(folder)
                    .into_iter()
                    .for_each(|count| *count += 1);
            }
        }
    }
    let is_whole = |folders: &FolderMove<'a>| {
        let count = moved_counts[folders];
        count > 1 && count == listed_counts[folders.0] && !folders.1.is_empty()
    };
    let outermost = |&(old, new)| folder_moves(old, new).filter(is_whole).last();
    moves.iter().map(outermost).collect()
}

/// Yields each move of a directory that would turn the name `old` into `new`, innermost first. For
/// `a/raw/1` and `b/raw/1`, that is `a/raw/` to `b/raw/`, and then `a/` to `b/`.
pub fn folder_moves<'a>(old: &'a [u8], new: &'a [u8]) -> impl Iterator<Item = FolderMove<'a>> {
    let splits = std::iter::successors(
        Some((split_folder(old), split_folder(new))),
        |(from, to)| Some((split_parent(from.0), split_parent(to.0))),
    );
    let shared = splits.take_while(|(from, to)| from.1 == to.1 && !from.1.is_empty());
    shared.map(|(from, to)| (from.0, to.0))
}
