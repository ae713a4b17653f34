//! Finds the symlinks whose bytes a manifest does not cover, for `verify` and `-c`.
//!
//! A link line records only the link's text. If the link leads to a file, the manifest must also
//! have a digest of that file, under the link's name or the file's own.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;

use super::Route;
use crate::engine::input::Input;
use crate::engine::root::Root;
use crate::engine::tree::{OwnFiles, Places, Run, Scope, common_folder, path_bytes};

/// Takes the entries one at a time, since `-c` does not hold its lists.
pub struct LinkCoverage<'r> {
    root: &'r Root,
    places: Places<'r>,
    hasher: RandomState,
    /// A hash of each place that has a digest, so that a file costs eight bytes and not its name.
    digests: Vec<u64>,
    links: Vec<Vec<u8>>,
    /// The folder that all the names so far lie in.
    tree: Option<Vec<u8>>,
}

#[derive(Default)]
pub struct UncoveredLinks {
    /// Links to a file that has no digest. They fail the run.
    pub to_files: Vec<Vec<u8>>,
    /// The first broken link that leaves the tree and has no digest. Its line is the same whether it
    /// was listed broken or has lost its file since, so it only draws a note.
    pub broken: Option<Vec<u8>>,
}

impl<'r> LinkCoverage<'r> {
    pub fn new(root: &'r Root) -> Self {
        Self {
            root,
            places: Places::new(root),
            hasher: RandomState::default(),
            digests: Vec::new(),
            links: Vec::new(),
            tree: None,
        }
    }

    pub fn add(&mut self, name: &[u8], is_link: bool) {
        let tree = self.tree.as_deref();
        if !tree.is_some_and(|tree| name.starts_with(tree)) {
            self.tree = Some(common_folder(&[tree.unwrap_or(name), name]).to_vec());
        }
        if is_link {
            self.links.push(name.to_vec());
        } else {
            let key = self.key(name);
            self.digests.push(key);
        }
    }

    /// A link to one of the `manifests`, or to its signature or checkpoints, needs no digest, since
    /// no listing can give it one.
    pub fn uncovered<'m>(mut self, manifests: impl Iterator<Item = &'m Input>) -> UncoveredLinks {
        let mut uncovered = UncoveredLinks::default();
        if self.links.is_empty() {
            return uncovered;
        }
        self.digests.sort_unstable();
        let root = self.root;
        let own_files = OwnFiles::of(Run::Check(manifests.collect()));
        let mut tree = Scope::new(root, self.tree.as_deref());
        for link in std::mem::take(&mut self.links) {
            let route = Route::to(root, &link);
            if (route.links.iter().chain([&route.end])).any(|name| self.has_digest(name)) {
                continue;
            }
            let path = root.path(&link);
            if path.is_file() {
                // Where case is ignored, the link may spell the file's name in another way.
                let real = path.canonicalize();
                if !real.is_ok_and(|real| self.has_digest(path_bytes(&real)))
                    && !own_files.has(&root.path(&route.end))
                {
                    uncovered.to_files.push(link);
                }
            } else if uncovered.broken.is_none()
                && path.is_symlink()
                && !path.exists()
                && !tree.holds(&route.end)
            {
                uncovered.broken = Some(link);
            }
        }
        uncovered
    }

    fn has_digest(&mut self, name: &[u8]) -> bool {
        let key = self.key(name);
        self.digests.binary_search(&key).is_ok()
    }

    fn key(&mut self, name: &[u8]) -> u64 {
        self.hasher.hash_one(self.places.of(name))
    }
}
