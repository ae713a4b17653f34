//! The files that belong to a run and not to the tree: its output, its manifest, and what lies
//! beside that. Telling one costs a system call only when a name already fits.

use std::fs::File;
use std::path::Path;

use super::{MAY_IGNORE_CASE, base_name, path_bytes};
use crate::engine::identity::FileId;
use crate::engine::output::link_chain;

#[derive(Default)]
pub struct OwnFiles {
    names: Vec<OwnName>,
    open: Vec<OpenFile>,
}

/// A name in a folder. A hard link elsewhere is another entry of the tree.
struct OwnName {
    folder: FileId,
    name: Vec<u8>,
    file: Option<FileId>,
}

/// A file that the run was handed without a path, and so leaves out under any name.
struct OpenFile {
    id: FileId,
    /// Its one name, where the system tells.
    only_name: Option<Vec<u8>>,
}

impl OwnFiles {
    /// Leaves out `path`, which need not exist yet, and where it leads if it is a link. It is
    /// looked up now, so the working folder may change afterwards.
    pub fn add_path(&mut self, path: &Path) {
        self.names.extend(link_chain(path).filter_map(|hop| {
            Some(OwnName {
                folder: folder_of(&hop)?,
                name: base_name(path_bytes(&hop)).to_vec(),
                file: FileId::of_path(&hop),
            })
        }));
    }

    /// Leaves out a standard stream's file, if that is a regular one.
    pub fn add_open(&mut self, file: &File) {
        self.open
            .extend(FileId::of_regular_file(file).map(|id| OpenFile {
                id,
                only_name: only_name(file),
            }));
    }

    /// Whether the regular file at `path`, which is no link, is left out.
    pub(super) fn has_file(&self, path: &Path) -> bool {
        let is_there = |open: &OpenFile| {
            let could_be = |name: &Vec<u8>| path_bytes(path).ends_with(name);
            open.only_name.as_ref().is_none_or(could_be) && open.id.is_at(path)
        };
        self.open.iter().any(is_there) || self.has_name(path)
    }

    pub(super) fn has_name(&self, path: &Path) -> bool {
        self.names.iter().any(|own| {
            let name = base_name(path_bytes(path));
            let is_same_file = || own.file.as_ref().is_some_and(|file| file.is_at(path));
            (name == own.name
                || MAY_IGNORE_CASE && name.eq_ignore_ascii_case(&own.name) && is_same_file())
                && folder_of(path).as_ref() == Some(&own.folder)
        })
    }

    /// Whether reading `path`, with links followed, would read one of the files.
    pub fn has_target_of(&self, path: &Path) -> bool {
        let named = self.names.iter().filter_map(|own| own.file.as_ref());
        let mut files = named
            .chain(self.open.iter().map(|open| &open.id))
            .peekable();
        files.peek().is_some()
            && FileId::of_path(path).is_some_and(|target| files.any(|file| *file == target))
    }
}

fn folder_of(path: &Path) -> Option<FileId> {
    FileId::of_path(&path.with_file_name("."))
}

#[cfg(target_os = "linux")]
fn only_name(file: &File) -> Option<Vec<u8>> {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::MetadataExt;

    let path = std::fs::read_link(format!("/proc/self/fd/{}", file.as_raw_fd())).ok()?;
    let has_other_names = file.metadata().ok()?.nlink() > 1;
    (!has_other_names).then(|| base_name(path_bytes(&path)).to_vec())
}

#[cfg(not(target_os = "linux"))]
fn only_name(_file: &File) -> Option<Vec<u8>> {
    None
}
