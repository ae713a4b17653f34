//! Walks directory trees, decides which entries count, and compares names.
//!
//! The walk, which `-r`, `--tree-digest`, `verify --tree` and `update` share:
//!
//! - [`classify`] has the [`Walker`], which holds a run's settings and decides what each directory
//!   entry counts as. It asks [`link_tracer`] about symlinks, and [`own_files`] about files such as
//!   the manifest itself.
//! - [`traversal`] is the iterator that reads the directories, in sorted order.
//! - [`filter`] holds `--include` and `--exclude`, [`gitignore`] parses `.gitignore` files, and
//!   [`directory_filter`] applies both within one directory.
//! - [`operands`] turns a command's operands into files to hash, and [`git`] computes tree digests.
//!
//! One file can be named in many ways, such as `a`, `./a` and `$PWD/a`. These modules deal with
//! that:
//!
//! - [`path_id`]: are two names the same directory entry?
//! - [`subtrees`]: does a name lie under a given directory?
//! - [`manifest_spelling`]: how would the manifest write this name?
//! - [`lookalikes`]: do two names differ only in case or Unicode normalisation?
//!
//! The functions in this file split names as bytes, and make no syscalls.

mod classify;
mod directory_filter;
mod filter;
pub mod git;
mod gitignore;
mod link_tracer;
mod lookalikes;
mod manifest_spelling;
pub mod operands;
mod own_files;
mod path_id;
mod subtrees;
mod traversal;

use std::path::{Path, PathBuf, is_separator};

use bstr::ByteSlice;

pub use classify::{Found, LinkPolicy, Omission, Walker};
pub use filter::Filter;
pub use gitignore::NAME as GITIGNORE;
pub use lookalikes::{Lookalikes, NameChange};
pub use manifest_spelling::{ManifestSpelling, common_folder};
pub use own_files::{OwnFiles, Run};
pub use path_id::{CaseVariants, PathId, PathIds};
pub use subtrees::{Containment, Subtrees};

/// Whether this platform's file systems are usually case-insensitive. If so, a name from the user
/// or a manifest may differ in case from the directory entry that it refers to.
const MAY_IGNORE_CASE: bool = cfg!(any(windows, target_os = "macos"));

/// The OS cannot open a longer path, so longer names are never split into their ancestors.
pub const MAX_PATH_LEN: usize = if cfg!(windows) { 32 << 10 } else { 4096 };

pub fn path_bytes(path: &Path) -> &[u8] {
    path.as_os_str().as_encoded_bytes()
}

/// Splits `path` into its directory, with the trailing separator, and its base name: `a/b/c`
/// becomes `a/b/` and `c`.
pub fn split_folder(path: &[u8]) -> (&[u8], &[u8]) {
    let separator = path.iter().rposition(|&byte| is_separator(byte.into()));
    path.split_at(separator.map_or(0, |position| position + 1))
}

pub fn base_name(path: &[u8]) -> &[u8] {
    split_folder(path).1
}

/// Like [`split_folder`], for a directory with a trailing separator: `a/b/` becomes `a/` and `b`.
pub fn split_parent(folder: &[u8]) -> (&[u8], &[u8]) {
    split_folder(&folder[..folder.len().saturating_sub(1)])
}

/// Yields `folder` and then each directory above it, judging by the text alone. For `a/b/` that is
/// `a/b/`, `a/` and the empty name. For `/a/` it is `/a/` and `/`.
pub fn ancestors(folder: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::successors(Some(folder), |folder| {
        let parent = split_parent(folder).0;
        let is_top = parent.is_empty() && (folder.is_empty() || folder.to_path_lossy().has_root());
        (!is_top).then_some(parent)
    })
}

/// Returns a directory's name with a trailing `/`, ready for a base name to be appended. An empty
/// name stays empty. On Windows, each `\` becomes `/`.
pub fn as_folder(name: &Path) -> Vec<u8> {
    let mut folder = path_bytes(name).to_vec();
    if cfg!(windows) {
        folder = folder.replace("\\", "/");
    }
    if folder.last().is_some_and(|&last| last != b'/') {
        folder.push(b'/');
    }
    folder
}

/// Turns `-` into `./-`, since a bare `-` in a manifest means stdin. Other paths are unchanged.
pub fn unlike_stdin(path: PathBuf) -> PathBuf {
    match path_bytes(&path) {
        b"-" => "./-".into(),
        _ => path,
    }
}
