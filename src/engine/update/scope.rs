//! Tells whether an entry lies under the folders being updated, though it may no longer exist.

use bstr::ByteSlice;
use foldhash::{HashMap, HashSet};

use super::spelling::{MAX_PATH_LEN, lineage};
use crate::engine::identity::FileId;
use crate::engine::tree::{base_name, folder_id, split_folder};

#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    Outside,
    Inside,
    /// Inside by its name, but behind a link to a folder, where no walk goes.
    BehindLink,
}

#[derive(Default)]
pub struct Scope<'a> {
    roots: HashSet<FileId>,
    by_spelling: HashMap<&'a [u8], Reach>,
}

impl<'a> Scope<'a> {
    /// Gives false if the folder is a root already. All must be added before any entry is asked about.
    pub fn add_root(&mut self, folder: &[u8]) -> bool {
        folder_id(folder).is_none_or(|id| self.roots.insert(id))
    }

    pub fn reach(&mut self, name: &'a [u8]) -> Reach {
        if name.len() > MAX_PATH_LEN || self.roots.is_empty() {
            return Reach::Outside;
        }
        let mut reach = None;
        let is_unknown = |folder: &&[u8]| {
            reach = self.by_spelling.get(folder).copied();
            reach.is_none()
        };
        let unknown: Vec<_> = lineage(split_folder(name).0)
            .take_while(is_unknown)
            .collect();
        for folder in unknown.into_iter().rev() {
            let found = self.look_up(folder, reach);
            self.by_spelling.insert(folder, found);
            reach = Some(found);
        }
        reach.unwrap_or(Reach::Outside)
    }

    fn look_up(&self, folder: &[u8], parent: Option<Reach>) -> Reach {
        let unended = &folder[..folder.len().saturating_sub(1)];
        match parent.filter(|_| base_name(unended) != b"..") {
            None => self.climb(folder),
            _ if folder_id(folder).is_some_and(|id| self.roots.contains(&id)) => Reach::Inside,
            Some(Reach::Inside) if unended.to_path_lossy().is_symlink() => Reach::BehindLink,
            Some(parent) => parent,
        }
    }

    /// For a folder whose spelling does not show what lies above it.
    fn climb(&self, folder: &[u8]) -> Reach {
        let (mut path, mut below) = (folder.to_vec(), None);
        while let Some(id) = folder_id(&path).filter(|id| Some(id) != below.as_ref()) {
            if self.roots.contains(&id) {
                return Reach::Inside;
            }
            below = Some(id);
            path.extend_from_slice(b"../");
        }
        Reach::Outside
    }
}
