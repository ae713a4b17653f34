//! Lists all that lies under a folder, in the order of its path's bytes.

use std::cmp::Ordering;
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// What a walk found at a path. Folders themselves are not listed.
#[derive(Debug)]
pub enum Found {
    File,
    /// A symbolic link, which the walk has not followed.
    Link,
    /// A FIFO, socket or device.
    Special,
    /// A folder that could not be listed.
    Unreadable(io::Error),
}

/// Walks `root`, which may be a link to a folder. Each path starts with `root` as given.
///
/// One folder is open at a time, and only the listings from the root down to it are in memory.
pub fn walk(root: &Path) -> impl Iterator<Item = (PathBuf, Found)> + use<> {
    let entries = WalkDir::new(root)
        .min_depth(1)
        .max_open(1)
        .sort_by(by_path_bytes);
    let root = root.to_owned();
    entries.into_iter().filter_map(move |entry| match entry {
        Ok(entry) => {
            let found = match entry.file_type() {
                kind if kind.is_dir() => return None,
                kind if kind.is_file() => Found::File,
                kind if kind.is_symlink() => Found::Link,
                _ => Found::Special,
            };
            Some((entry.into_path(), found))
        }
        Err(error) => {
            let path = error.path().unwrap_or(&root).to_owned();
            let cause = error
                .into_io_error()
                .unwrap_or_else(|| io::Error::other("link loop"));
            Some((path, Found::Unreadable(cause)))
        }
    })
}

/// Orders siblings so that whole paths come out sorted: `a.txt` precedes `a/b`, so a folder
/// counts with the separator that its contents will have.
fn by_path_bytes(left: &DirEntry, right: &DirEntry) -> Ordering {
    let [left_path, right_path] =
        [left, right].map(|entry| entry.path().as_os_str().as_encoded_bytes());
    let common = left_path.len().min(right_path.len());
    let next_byte = |entry: &DirEntry, path: &[u8]| {
        let separator = || entry.file_type().is_dir().then_some(MAIN_SEPARATOR as u8);
        path.get(common).copied().or_else(separator)
    };
    left_path[..common]
        .cmp(&right_path[..common])
        .then_with(|| next_byte(left, left_path).cmp(&next_byte(right, right_path)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_come_in_byte_order() {
        let root = tempfile::tempdir().unwrap();
        let sorted = ["B", "a-b", "a.txt", "a/a", "a/b/c", "a/b0", "a0", "ab/c"];
        for name in sorted {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, "").unwrap();
        }
        let found: Vec<_> = walk(root.path()).map(|(path, _)| path).collect();
        assert_eq!(found, sorted.map(|name| root.path().join(name)));
    }
}
