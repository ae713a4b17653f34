//! Seeded trees with awkward names, and seeded edits to them.

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use chacha20::ChaCha8Rng;
use rand_core::{Rng, SeedableRng};

/// Neighbours in git's order, and names that need escaping in a manifest or a pattern.
const NAMES: &[&[u8]] = &[
    b"a",
    b"a.b",
    b"a-b",
    b"a0",
    b"ab",
    b"b",
    b"build",
    b"x.log",
    b"y.log",
    b"keep.log",
    b".hidden",
    b"-",
    b"with blank",
    b"end ",
    b" start",
    b"#x",
    b"!x",
    b"*x",
    b"{a,b}",
    b"[a]",
    b"quo\"te",
    b"back\\slash",
    b"line\nfeed",
    "é".as_bytes(),
    // Only Linux takes a name that is not UTF-8.
    #[cfg(target_os = "linux")]
    b"caf\xe9",
];

pub struct RandomTree {
    random: ChaCha8Rng,
    root: PathBuf,
    has_links: bool,
}

impl RandomTree {
    pub fn grow(root: PathBuf, seed: u64, has_links: bool) -> Self {
        fs::create_dir_all(&root).unwrap();
        let random = ChaCha8Rng::seed_from_u64(seed);
        let mut tree = Self {
            random,
            root,
            has_links,
        };
        (0..60).for_each(|_| tree.add());
        tree
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// The root comes first.
    pub fn folders(&self) -> Vec<PathBuf> {
        let mut folders = self.paths();
        folders.retain(|path| path.is_dir() && !path.is_symlink());
        folders
    }

    /// Adds, removes, renames, rewrites or replaces something.
    pub fn edit(&mut self) {
        let paths = self.paths();
        let victim = self.pick(&paths);
        match self.below(6) {
            _ if victim == self.root => self.add(),
            0 => remove(&victim),
            1 => {
                remove(&victim);
                self.create(&victim);
            }
            2 => {
                if let Some(path) = self.vacancy().filter(|path| !path.starts_with(&victim)) {
                    fs::rename(victim, path).unwrap();
                }
            }
            _ => self.add(),
        }
    }

    fn paths(&self) -> Vec<PathBuf> {
        let walk = walkdir::WalkDir::new(&self.root).into_iter();
        let mut paths: Vec<_> = walk.map(|entry| entry.unwrap().path().to_owned()).collect();
        paths.sort();
        paths
    }

    fn vacancy(&mut self) -> Option<PathBuf> {
        let folder = self.pick(&self.folders());
        let path = folder.join(OsStr::from_bytes(self.pick(NAMES)));
        path.symlink_metadata().is_err().then_some(path)
    }

    fn add(&mut self) {
        if let Some(path) = self.vacancy() {
            self.create(&path);
        }
    }

    fn create(&mut self, path: &Path) {
        match self.below(10) {
            0 | 1 => fs::create_dir(path).unwrap(),
            2 if self.has_links => symlink(OsStr::from_bytes(self.pick(NAMES)), path).unwrap(),
            3 if self.has_links => symlink(".", path).unwrap(),
            _ => {
                let mut content =
                    vec![0; self.pick(&[0, 1, 46, 47, 48, 55, 56, 999, 1000, 70_000])];
                self.random.fill_bytes(&mut content);
                fs::write(path, content).unwrap();
                let mode = self.pick(&[0o644, 0o600, 0o755, 0o744, 0o655]);
                fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
            }
        }
    }
}

fn remove(path: &Path) {
    fs::remove_file(path)
        .or_else(|_| fs::remove_dir_all(path))
        .unwrap();
}
