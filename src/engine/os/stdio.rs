//! Standard streams that behave as they do in C.
//!
//! Rust's runtime reopens a closed standard descriptor on the null device, and its streams take
//! `EBADF` for success. Either would let a failed run exit 0.

use std::fs::File;
use std::io;

/// Standard input, unbuffered. It shares its offset with descriptor 0.
pub fn stdin() -> io::Result<File> {
    duplicate(io::stdin())
}

/// Standard output, unbuffered.
pub fn stdout() -> io::Result<File> {
    duplicate(io::stdout())
}

/// Standard error, for an output that is named as its file.
pub fn stderr_file() -> io::Result<File> {
    duplicate(io::stderr())
}

/// Needs no new descriptor, so that it can still report that there are none left.
pub fn write_stderr(bytes: &[u8]) -> io::Result<()> {
    #[cfg(unix)]
    return super::wait::write_all(&stderr(), bytes);
    #[cfg(not(unix))]
    io::Write::write_all(&mut io::stderr(), bytes)
}

/// Clears the cursor's line on standard error's terminal, unless its output is on hold, as the last
/// act of the process. On Unix this is async-signal-safe.
pub(super) fn wipe_line() {
    #[cfg(unix)]
    if !super::wait::is_writable(&stderr()) {
        return;
    }
    // After `stty tostop`, a write from a job that has just lost the terminal would stop it.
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

/// False while the shell runs this process as a background job of standard error's terminal.
pub fn is_in_foreground() -> bool {
    #[cfg(unix)]
    // SAFETY: both calls only inspect. -1 means a terminal that is not ours to have a job on.
    return unsafe { [-1, libc::getpgrp()].contains(&libc::tcgetpgrp(2)) };
    #[cfg(not(unix))]
    true
}

/// The loader calls this before Rust's runtime starts.
#[cfg(unix)]
#[used]
#[cfg_attr(
    target_vendor = "apple",
    unsafe(link_section = "__DATA,__mod_init_func")
)]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static BEFORE_MAIN: extern "C" fn() = plug_closed_descriptors;

/// Fills each closed standard descriptor with one on which reading or writing fails with `EBADF`,
/// so that no file opened later can take its number.
#[cfg(unix)]
extern "C" fn plug_closed_descriptors() {
    for descriptor in 0..=2 {
        // A folder, so that reopening the plug as /dev/stdin does not read as an empty file.
        #[cfg(target_os = "linux")]
        let (path, flags) = (c"/", libc::O_PATH);
        #[cfg(not(target_os = "linux"))]
        let (path, flags) = (
            c"/dev/null",
            if descriptor == 0 {
                libc::O_WRONLY
            } else {
                libc::O_RDONLY
            },
        );
        // SAFETY: `F_GETFD` only inspects, and `path` is a C string. `open` returns the lowest
        // free number, which is this one, since those below it are taken by now.
        unsafe {
            if libc::fcntl(descriptor, libc::F_GETFD) == -1 {
                libc::open(path.as_ptr(), flags);
            }
        }
    }
}
