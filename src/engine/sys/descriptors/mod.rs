//! Opens, closes, counts and tunes file descriptors, in ways that std has no portable call for.
//!
//! Most functions have a Unix or Linux version, and a fallback that does the plain thing or
//! nothing. The `class` module tells regular files from directories, pipes and devices.

mod class;

use std::fs::{File, Metadata};
use std::io;
use std::path::Path;

pub use self::class::{FileClass, inspect};

/// Returns whether the owner's execute bit is set. This is always false on Windows.
pub fn is_executable(metadata: &Metadata) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::mode(metadata) & 0o100 != 0;
    #[cfg(not(unix))]
    (metadata, false).1
}

/// Returns whether the file takes less disk space than its length. This is always false on Windows.
pub fn is_sparse(metadata: &Metadata) -> bool {
    #[cfg(unix)]
    return std::os::unix::fs::MetadataExt::blocks(metadata).saturating_mul(512) < metadata.len();
    #[cfg(not(unix))]
    (metadata, false).1
}

/// Reads once at `offset`, retrying after `EINTR`. On Windows this also moves the file's cursor.
pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    loop {
        #[cfg(unix)]
        let outcome = std::os::unix::fs::FileExt::read_at(file, buffer, offset);
        #[cfg(windows)]
        let outcome = std::os::windows::fs::FileExt::seek_read(file, buffer, offset);
        if !matches!(&outcome, Err(error) if error.kind() == io::ErrorKind::Interrupted) {
            return outcome;
        }
    }
}

pub fn is_out_of_descriptors(error: &io::Error) -> bool {
    cfg!(unix) && matches!(error.raw_os_error(), Some(libc::EMFILE | libc::ENFILE))
}

/// Returns the error with which Unix refuses to read or write a directory.
pub fn is_a_folder() -> io::Error {
    io::Error::new(io::ErrorKind::IsADirectory, "Is a directory")
}

/// Opens a FIFO for writing, or returns `None` if it has no reader yet.
pub fn open_fifo_if_read(path: &Path) -> io::Result<Option<File>> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
    match options.write(true).open(path) {
        #[cfg(unix)]
        Err(error) if error.raw_os_error() == Some(libc::ENXIO) => Ok(None),
        opened => opened.map(Some),
    }
}

/// Creates a file that must not exist yet. On Unix its mode is 0600 if `is_private`, and otherwise
/// 0666, less the umask.
pub fn create_new(path: &Path, is_private: bool) -> io::Result<File> {
    let mut options = File::options();
    if is_private {
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    }
    options.write(true).create_new(true).open(path)
}

/// Swaps the names of two files atomically. Only Linux can, and not on every file system.
#[cfg(target_os = "linux")]
pub fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

#[cfg(not(target_os = "linux"))]
pub fn exchange(_one: &Path, _other: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// Opens a file for reading without waiting for a writer if it is a FIFO. Even a path that was just
/// seen to be a regular file may have become one. `O_NONBLOCK` does not affect a regular file's
/// reads.
#[cfg(unix)]
pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;
    match File::options()
        .read(true)
        .custom_flags(libc::O_NONBLOCK | libc::O_NOCTTY)
        .open(path)
    {
        // Another process holds a lease on the file. A blocking open waits for its release.
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => File::open(path),
        opened => opened,
    }
}

#[cfg(not(unix))]
pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// Closes a file and returns any error, which dropping it would ignore. A network file system may
/// report a failed write only on close.
#[cfg(unix)]
pub fn close(file: File) -> io::Result<()> {
    use std::os::fd::IntoRawFd;
    // SAFETY: `into_raw_fd` gives up ownership, so the descriptor is closed exactly once.
    Ok(unsafe { rustix::io::try_close(file.into_raw_fd()) }?)
}

#[cfg(not(unix))]
pub fn close(_file: File) -> io::Result<()> {
    Ok(())
}

/// Raises the soft limit on open files to the hard limit. The soft one is often 1,024, for the sake
/// of programs that call `select`.
#[cfg(unix)]
pub fn raise_limit() {
    use rustix::process::{Resource, getrlimit, setrlimit};

    let mut limit = getrlimit(Resource::Nofile);
    limit.current = limit.maximum;
    _ = setrlimit(Resource::Nofile, limit);
}

#[cfg(not(unix))]
pub fn raise_limit() {}

/// Returns how many more files this process can open, or `wanted` if it can open at least that
/// many.
#[cfg(unix)]
pub fn available(wanted: usize) -> usize {
    use rustix::process::{Resource, getrlimit};

    let limit = getrlimit(Resource::Nofile).current;
    let limit = limit.and_then(|limit| limit.try_into().ok());
    // The limit is on descriptor numbers, and the parent may have left any of them open, so each is
    // probed. rustix cannot do that, since it accepts only descriptors that are known to be open.
    (0..limit.unwrap_or(libc::c_int::MAX))
        // SAFETY: `F_GETFD` only inspects, and fails on a number that is free.
        .filter(|&descriptor| unsafe { libc::fcntl(descriptor, libc::F_GETFD) } == -1)
        .take(wanted)
        .count()
}

#[cfg(not(unix))]
pub fn available(wanted: usize) -> usize {
    wanted
}

/// Tries to grow a pipe's buffer to 1 MiB, the most that Linux allows by default, so that the
/// reader and the writer wake each other less often.
#[cfg(target_os = "linux")]
pub fn grow_pipe(pipe: &File) {
    _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
}

#[cfg(not(target_os = "linux"))]
pub fn grow_pipe(_pipe: &File) {}
