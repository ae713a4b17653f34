//! What must not outlive the process, however it ends: temporary files, and a line on the terminal.
//!
//! A signal handler cannot wait for a lock. So one that finds the list in use only leaves word,
//! and whoever holds the list ends the process on letting go of it.

use std::cell::UnsafeCell;
use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use super::{signal, stdio};

#[cfg(unix)]
type SystemPath = std::ffi::CString;
#[cfg(not(unix))]
type SystemPath = std::path::PathBuf;

struct Registry {
    is_held: AtomicBool,
    files: UnsafeCell<Vec<SystemPath>>,
}

// SAFETY: `files` is touched only by whoever has changed `is_held` from false to true.
unsafe impl Sync for Registry {}

static REGISTRY: Registry = Registry {
    is_held: AtomicBool::new(false),
    files: UnsafeCell::new(Vec::new()),
};

static HAS_LINE: AtomicBool = AtomicBool::new(false);

/// Notes that the cursor's line on standard error's terminal is to be wiped if the process ends early.
pub fn add_line() {
    HAS_LINE.store(signal::handle_endings().is_ok(), SeqCst);
}

pub fn forget_line() {
    HAS_LINE.store(false, SeqCst);
}

/// The files to remove if the process ends early. While this is held no signal ends the process,
/// so a file and its entry come and go together. Hold it briefly, and only once on a thread.
pub struct Leftovers(());

impl Leftovers {
    pub fn hold() -> io::Result<Self> {
        signal::handle_endings()?;
        while REGISTRY.is_held.swap(true, SeqCst) {
            std::thread::yield_now();
        }
        Ok(Self(()))
    }

    /// A folder must be added after all that it will hold.
    pub fn add(&mut self, path: &Path) {
        self.files().extend(system_path(path));
    }

    pub fn forget(&mut self, path: &Path) {
        let path = system_path(path);
        self.files().retain(|file| Some(file) != path.as_ref());
    }

    fn files(&mut self) -> &mut Vec<SystemPath> {
        // SAFETY: `hold` set `is_held`, which stays set for as long as `self` is borrowed.
        unsafe { &mut *REGISTRY.files.get() }
    }
}

impl Drop for Leftovers {
    fn drop(&mut self) {
        REGISTRY.is_held.store(false, SeqCst);
        signal::end_if_asked();
    }
}

/// Removes what is left over, as the last act of the process: the list is never let go of again.
/// False, with nothing done, if the list is in use. On Unix this is async-signal-safe.
pub fn run(is_interrupted: bool) -> bool {
    if REGISTRY.is_held.swap(true, SeqCst) {
        return false;
    }
    // SAFETY: this call has just set `is_held`, and nothing clears it.
    for file in unsafe { &*REGISTRY.files.get() } {
        #[cfg(unix)]
        // SAFETY: `file` is a C string.
        unsafe {
            if libc::unlink(file.as_ptr()) != 0 {
                libc::rmdir(file.as_ptr());
            }
        };
        #[cfg(not(unix))]
        let _ = std::fs::remove_file(file).or_else(|_| std::fs::remove_dir(file));
    }
    // Ctrl-C reaches only the job in the foreground, but by now a bash subshell of the same pipeline
    // may have handed the terminal back as it died.
    if HAS_LINE.load(SeqCst) && (is_interrupted || stdio::is_in_foreground()) {
        stdio::wipe_line();
    }
    true
}

/// `None` for a path that no file can have.
fn system_path(path: &Path) -> Option<SystemPath> {
    #[cfg(unix)]
    return SystemPath::new(path.as_os_str().as_encoded_bytes()).ok();
    #[cfg(not(unix))]
    Some(path.into())
}
