//! Tells whether two names or open files are the same file, and whether a file has changed.
//!
//! Both answers come from metadata alone: a [`FileId`] from the device and inode numbers, and a
//! [`Revision`] from the length and the timestamps.

use std::fs::{File, Metadata};
use std::path::Path;
use std::time::SystemTime;

#[cfg(windows)]
use super::descriptors::FileClass;
use super::stdio;

/// Identifies a file, whichever path, symlink or hard link leads to it. It holds the device and
/// inode numbers, or on Windows the volume's serial number and the file's index on that volume.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId((u64, u64));

impl FileId {
    pub fn of_stdin() -> Option<Self> {
        Self::of_file(&stdio::stdin().ok()?)
    }

    /// Returns the ID of the directory that holds the entry `path`, which need not exist.
    pub fn of_parent(path: &Path) -> Option<Self> {
        Self::of_path(&path.with_file_name("."))
    }

    pub fn is_at(&self, path: &Path) -> bool {
        Self::of_path(path).as_ref() == Some(self)
    }

    /// Returns the ID of a regular file, or `None` for any other type of file.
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

    fn from_metadata(metadata: Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self((metadata.dev(), metadata.ino()))
    }
}

#[cfg(windows)]
impl FileId {
    /// Opens the file only for a moment, since an open handle would keep it from being replaced.
    pub fn of_path(path: &Path) -> Option<Self> {
        use std::os::windows::fs::OpenOptionsExt;
        use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_BACKUP_SEMANTICS;

        if FileClass::of_special_path(path).is_some() {
            return None;
        }
        let mut options = File::options();
        // Reading the ID needs no access rights, and the flag lets a directory be opened.
        options
            .access_mode(0)
            .custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
        Self::of_file(&options.open(path).ok()?)
    }

    /// Returns `None` for a pipe or a device, which has no ID on Windows.
    pub fn of_file(file: &File) -> Option<Self> {
        FileClass::of_special_file(file)
            .ok()
            .filter(Option::is_none)?;
        let found = winapi_util::file::information(file).ok()?;
        Some(Self((found.volume_serial_number(), found.file_index())))
    }
}

/// A snapshot of a file's metadata. Two snapshots differ if the file was written to or replaced in
/// between, as far as metadata can show that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    len: u64,
    modified: Option<SystemTime>,
    /// The inode number, and the ctime in seconds and nanoseconds. Unlike the mtime, the ctime
    /// cannot be set back by a program.
    #[cfg(unix)]
    inode: (u64, i64, i64),
}

impl Revision {
    pub fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::MetadataExt;
        Self {
            len: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            inode: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
        }
    }

    pub fn len(self) -> u64 {
        self.len
    }

    pub fn modified(self) -> Option<SystemTime> {
        self.modified
    }

    /// Returns the ctime in nanoseconds since 1970, where the platform has one.
    pub fn changed(self) -> Option<i128> {
        #[cfg(unix)]
        return Some(i128::from(self.inode.1) * 1_000_000_000 + i128::from(self.inode.2));
        #[cfg(not(unix))]
        None
    }

    /// Returns whether the length or the mtime differs. Unlike `!=`, this ignores the ctime, which
    /// a rename, `chown` or `chmod` also changes.
    pub fn is_written_since(self, earlier: Self) -> bool {
        (self.len, self.modified) != (earlier.len, earlier.modified)
    }
}

/// Returns the base name under which `file` was opened. Only Linux reports it.
#[cfg(target_os = "linux")]
pub fn opened_as(file: &File) -> Option<Vec<u8>> {
    use std::os::fd::AsRawFd;
    let path = std::fs::read_link(format!("/proc/self/fd/{}", file.as_raw_fd())).ok()?;
    Some(path.file_name()?.as_encoded_bytes().to_vec())
}

#[cfg(not(target_os = "linux"))]
pub fn opened_as(_file: &File) -> Option<Vec<u8>> {
    None
}

/// Whether `file` may have more than one name.
#[cfg(unix)]
pub fn may_have_hard_links(file: &File) -> bool {
    use std::os::unix::fs::MetadataExt;
    !file.metadata().is_ok_and(|it| it.nlink() == 1)
}

#[cfg(not(unix))]
pub fn may_have_hard_links(_file: &File) -> bool {
    true
}
