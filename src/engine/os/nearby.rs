//! Opens files that share a folder without resolving the folder's path for each.

use std::fs::File;
use std::io;
use std::path::Path;

use super::descriptors::open_without_waiting;

/// Holds the folder of the last files open, which takes one descriptor. Until it is released, that
/// is the folder that their path leads to, even if another takes its name.
#[derive(Default)]
pub struct NearbyOpener {
    #[cfg(target_os = "linux")]
    last: linux::LastFolder,
}

impl NearbyOpener {
    /// As [`open_without_waiting`].
    pub fn open(&mut self, path: &Path) -> io::Result<File> {
        #[cfg(target_os = "linux")]
        if let Some(file) = self.last.open(path) {
            return Ok(file);
        }
        open_without_waiting(path)
    }

    pub fn release(&mut self) {
        *self = Self::default();
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use std::os::fd::OwnedFd;
    use std::os::unix::ffi::OsStrExt;

    use rustix::fs::{self, Mode, OFlags};

    use super::{File, Path};

    /// A folder is opened for this many files in a row, since that costs two calls of its own.
    const RUN_LEN: usize = 3;

    #[derive(Default)]
    pub struct LastFolder {
        /// With its closing `/`.
        path: Vec<u8>,
        run_len: usize,
        handle: Option<OwnedFd>,
    }

    impl LastFolder {
        /// `None` if the file is to be opened by its whole path, which also has the last word on
        /// any failure.
        pub fn open(&mut self, path: &Path) -> Option<File> {
            let path = path.as_os_str().as_bytes();
            let (folder, name) = path.split_at(memchr::memrchr(b'/', path)? + 1);
            if folder != self.path {
                folder.clone_into(&mut self.path);
                (self.run_len, self.handle) = (0, None);
            }
            self.run_len += 1;
            if self.run_len == RUN_LEN {
                self.handle = fs::open(folder, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).ok();
            }
            // Whether a path is too long must not depend on its neighbours.
            let handle = (self.handle.as_ref()).filter(|_| path.len() < libc::PATH_MAX as usize)?;
            let flags = OFlags::RDONLY | OFlags::NONBLOCK | OFlags::NOCTTY | OFlags::CLOEXEC;
            Some(fs::openat(handle, name, flags, Mode::empty()).ok()?.into())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_path_opens_its_own_file_or_gives_its_own_error() {
        let root = tempfile::tempdir().unwrap();
        let names = [
            "a/1", "a/2", "a/3", "a/4", "a/b/4", "b/1", "b/2", "b/3", "b/4", "a/4",
        ];
        for name in names {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, name).unwrap();
        }
        let mut opener = NearbyOpener::default();
        let mut read = |name: &str| io::read_to_string(opener.open(&root.path().join(name))?);
        for name in names {
            assert_eq!(read(name).unwrap(), name);
        }
        for absent in ["a/5", "a/6", "a/7", "c/1", "c/2", "c/3", "c/4"] {
            assert_eq!(read(absent).unwrap_err().kind(), io::ErrorKind::NotFound);
        }
    }

    #[test]
    fn a_released_folder_is_looked_up_again() {
        let root = tempfile::tempdir().unwrap();
        let (folder, path) = (root.path().join("a"), root.path().join("a/file"));
        let mut opener = NearbyOpener::default();
        for content in ["old", "new"] {
            std::fs::create_dir(&folder).unwrap();
            std::fs::write(&path, content).unwrap();
            for _ in 0..5 {
                assert_eq!(
                    io::read_to_string(opener.open(&path).unwrap()).unwrap(),
                    content
                );
            }
            opener.release();
            std::fs::rename(&folder, root.path().join(content)).unwrap();
        }
    }
}
