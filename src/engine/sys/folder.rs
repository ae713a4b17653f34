//! Lists a directory: the name and type of each entry, in the file system's own order.
//!
//! On Linux this opens the directory with `O_NOFOLLOW`, which `std::fs::read_dir` cannot do, and
//! reads the entries with `getdents64` into one buffer, with no allocation for each name. Other
//! platforms use `read_dir`.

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
