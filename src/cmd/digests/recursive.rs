//! Turns the operands of `-r` into the files to hash, walking as the hashing goes on.

use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use crate::engine::identity::FileId;
use crate::engine::input::Input;
use crate::engine::input::walk::{Found, walk};
use crate::engine::schedule::FileKind;

/// Why something under a folder is not hashed.
pub enum Omission {
    /// A FIFO, socket or device, or a link to one.
    Special(PathBuf),
    Unreadable(PathBuf, io::Error),
}

type Item = Result<(Input, FileKind), Omission>;

/// Each folder among `operands` gives the files under it. Other operands stand for themselves.
pub fn expand(operands: Vec<Input>, own_output: &OwnOutput) -> impl Iterator<Item = Item> {
    operands.into_iter().flat_map(move |operand| {
        let metadata = match &operand {
            Input::Path(path) => path.metadata().ok(),
            Input::Stdin => None,
        };
        let (folder, file) = match metadata {
            Some(metadata) if metadata.is_dir() => (Some(walk(operand.name())), None),
            Some(_) if own_output.is(operand.name()) => (None, None),
            Some(metadata) => (None, Some(Ok((operand, FileKind::of(&metadata))))),
            None => (None, Some(Ok((operand, FileKind::Unknown)))),
        };
        let found = folder.into_iter().flatten();
        found
            .filter_map(move |(path, found)| select(path, found, own_output))
            .chain(file)
    })
}

fn select(path: PathBuf, found: Found, own_output: &OwnOutput) -> Option<Item> {
    let is_own_output = match found {
        Found::File => own_output.could_be_named(&path) && own_output.is(&path),
        Found::Link => match path.metadata() {
            Ok(target) if target.is_file() => own_output.is(&path),
            Ok(target) if target.is_dir() => return None,
            Ok(_) => return Some(Err(Omission::Special(path))),
            Err(error) => return Some(Err(Omission::Unreadable(path, error))),
        },
        Found::Special => return Some(Err(Omission::Special(path))),
        Found::Unreadable(error) => return Some(Err(Omission::Unreadable(path, error))),
    };
    (!is_own_output).then_some(Ok((Input::Path(path), FileKind::Regular)))
}

/// The regular file that standard output points to, if any. A manifest cannot list itself.
pub struct OwnOutput {
    id: Option<FileId>,
    /// Its one file name, where the system tells. That spares looking up every other file.
    name: Option<OsString>,
}

impl OwnOutput {
    pub fn new(stdout: &File) -> Self {
        let id = FileId::of_regular_file(stdout);
        let name = id.as_ref().and_then(|_| only_name(stdout));
        Self { id, name }
    }

    fn could_be_named(&self, path: &Path) -> bool {
        let ends_with = |name: &OsString| {
            let path = path.as_os_str().as_encoded_bytes();
            path.ends_with(name.as_encoded_bytes())
        };
        self.name.as_ref().is_none_or(ends_with)
    }

    fn is(&self, path: &Path) -> bool {
        self.id.as_ref().is_some_and(|id| id.is_at(path))
    }
}

#[cfg(target_os = "linux")]
fn only_name(stdout: &File) -> Option<OsString> {
    use std::os::unix::fs::MetadataExt;

    let path = std::fs::read_link("/proc/self/fd/1").ok()?;
    let has_other_names = stdout.metadata().ok()?.nlink() > 1;
    Some(path.file_name().filter(|_| !has_other_names)?.to_owned())
}

#[cfg(not(target_os = "linux"))]
fn only_name(_stdout: &File) -> Option<OsString> {
    None
}
