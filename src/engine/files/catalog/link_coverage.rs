//! Finds the listed symlinks whose content no digest covers, for `verify` and `-c`.
//!
//! A link line records only the symlink's target text. If the symlink leads to a file, the manifest
//! must also have a digest of that file, under the symlink's name or the file's own. Otherwise the
//! file could change and the check would still pass.

use std::hash::BuildHasher;

use foldhash::quality::RandomState;

use super::SymlinkChain;
use crate::engine::files::tree::{OwnFiles, PathIds, Run, Subtrees, common_folder, path_bytes};
use crate::engine::io::input::Input;
use crate::engine::io::root::Root;

/// Collects the entries one at a time, since `-c` does not keep its lists in memory.
pub struct LinkCoverage<'r> {
    root: &'r Root,
    path_ids: PathIds<'r>,
    hasher: RandomState,
    /// A hash of the path id of each name that has a digest, so that a file costs eight bytes
    /// rather than a copy of its name.
    digests: Vec<u64>,
    links: Vec<Vec<u8>>,
    /// The deepest directory that contains all the names so far.
    tree: Option<Vec<u8>>,
}

#[derive(Default)]
pub struct UncoveredLinks {
    /// Symlinks to a file that has no digest. They fail the run.
    pub to_files: Vec<Vec<u8>>,
    /// The first broken symlink that leaves the tree and has no digest. It may have been broken
    /// when it was listed, or its file may have been deleted since. The manifest cannot show which,
    /// so it only causes a note.
    pub broken: Option<Vec<u8>>,
}

impl<'r> LinkCoverage<'r> {
    pub fn new(root: &'r Root) -> Self {
        Self {
            root,
            path_ids: PathIds::new(root),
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

    /// Returns the symlinks that no digest covers. A symlink to one of the `manifests`, or to its
    /// signature or checkpoints, needs no digest, since those files are never listed.
    pub fn uncovered<'m>(mut self, manifests: impl Iterator<Item = &'m Input>) -> UncoveredLinks {
        let mut uncovered = UncoveredLinks::default();
        if self.links.is_empty() {
            return uncovered;
        }
        self.digests.sort_unstable();
        let root = self.root;
        let own_files = OwnFiles::of(Run::Check(manifests.collect()));
        let mut tree = Subtrees::new(root, self.tree.as_deref());
        for link in std::mem::take(&mut self.links) {
            let chain = SymlinkChain::of(root, &link);
            if (chain.links.iter().chain([&chain.end])).any(|name| self.has_digest(name)) {
                continue;
            }
            let path = root.path(&link);
            if path.is_file() {
                // On a case-insensitive file system, the symlink may spell the file's name in
                // another case than the manifest does.
                let real = path.canonicalize();
                if !real.is_ok_and(|real| self.has_digest(path_bytes(&real)))
                    && !own_files.has(&root.path(&chain.end))
                {
                    uncovered.to_files.push(link);
                }
            } else if uncovered.broken.is_none()
                && path.is_symlink()
                && !path.exists()
                && !tree.contains(&chain.end)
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
        self.hasher.hash_one(self.path_ids.of(name))
    }
}
