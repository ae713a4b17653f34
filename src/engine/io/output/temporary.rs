//! Temporary files that are removed however the run ends, unless they are renamed first.
//!
//! A [`Temporary`] is removed when it is dropped, and is listed in [`Leftovers`] so that a signal
//! or a panic removes it too. A [`spool`] file has no name, so it disappears once it is closed.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::claims::metadata_if_any;
use crate::engine::sys::cleanup::Leftovers;
use crate::engine::sys::{access, descriptors};

/// Creates an unnamed file in `directory` that only this user can read, to hold a copy of a stream.
pub fn spool(directory: &Path) -> io::Result<File> {
    // Without `O_TMPFILE`, the file has a name for an instant, when a signal would leave it behind.
    let _no_signals = Leftovers::hold()?;
    let file = tempfile::tempfile_in(directory)?;
    #[cfg(unix)]
    let _ = file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600));
    Ok(file)
}

/// The path of a temporary file, which is removed on drop or on a signal. `None` once renamed.
pub struct Temporary(Option<PathBuf>);

impl Temporary {
    /// Creates a file with a random name in the directory of `target`. If `target` exists, the new
    /// file starts out private, and then gets its owner and permissions through [`access::copy`].
    pub fn beside(target: &Path) -> io::Result<(Self, File)> {
        let earlier = metadata_if_any(target)?;
        let random = getrandom::u64().map_err(|error| io::Error::other(error.to_string()))?;
        let path = target.with_file_name(format!(".hashkit-{random:016x}"));
        let mut leftovers = Leftovers::hold()?;
        let file = descriptors::create_new(&path, earlier.is_some())?;
        leftovers.add(&path);
        drop(leftovers);
        let temporary = Self(Some(path.clone()));
        if let Some(earlier) = earlier {
            access::copy(target, &earlier, &path, &file)?;
        }
        Ok((temporary, file))
    }

    /// Opens the file for writing again, after it has been closed.
    pub fn reopen(&self) -> io::Result<File> {
        let path = self.0.as_ref().ok_or(io::ErrorKind::NotFound)?;
        File::options().write(true).open(path)
    }

    /// Renames the file to `target`, after which it is not removed.
    pub fn rename(&mut self, target: &Path, leftovers: &mut Leftovers) -> io::Result<()> {
        if let Some(path) = &self.0 {
            fs::rename(path, target)?;
            leftovers.forget(path);
        }
        self.0 = None;
        Ok(())
    }

    /// Swaps names with the file at `target`. The old file then has the temporary name, and is the
    /// one removed on drop. A second call undoes the swap.
    pub fn exchange(&self, target: &Path) -> io::Result<()> {
        let path = self.0.as_ref().ok_or(io::ErrorKind::NotFound)?;
        descriptors::exchange(path, target)
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        if let Some(path) = &self.0 {
            let _ = fs::remove_file(path);
            let _ = Leftovers::hold().map(|mut leftovers| leftovers.forget(path));
        }
    }
}
