//! Finds out whether a path or an open file is a regular file, a directory, a pipe or a device.
//!
//! On Unix the metadata says so. On Windows only files on a disk have meaningful metadata: a pipe's
//! looks like that of a regular file, and `NUL` and the console have none. So those are recognised
//! first, from the handle's type or from the path alone.

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

/// The type of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has them all"))]
pub enum FileClass {
    Regular,
    Folder,
    /// An anonymous pipe or a FIFO.
    Pipe,
    Socket,
    /// A block device.
    Disk,
    /// A character device, such as a terminal or `/dev/null`.
    Device,
}

impl FileClass {
    fn of(metadata: &Metadata) -> Self {
        #[cfg(unix)]
        use std::os::unix::fs::FileTypeExt;
        match metadata.file_type() {
            found if found.is_file() => Self::Regular,
            found if found.is_dir() => Self::Folder,
            #[cfg(unix)]
            found if found.is_fifo() => Self::Pipe,
            #[cfg(unix)]
            found if found.is_socket() => Self::Socket,
            #[cfg(unix)]
            found if found.is_block_device() => Self::Disk,
            _ => Self::Device,
        }
    }

    /// Returns the type of the file at `path` without opening it. Symlinks are followed.
    pub fn of_path(path: &Path) -> io::Result<Self> {
        #[cfg(windows)]
        if let Some(class) = Self::of_special_path(path) {
            return Ok(class);
        }
        Ok(Self::of(&path.metadata()?))
    }

    pub fn of_open(file: &File) -> io::Result<Self> {
        Ok(inspect(file)?.0)
    }
}

#[cfg(windows)]
impl FileClass {
    /// Returns the type of an open pipe or device, or `None` for a file or directory on a disk.
    pub fn of_special_file(file: &File) -> io::Result<Option<Self>> {
        Ok(match winapi_util::file::typ(file)? {
            found if found.is_disk() => None,
            found if found.is_pipe() => Some(Self::Pipe),
            _ => Some(Self::Device),
        })
    }

    /// Returns the type of a pipe or device such as `\\.\pipe\name` or `NUL`, or `None` for any
    /// other path. This looks only at the path, since asking for a pipe's metadata connects to it.
    pub fn of_special_path(path: &Path) -> Option<Self> {
        use std::path::{Component, Prefix};

        // Making the path absolute turns `NUL` into `\\.\NUL`.
        let path = std::path::absolute(path).ok()?;
        let mut components = path.components();
        let Component::Prefix(prefix) = components.next()? else {
            return None;
        };
        match prefix.kind() {
            Prefix::DeviceNS(name) | Prefix::Verbatim(name) | Prefix::UNC(_, name)
                if name.eq_ignore_ascii_case("pipe") =>
            {
                Some(Self::Pipe)
            }
            Prefix::DeviceNS(_) if components.all(|part| part == Component::RootDir) => {
                Some(Self::Device)
            }
            _ => None,
        }
    }
}

/// Returns the type of an open file, and its metadata if it is a regular file.
pub fn inspect(file: &File) -> io::Result<(FileClass, Option<Metadata>)> {
    #[cfg(windows)]
    if let Some(class) = FileClass::of_special_file(file)? {
        return Ok((class, None));
    }
    let metadata = match file.metadata() {
        // A raw volume has no metadata, but can still be read from start to end.
        Err(_) if cfg!(windows) => return Ok((FileClass::Disk, None)),
        metadata => metadata?,
    };
    Ok((
        FileClass::of(&metadata),
        metadata.is_file().then_some(metadata),
    ))
}
