//! Registers what must not outlive the process, however it ends: temporary files, and the progress
//! bar's line on the terminal. The first registration installs the signal handlers.
//!
//! A signal handler cannot wait for a lock. So if a signal arrives while [`Leftovers`] is held, the
//! handler only records it, and the holder ends the process when it drops the guard.

use std::io;
use std::path::Path;

use super::registry::{self, LockedPaths};
use super::signal;

/// Has the cursor's line on stderr's terminal erased if the process ends early.
pub fn add_line() {
    registry::set_has_progress_line(signal::handle_fatal_signals().is_ok());
}

/// Undoes [`add_line`].
pub fn forget_line() {
    registry::set_has_progress_line(false);
}

/// Cleans up before an exit that runs no destructors, such as after a panic. This does not
/// allocate on Unix. Returns false, and does nothing, if [`Leftovers`] is held.
///
/// `is_interrupted` says that the cause is SIGINT.
pub fn run(is_interrupted: bool) -> bool {
    registry::clean_up(is_interrupted)
}

/// Ends the process without running destructors or exit handlers, which could allocate.
pub fn exit_at_once(status: u8) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(status.into()) }
}

/// A lock on the list of paths to remove if the process ends early.
///
/// No handled signal ends the process while this is held, so creating a file and listing it are one
/// step. Hold it briefly. Taking it twice on one thread deadlocks.
pub struct Leftovers {
    // Fields are dropped in order, so the list is unlocked before a deferred signal needs it.
    paths: LockedPaths,
    _deferred: DeferredSignal,
}

impl Leftovers {
    /// Waits for the lock. Fails if the signal handlers cannot be installed.
    pub fn hold() -> io::Result<Self> {
        signal::handle_fatal_signals()?;
        loop {
            if let Some(paths) = LockedPaths::try_lock() {
                let _deferred = DeferredSignal;
                return Ok(Self { paths, _deferred });
            }
            std::thread::yield_now();
        }
    }

    /// Lists a file or a directory. Paths are removed in order, so add a directory after its files.
    pub fn add(&mut self, path: &Path) {
        self.paths.add(path);
    }

    pub fn forget(&mut self, path: &Path) {
        self.paths.forget(path);
    }
}

/// When dropped, ends the process if a signal arrived while the list was locked.
struct DeferredSignal;

impl Drop for DeferredSignal {
    fn drop(&mut self) {
        signal::end_if_pending();
    }
}
