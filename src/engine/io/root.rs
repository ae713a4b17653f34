//! The directory that names are relative to: the working directory, or that of `-C`.
//!
//! A *name* is what a user or a manifest writes, and what is printed. A *path* is what the OS is
//! given. With `-C dist`, the name `app.zip` has the path `dist/app.zip`. Only a [`Root`] turns a
//! name into a path, and the process never changes its working directory.

use std::borrow::Cow;
use std::io;
use std::path::{Component, Path, PathBuf};

use bstr::ByteSlice;

use crate::engine::io::input::{Input, NamedPath};
use crate::engine::sys::identity::FileId;

/// The directory that names are relative to. The default is the working directory.
#[derive(Clone, Default)]
pub struct Root(Option<PathBuf>);

impl Root {
    /// Fails unless `folder` is a directory that the user may enter.
    pub fn at(folder: &Path) -> io::Result<Self> {
        if !folder.metadata()?.is_dir() {
            return Err(io::Error::new(
                io::ErrorKind::NotADirectory,
                "Not a directory",
            ));
        }
        // Looking up `folder/.` needs search permission on the directory itself.
        folder.join(".").metadata()?;
        Ok(Self(Some(folder.into())))
    }

    /// Returns the directory as the user gave it, or `None` for the default root.
    pub fn folder(&self) -> Option<&Path> {
        self.0.as_deref()
    }

    /// Returns the path of `name`. An empty name stays empty, so that an unset shell variable
    /// names no file rather than the root.
    pub fn path<'n>(&self, name: &'n [u8]) -> Cow<'n, Path> {
        match &self.0 {
            Some(folder) if !name.is_empty() => folder.join(name.to_path_lossy()).into(),
            _ => name.to_path_lossy(),
        }
    }

    /// Like [`Self::path`], for a directory. Here the empty name means the root itself.
    pub fn folder_path<'n>(&self, name: &'n [u8]) -> Cow<'n, Path> {
        self.path(if name.is_empty() { b"." } else { name })
    }

    /// Returns the id of the directory that `name` leads to, or `None` if it leads to none.
    pub fn folder_id(&self, name: &[u8]) -> Option<FileId> {
        FileId::of_path(&self.folder_path(name).join("."))
    }

    /// Pairs `name` with its path.
    pub fn locate(&self, name: impl Into<PathBuf>) -> NamedPath {
        let name = name.into();
        match self.path(name.as_os_str().as_encoded_bytes()) {
            Cow::Owned(path) => NamedPath::new(name, path),
            Cow::Borrowed(_) => name.into(),
        }
    }

    pub fn locate_bytes(&self, name: &[u8]) -> NamedPath {
        self.locate(name.to_path_lossy())
    }

    /// Returns `input` with its name resolved against this root. Stdin is unchanged.
    pub fn locate_input(&self, input: Input) -> Input {
        match input {
            Input::Path(file) if self.0.is_some() => Input::Path(self.locate(file.name())),
            other => other,
        }
    }

    /// Whether anything, even a broken symlink, has this name. A name that cannot be looked up
    /// counts as present, so that the attempt to read it reports the cause.
    pub fn has(&self, name: &[u8]) -> bool {
        !(self.path(name).symlink_metadata()).is_err_and(|error| is_absence(&error))
    }

    /// Returns the name that a command-line operand means. Tab completion produces
    /// `-C dist dist/app.zip`, so that is taken as `-C dist app.zip`, unless `dist/dist/app.zip`
    /// exists.
    pub fn name_of_operand(&self, operand: &Path) -> PathBuf {
        let is_absent = |folder: &&Path| folder.join(operand).symlink_metadata().is_err();
        let Some(folder) = self.folder().filter(is_absent) else {
            return operand.to_owned();
        };
        match without_dots(operand).strip_prefix(without_dots(folder)) {
            Ok(inside) if inside.as_os_str().is_empty() => ".".into(),
            Ok(inside) => inside.to_owned(),
            Err(_) => operand.to_owned(),
        }
    }
}

/// Whether `error` means that the file does not exist. That includes `ENOTDIR`, which arises when
/// a directory above the file has been replaced by a file.
pub fn is_absence(error: &io::Error) -> bool {
    matches!(
        error.kind(),
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
    )
}

/// Returns `path` without its `.` components. Any `..` stays.
pub fn without_dots(path: &Path) -> PathBuf {
    let components = path.components();
    components
        .filter(|&part| part != Component::CurDir)
        .collect()
}
