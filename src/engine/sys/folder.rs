//! Lists and locks directories.
//!
//! On Linux [`list`] opens the directory with `O_NOFOLLOW`, which `std::fs::read_dir` cannot do, and
//! reads the entries with `getdents64` into one buffer, with no allocation for each name. Other
//! platforms use `read_dir`.

use std::fs::File;
use std::io;
use std::path::Path;

/// The type of a directory entry itself. A symlink is not followed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryType {
    Directory,
    File,
    Symlink,
    /// A FIFO, socket or device.
    Special,
}

impl From<std::fs::FileType> for EntryType {
    fn from(found: std::fs::FileType) -> Self {
        match found {
            _ if found.is_dir() => Self::Directory,
            _ if found.is_file() => Self::File,
            _ if found.is_symlink() => Self::Symlink,
            _ => Self::Special,
        }
    }
}

/// Calls `visit` for each entry of the directory at `path`, other than `.` and `..`.
///
/// Unless `may_be_link` is set, it is an error if the last component of `path` is a symlink. That
/// catches a directory that was replaced by a symlink after its parent was listed, which would
/// lead a walk out of its tree.
#[cfg(target_os = "linux")]
pub fn list(
    path: &Path,
    may_be_link: bool,
    mut visit: impl FnMut(&[u8], EntryType),
) -> io::Result<()> {
    use std::mem::MaybeUninit;

    use rustix::fs::{self, AtFlags, FileType, Mode, OFlags, RawDir};

    let mut flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC;
    flags.set(OFlags::NOFOLLOW, !may_be_link);
    let directory = fs::open(path, flags, Mode::empty())?;
    let mut buffer = [MaybeUninit::uninit(); 32 << 10];
    let mut entries = RawDir::new(&directory, &mut buffer);
    while let Some(entry) = entries.next().transpose()? {
        let name = entry.file_name();
        let mut file_type = entry.file_type();
        if name == c"." || name == c".." {
            continue;
        }
        // Some file systems do not store the type in the directory.
        if file_type == FileType::Unknown {
            let found = fs::statat(&directory, name, AtFlags::SYMLINK_NOFOLLOW)?;
            file_type = FileType::from_raw_mode(found.st_mode);
        }
        let entry_type = match file_type {
            FileType::Directory => EntryType::Directory,
            FileType::RegularFile => EntryType::File,
            FileType::Symlink => EntryType::Symlink,
            _ => EntryType::Special,
        };
        visit(name.to_bytes(), entry_type);
    }
    Ok(())
}

/// Calls `visit` for each entry of the directory at `path`, other than `.` and `..`. If `path` is
/// a symlink, it is always followed.
#[cfg(not(target_os = "linux"))]
pub fn list(
    path: &Path,
    _may_be_link: bool,
    mut visit: impl FnMut(&[u8], EntryType),
) -> io::Result<()> {
    for entry in path.read_dir()? {
        let entry = entry?;
        let (name, entry_type) = (entry.file_name(), entry.file_type()?.into());
        visit(name.as_encoded_bytes(), entry_type);
    }
    Ok(())
}

/// Locks a directory, or fails with `WouldBlock` if it is held. Returns `None` if locking is
/// impossible: the file system cannot lock directories, or the directory is writable but not
/// readable.
#[cfg(unix)]
pub fn try_lock(directory: &Path) -> io::Result<Option<File>> {
    use std::fs::TryLockError;

    let directory = match File::open(directory) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => return Ok(None),
        opened => opened?,
    };
    match directory.try_lock() {
        Ok(()) => Ok(Some(directory)),
        Err(TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
        Err(TryLockError::Error(_)) => Ok(None),
    }
}

/// Windows cannot lock a directory, so the lock is a file in it that only one process can open.
#[cfg(windows)]
pub fn try_lock(directory: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;
    use windows_sys::Win32::Foundation::{ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION};
    use windows_sys::Win32::Storage::FileSystem::FILE_FLAG_DELETE_ON_CLOSE;

    let mut options = File::options();
    options.write(true).create(true).truncate(false);
    options
        .share_mode(0)
        .custom_flags(FILE_FLAG_DELETE_ON_CLOSE);
    options
        .open(directory.join(".hashkit-lock"))
        .map(Some)
        .map_err(|error| {
            match error.raw_os_error().map(i32::cast_unsigned) {
                // Access is denied while the last holder's file is being deleted.
                Some(ERROR_SHARING_VIOLATION | ERROR_ACCESS_DENIED) => {
                    io::ErrorKind::WouldBlock.into()
                }
                _ => error,
            }
        })
}
