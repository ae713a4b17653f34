//! The record of what to clean up if the process ends early, and the code that cleans it up.
//!
//! [`super::cleanup`] adds to the record, and [`super::signal`] calls [`clean_up`] from a signal
//! handler. A handler can neither allocate nor wait for a lock. So paths are converted to C strings
//! when they are added, and the lock is an atomic flag that can only be tried.

use std::cell::UnsafeCell;
use std::mem::ManuallyDrop;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::stdio;

#[cfg(unix)]
type SystemPath = std::ffi::CString;
#[cfg(not(unix))]
type SystemPath = std::path::PathBuf;

struct Registry {
    is_locked: AtomicBool,
    paths: UnsafeCell<Vec<SystemPath>>,
}

// SAFETY: `paths` is reached only through a `LockedPaths`, and at most one of those exists.
unsafe impl Sync for Registry {}

static REGISTRY: Registry = Registry {
    is_locked: AtomicBool::new(false),
    paths: UnsafeCell::new(Vec::new()),
};

static HAS_PROGRESS_LINE: AtomicBool = AtomicBool::new(false);

/// Records whether the terminal shows a progress bar that [`clean_up`] should erase.
pub fn set_has_progress_line(has_line: bool) {
    HAS_PROGRESS_LINE.store(has_line, SeqCst);
}

/// Exclusive access to the list of paths to remove. Dropping it unlocks the list.
pub struct LockedPaths(());

impl LockedPaths {
    /// Locks the list, or returns `None` if it is locked already.
    pub fn try_lock() -> Option<Self> {
        // Not `then_some`: a value built and dropped on failure would release another's lock.
        match REGISTRY.is_locked.swap(true, SeqCst) {
            true => None,
            false => Some(Self(())),
        }
    }

    pub fn add(&mut self, path: &Path) {
        self.paths().extend(system_path(path));
    }

    pub fn forget(&mut self, path: &Path) {
        let path = system_path(path);
        self.paths().retain(|other| Some(other) != path.as_ref());
    }

    fn paths(&mut self) -> &mut Vec<SystemPath> {
        // SAFETY: `try_lock` set `is_locked`, which stays set for as long as `self` is borrowed.
        unsafe { &mut *REGISTRY.paths.get() }
    }
}

impl Drop for LockedPaths {
    fn drop(&mut self) {
        REGISTRY.is_locked.store(false, SeqCst);
    }
}

/// Removes the listed paths and erases the progress bar, just before the process ends. The list
/// stays locked for good, so that no other thread can create a new temporary file.
///
/// Returns false, and does nothing, if the list is locked already. `is_interrupted` says that the
/// cause is SIGINT. On Unix this is async-signal-safe.
pub fn clean_up(is_interrupted: bool) -> bool {
    let Some(mut locked) = LockedPaths::try_lock().map(ManuallyDrop::new) else {
        return false;
    };
    for path in locked.paths().iter() {
        // rustix passes a C string on as it is, without allocating.
        #[cfg(unix)]
        let _ = rustix::fs::unlink(path).or_else(|_| rustix::fs::rmdir(path));
        #[cfg(not(unix))]
        let _ = std::fs::remove_file(path).or_else(|_| std::fs::remove_dir(path));
    }
    // A background job must not erase the line, which belongs to another program. After Ctrl-C the
    // check is skipped: only the foreground job gets that signal, but a bash subshell in the same
    // pipeline may already have died of it and handed the terminal back to the shell.
    if HAS_PROGRESS_LINE.load(SeqCst) && (is_interrupted || stdio::is_in_foreground()) {
        stdio::erase_line();
    }
    true
}

/// Converts `path` for the list. Returns `None` if it contains a NUL, as no file's path can.
fn system_path(path: &Path) -> Option<SystemPath> {
    #[cfg(unix)]
    return SystemPath::new(path.as_os_str().as_encoded_bytes()).ok();
    #[cfg(not(unix))]
    Some(path.into())
}
