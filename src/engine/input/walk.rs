//! Lists all that lies under a folder, in the order of its path's bytes.

use std::cmp::Ordering;
use std::ffi::OsStr;
use std::fs::{DirEntry, FileType};
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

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
pub fn walk(root: &Path) -> Walk {
    Walk {
        entering: Some(root.to_owned()),
        folders: Vec::new(),
    }
}

/// No folder stays open, and only the listings from the root down to the current one are in memory.
pub struct Walk {
    entering: Option<PathBuf>,
    /// Each folder's path, and its entries that are still to come, the next one last.
    folders: Vec<(PathBuf, Vec<Entry>)>,
}

/// Sorting needs a whole folder at once, so an entry is no more than this. With the walkdir crate's
/// entries, a folder of 500,000 files takes over 100 MiB.
struct Entry {
    name: Box<OsStr>,
    kind: FileType,
}

impl Iterator for Walk {
    type Item = (PathBuf, Found);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(folder) = self.entering.take() {
                match list(&folder) {
                    Ok(entries) => self.folders.push((folder, entries)),
                    Err(error) => return Some((folder, Found::Unreadable(error))),
                }
            }
            let (folder, entries) = self.folders.last_mut()?;
            let Some(Entry { name, kind }) = entries.pop() else {
                self.folders.pop();
                continue;
            };
            let mut path = PathBuf::with_capacity(folder.as_os_str().len() + 1 + name.len());
            path.extend([folder.as_os_str(), &name]);
            match kind {
                _ if kind.is_dir() => self.entering = Some(path),
                _ if kind.is_file() => return Some((path, Found::File)),
                _ if kind.is_symlink() => return Some((path, Found::Link)),
                _ => return Some((path, Found::Special)),
            }
        }
    }
}

fn list(folder: &Path) -> io::Result<Vec<Entry>> {
    let read = |entry: io::Result<DirEntry>| {
        let entry = entry?;
        Ok(Entry {
            name: entry.file_name().into(),
            kind: entry.file_type()?,
        })
    };
    let mut entries = folder
        .read_dir()?
        .map(read)
        .collect::<io::Result<Vec<_>>>()?;
    entries.sort_unstable_by(|left, right| by_path_bytes(right, left));
    Ok(entries)
}

/// Orders siblings so that whole paths come out sorted: `a.txt` precedes `a/b`, so a folder
/// counts with the separator that its contents will have.
fn by_path_bytes(left: &Entry, right: &Entry) -> Ordering {
    let common = left.name.len().min(right.name.len());
    let next_byte = |entry: &Entry| {
        let separator = entry.kind.is_dir().then_some(MAIN_SEPARATOR as u8);
        entry
            .name
            .as_encoded_bytes()
            .get(common)
            .copied()
            .or(separator)
    };
    left.name.as_encoded_bytes()[..common]
        .cmp(&right.name.as_encoded_bytes()[..common])
        .then_with(|| next_byte(left).cmp(&next_byte(right)))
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
