//! Opening, closing, counting and tuning file descriptors.

use std::fs::File;
use std::io;
use std::path::Path;

/// Opens what was just seen to be a regular file. Should a FIFO have taken its place since, this
/// does not wait for a writer. `O_NONBLOCK` has no effect on reading a regular file.
#[cfg(unix)]
pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    use std::os::unix::fs::OpenOptionsExt;
    match File::options()
        .read(true)
        .custom_flags(libc::O_NONBLOCK)
        .open(path)
    {
        // Another process holds a lease on the file, which is worth waiting for.
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => File::open(path),
        opened => opened,
    }
}

#[cfg(not(unix))]
pub fn open_without_waiting(path: &Path) -> io::Result<File> {
    File::open(path)
}

/// Closes a file that was written. Network file systems may report a failed write only now.
#[cfg(unix)]
pub fn close(file: File) -> io::Result<()> {
    use std::os::fd::IntoRawFd;
    // SAFETY: `into_raw_fd` gives up ownership, so the descriptor is closed exactly once.
    match unsafe { libc::close(file.into_raw_fd()) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

#[cfg(not(unix))]
pub fn close(_file: File) -> io::Result<()> {
    Ok(())
}

/// How many more files this process can open, counted no further than `wanted`.
#[cfg(unix)]
pub fn available(wanted: usize) -> usize {
    let mut limit = libc::rlimit {
        rlim_cur: 0,
        rlim_max: 0,
    };
    // SAFETY: `limit` is a valid place for the answer.
    if unsafe { libc::getrlimit(libc::RLIMIT_NOFILE, &mut limit) } != 0 {
        return wanted;
    }
    // The limit bounds the numbers, and a parent may have left any of them taken.
    (0..limit.rlim_cur.try_into().unwrap_or(libc::c_int::MAX))
        // SAFETY: `F_GETFD` only inspects, and fails on a number that is free.
        .filter(|&descriptor| unsafe { libc::fcntl(descriptor, libc::F_GETFD) } == -1)
        .take(wanted)
        .count()
}

#[cfg(not(unix))]
pub fn available(wanted: usize) -> usize {
    wanted
}

/// Lets a pipe hold 1 MiB, the most that Linux grants by default, so that its two ends wake each
/// other less often. Anything but a pipe refuses, which does no harm.
#[cfg(target_os = "linux")]
pub fn grow_pipe(pipe: &File) {
    use std::os::fd::AsRawFd;
    // SAFETY: the descriptor is open, and `F_SETPIPE_SZ` takes an integer.
    unsafe { libc::fcntl(pipe.as_raw_fd(), libc::F_SETPIPE_SZ, 1 << 20) };
}

#[cfg(not(target_os = "linux"))]
pub fn grow_pipe(_pipe: &File) {}
