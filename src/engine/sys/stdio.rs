//! Provides stdin, stdout and stderr that report errors as they do in C.
//!
//! Rust's runtime reopens a closed standard descriptor on `/dev/null`, and std's streams treat
//! `EBADF` as success. Either would let `hashkit sha256 file >&-` exit 0 with nothing written. So
//! the streams are used as plain `File`s, and a closed descriptor gets a placeholder before `main`.

use std::fs::File;
use std::io;

/// Returns an unbuffered duplicate of stdin, which shares its file offset with descriptor 0.
pub fn stdin() -> io::Result<File> {
    duplicate(io::stdin())
}

/// Returns an unbuffered duplicate of stdout.
pub fn stdout() -> io::Result<File> {
    duplicate(io::stdout())
}

/// Returns a duplicate of stderr, for when an output path may name the file that stderr goes to.
pub fn stderr_file() -> io::Result<File> {
    duplicate(io::stderr())
}

/// Writes to stderr without duplicating it, so that running out of descriptors can be reported.
pub fn write_stderr(bytes: &[u8]) -> io::Result<()> {
    #[cfg(unix)]
    return super::wait::write_all(&stderr(), bytes);
    #[cfg(not(unix))]
    io::Write::write_all(&mut io::stderr(), bytes)
}

/// Erases the cursor's line on stderr's terminal, just before the process ends. It gives up if the
/// terminal is not accepting output, as after Ctrl-S. On Unix this is async-signal-safe.
pub(super) fn erase_line() {
    #[cfg(unix)]
    {
        use super::wait::{Direction, until_ready};
        // Not zero, since on a busy machine another writer may hold the terminal for a while.
        let timeout = std::time::Duration::from_millis(500);
        if until_ready(&stderr(), Direction::Write, timeout).is_err() {
            return;
        }
    }
    // With `stty tostop`, a job that has just lost the terminal would be suspended by this write.
    #[cfg(unix)]
    // SAFETY: ignoring a signal runs none of our code.
    unsafe {
        libc::signal(libc::SIGTTOU, libc::SIG_IGN)
    };
    _ = write_stderr(b"\r\x1b[K");
}

#[cfg(unix)]
fn stderr() -> std::mem::ManuallyDrop<File> {
    // SAFETY: descriptor 2 is open for the life of the process, and this never closes it.
    std::mem::ManuallyDrop::new(unsafe { std::os::fd::FromRawFd::from_raw_fd(2) })
}

#[cfg(unix)]
fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

#[cfg(windows)]
fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    Ok(stream.as_handle().try_clone_to_owned()?.into())
}

/// Returns false while this process is a background job on stderr's terminal. It returns true if
/// stderr is not our controlling terminal, which `tcgetpgrp` reports as -1.
pub fn is_in_foreground() -> bool {
    // Not rustix, whose `getpgrp` assumes a nonzero result. In a PID namespace, a process group
    // whose leader is outside the namespace has the ID 0.
    #[cfg(unix)]
    // SAFETY: neither call takes a pointer or changes anything.
    return unsafe { [-1, libc::getpgrp()].contains(&libc::tcgetpgrp(2)) };
    #[cfg(not(unix))]
    true
}

/// A constructor, which runs before Rust's runtime can reopen closed descriptors on `/dev/null`.
#[cfg(unix)]
#[used]
#[cfg_attr(
    target_vendor = "apple",
    unsafe(link_section = "__DATA,__mod_init_func")
)]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static BEFORE_MAIN: extern "C" fn() = fill_closed_descriptors;

/// Opens a placeholder on each closed standard descriptor, so that no file opened later can take
/// its number. Reading or writing the placeholder fails with `EBADF`, as if it were still closed.
///
/// This runs before `main`, so it makes only bare syscalls and does not allocate.
#[cfg(unix)]
extern "C" fn fill_closed_descriptors() {
    use rustix::fs::{Mode, OFlags, open};
    use rustix::stdio::{stderr, stdin, stdout};

    for stream in [stdin(), stdout(), stderr()] {
        // On Linux, opening `/dev/stdin` reopens the placeholder with new flags. `/dev/null` would
        // then read as an empty file, whereas a directory still fails.
        #[cfg(target_os = "linux")]
        let (path, flags) = (c"/", OFlags::PATH);
        #[cfg(not(target_os = "linux"))]
        let (path, flags) = match std::os::fd::AsRawFd::as_raw_fd(&stream) {
            0 => (c"/dev/null", OFlags::WRONLY),
            _ => (c"/dev/null", OFlags::RDONLY),
        };
        if rustix::io::fcntl_getfd(stream).is_err() {
            // `open` returns the lowest free number. That is this one, as all below it are open.
            std::mem::forget(open(path, flags, Mode::empty()));
        }
    }
}
