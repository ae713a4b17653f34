//! Rewrites a directory's name in the way that the manifest spells it.
//!
//! If a manifest lists `./d/a`, then a new file `b` should be `./d/b`, whether the user asked to
//! walk `d`, `./d` or `$PWD/d`. The directory, or its nearest ancestor that the manifest knows, is
//! found by [`FileId`], and that prefix is replaced with the manifest's.

use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use foldhash::HashMap;

use super::{MAX_PATH_LEN, ancestors, path_bytes, split_folder, unlike_stdin};
use crate::engine::io::root::Root;
use crate::engine::sys::identity::FileId;

pub struct ManifestSpelling<'a> {
    root: &'a Root,
    /// The listed names, sorted. `./-` is left out, since its `./` says nothing of the others.
    names: Vec<&'a [u8]>,
    /// The manifest's spelling of the directory that all its names start with, and of its
    /// ancestors.
    known: HashMap<FileId, &'a [u8]>,
}

impl<'a> ManifestSpelling<'a> {
    pub fn new(root: &'a Root, names: impl Iterator<Item = &'a [u8]>) -> Self {
        let mut names: Vec<_> = names
            .filter(|&name| name != b"./-" && !name.is_empty())
            .collect();
        names.sort_unstable();
        let mut known = HashMap::default();
        for folder in names
            .first()
            .into_iter()
            .flat_map(|_| ancestors(common_folder(&names)))
        {
            if let Some(id) = root.folder_id(folder) {
                known.entry(id).or_insert(folder);
            }
        }
        Self { root, names, known }
    }

    /// Returns the manifest's spelling of `folder`, or `folder` itself if the manifest suggests
    /// none. Both are empty or end in a separator.
    pub fn of(&self, folder: &[u8]) -> Vec<u8> {
        let next = self.names.partition_point(|&name| name < folder);
        let is_in_use = (self.names.get(next)).is_some_and(|name| name.starts_with(folder));
        if is_in_use && !folder.is_empty() {
            return folder.to_vec();
        }
        let in_full = || {
            let absolute = std::path::absolute(self.root.folder_path(folder)).ok()?;
            self.by_ancestor(path_bytes(&absolute.join("")))
        };
        (self.by_ancestor(folder).or_else(in_full)).unwrap_or_else(|| folder.to_vec())
    }

    /// Like [`Self::of`], for the name of a file.
    pub fn of_name(&self, path: &Path) -> PathBuf {
        let (folder, name) = split_folder(path_bytes(path));
        let spelled = [&self.of(folder), name].concat();
        unlike_stdin(spelled.to_path_lossy().into_owned())
    }

    /// Replaces the longest prefix of `folder` that is a known directory with its known spelling.
    fn by_ancestor(&self, folder: &[u8]) -> Option<Vec<u8>> {
        ancestors(folder).find_map(|ancestor| {
            let mut spelled = self.known.get(&self.root.folder_id(ancestor)?)?.to_vec();
            let names =
                folder[ancestor.len()..].split(|&byte| std::path::is_separator(byte.into()));
            for name in names.filter(|name| !matches!(*name, b"" | b".")) {
                spelled.extend_from_slice(name);
                spelled.push(b'/');
            }
            Some(spelled)
        })
    }
}

/// Returns the longest directory prefix that all of `names` share, comparing their text alone.
pub fn common_folder<'a>(names: &[&'a [u8]]) -> &'a [u8] {
    let shared = |common: &'a [u8], name: &&'a [u8]| match name.starts_with(common) {
        true => common,
        false => {
            let len = common.iter().zip(*name).take_while(|(a, b)| a == b).count();
            split_folder(&common[..len]).0
        }
    };
    let first = names.first().filter(|name| name.len() <= MAX_PATH_LEN);
    names
        .iter()
        .fold(first.map_or(&[], |name| split_folder(name).0), shared)
}
