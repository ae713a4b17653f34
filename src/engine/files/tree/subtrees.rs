//! Decides whether a name lies under any of a set of directories, however the name is spelled and
//! whether or not its file exists.
//!
//! The name's ancestors are compared with those directories by [`FileId`], from the outermost
//! inwards. The answer for each ancestor is cached, so most names cost no syscall.

use foldhash::{HashMap, HashSet};

use super::{MAX_PATH_LEN, ancestors, split_folder, split_parent};
use crate::engine::io::root::Root;
use crate::engine::sys::identity::FileId;

#[derive(Clone, Copy, PartialEq)]
pub enum Containment {
    Outside,
    Inside,
    /// Inside by its name, but behind a symlink to a directory, which a walk enters only with `-L`.
    BehindLink,
}

/// A set of directories, and everything under them.
#[derive(Clone)]
pub struct Subtrees<'r> {
    root: &'r Root,
    tops: HashSet<FileId>,
    by_spelling: HashMap<Vec<u8>, Containment>,
}

impl<'r> Subtrees<'r> {
    pub fn new<'n>(root: &'r Root, folders: impl IntoIterator<Item = &'n [u8]>) -> Self {
        Self {
            root,
            tops: (folders
                .into_iter()
                .filter_map(|folder| root.folder_id(folder)))
            .collect(),
            by_spelling: HashMap::default(),
        }
    }

    pub fn contains(&mut self, name: &[u8]) -> bool {
        self.containment(name) != Containment::Outside
    }

    /// Returns whether the parent directory of `name` is in one of the subtrees, or is the top of
    /// one.
    pub fn containment(&mut self, name: &[u8]) -> Containment {
        if name.len() > MAX_PATH_LEN || self.tops.is_empty() {
            return Containment::Outside;
        }
        let mut containment = None;
        let is_unknown = |folder: &&[u8]| {
            containment = self.by_spelling.get(*folder).copied();
            containment.is_none()
        };
        let unknown: Vec<_> = ancestors(split_folder(name).0)
            .take_while(is_unknown)
            .collect();
        for folder in unknown.into_iter().rev() {
            let found = self.look_up(folder, containment);
            self.by_spelling.insert(folder.to_vec(), found);
            containment = Some(found);
        }
        containment.unwrap_or(Containment::Outside)
    }

    /// Works out the answer for `folder` from the answer for its `parent`, if it has one.
    fn look_up(&self, folder: &[u8], parent: Option<Containment>) -> Containment {
        let is_link = || self.root.path(&folder[..folder.len() - 1]).is_symlink();
        let is_top = || (self.root.folder_id(folder)).is_some_and(|id| self.tops.contains(&id));
        match parent.filter(|_| split_parent(folder).1 != b"..") {
            None => self.physical_containment(folder),
            _ if is_top() => Containment::Inside,
            Some(Containment::Inside) if is_link() => Containment::BehindLink,
            Some(Containment::Outside) if is_link() => self.physical_containment(folder),
            Some(parent) => parent,
        }
    }

    /// Finds whether `folder` is physically inside a subtree, by appending `../` until that reaches
    /// a top or the file system's root. This is for a name whose text does not show its real
    /// ancestors, such as a symlink or `a/../`.
    pub fn physical_containment(&self, folder: &[u8]) -> Containment {
        let (mut name, mut below) = (folder.to_vec(), None);
        while let Some(id) = self.root.folder_id(&name).filter(|&id| Some(id) != below) {
            if self.tops.contains(&id) {
                return Containment::Inside;
            }
            below = Some(id);
            name.extend_from_slice(b"../");
        }
        Containment::Outside
    }
}
