//! Tells whether two names or open files are the same file.

use std::fs::File;
use std::path::Path;

use crate::engine::os::stdio;

/// Equal for the same file, however it was reached. Links are followed.
///
/// `same_file` opens what it compares, which on Unix would wait on a FIFO and fail on a folder
/// that may be entered but not listed.
#[derive(PartialEq, Eq, Hash)]
pub struct FileId(#[cfg(unix)] (u64, u64), #[cfg(not(unix))] same_file::Handle);

impl FileId {
    pub fn of_stdin() -> Option<Self> {
        Self::of_file(&stdio::stdin().ok()?)
    }

    pub fn is_at(&self, path: &Path) -> bool {
        Self::of_path(path).as_ref() == Some(self)
    }

    /// `None` for anything but a regular file.
    pub fn of_regular_file(file: &File) -> Option<Self> {
        Self::of_file(file).filter(|_| file.metadata().is_ok_and(|metadata| metadata.is_file()))
    }
}

#[cfg(unix)]
impl FileId {
    pub fn of_path(path: &Path) -> Option<Self> {
        path.metadata().ok().map(Self::from_metadata)
    }

    pub fn of_file(file: &File) -> Option<Self> {
        file.metadata().ok().map(Self::from_metadata)
    }

    fn from_metadata(metadata: std::fs::Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self((metadata.dev(), metadata.ino()))
    }
}

#[cfg(not(unix))]
impl FileId {
    pub fn of_path(path: &Path) -> Option<Self> {
        same_file::Handle::from_path(path).ok().map(Self)
    }

    pub fn of_file(file: &File) -> Option<Self> {
        let handle = same_file::Handle::from_file(file.try_clone().ok()?);
        handle.ok().map(Self)
    }
}
